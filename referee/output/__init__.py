"""What people see of a game or a run: the terminal, the site and exported files."""
