"""Checks of logs, of bots and of games."""
