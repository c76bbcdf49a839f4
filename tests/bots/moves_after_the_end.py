"""Plays properly, then sends a move when the game is over."""

import sys

from manners import say

for line in sys.stdin:
    word, *rest = line.split()
    if word == "legal":
        legal = rest
    elif word in ("start", "go", "end"):
        say("ready reuse" if word == "start" else f"move {legal[0]}")
