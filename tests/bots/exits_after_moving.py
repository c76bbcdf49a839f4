"""Makes one move, and exits."""

from manners import say, turns

say(f"move {next(turns())[0]}")
