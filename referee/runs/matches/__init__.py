"""A match: many games between two bots, to find out which is stronger."""
