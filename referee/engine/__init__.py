"""Plays one game, or steps through its log. Both drive the same `Position`."""
