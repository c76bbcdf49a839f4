"""The one driver of every kind of run, and what a kind of run gives it."""
