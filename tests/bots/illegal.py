"""Sends the given text as its move."""

import sys

from manners import say, turns

for _ in turns():
    say(f"move {sys.argv[1]}")
