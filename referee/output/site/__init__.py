"""Pages made from logs and results: one game's replay, and the site of a match or contest."""
