"""Starting, watching and ending other people's processes."""
