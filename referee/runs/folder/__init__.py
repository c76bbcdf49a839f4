"""The folder in which a run of any kind is stored. protocols/run-folder.md has the format."""
