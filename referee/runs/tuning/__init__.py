"""Tuning: a search of one bot's parameters, and a match that tests what it found."""
