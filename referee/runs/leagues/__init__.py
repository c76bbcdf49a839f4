"""A league: a standing table that bots join and leave, and whose games all keep counting."""
