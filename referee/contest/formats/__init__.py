"""Contest formats: pure functions from the results so far to the next pairings and standings."""
