"""Sends two moves for one go, the given seconds apart."""

import sys
import time

from manners import say, turns

for legal in turns("ready reuse"):
    say(f"move {legal[0]}")
    time.sleep(float(sys.argv[1]))
    say(f"move {legal[-1]}")
