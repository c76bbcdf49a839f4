"""Prints debugging lines to stdout."""

from manners import say, turns

for legal in turns():
    say(f"thinking...\n\nmoves {legal[-1]}\nready\nmove {legal[0]}\ndone")
