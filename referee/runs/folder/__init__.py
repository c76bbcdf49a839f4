"""The run folder that matches and contests share. protocols/run-folder.md has the format."""
