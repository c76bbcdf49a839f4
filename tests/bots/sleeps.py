"""Sleeps for the given seconds on each move."""

import sys
import time

from manners import say, turns

for legal in turns("ready reuse"):
    time.sleep(float(sys.argv[1]))
    say(f"move {legal[0]}")
