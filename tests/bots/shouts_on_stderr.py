"""Writes a megabyte to stderr on each move."""

import sys

from manners import say, turns

for legal in turns():
    sys.stderr.write("x" * 1_000_000 + "\nmove 9-9L\nlast words\n")
    sys.stderr.flush()
    say(f"move {legal[0]}")
