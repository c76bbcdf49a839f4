"""The copies of a bot: the snapshot that a run keeps, and the workspace that it plays in."""
