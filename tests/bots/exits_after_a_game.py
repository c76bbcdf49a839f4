"""Offers to be reused, and exits after one game."""

import sys

from manners import say

for line in sys.stdin:
    word, *rest = line.split()
    if word == "legal":
        legal = rest
    elif word == "end":
        break
    elif word in ("start", "go"):
        say("ready reuse" if word == "start" else f"move {legal[0]}")
