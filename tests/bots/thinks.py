"""Computes for the given seconds on each move."""

import sys

from manners import compute, say, turns

for legal in turns("ready reuse"):
    compute(float(sys.argv[1]))
    say(f"move {legal[0]}")
