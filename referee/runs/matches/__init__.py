"""One game, and many games between two bots."""
