"""The log of one game: its model, and writing and reading it. protocols/log.md has the format."""
