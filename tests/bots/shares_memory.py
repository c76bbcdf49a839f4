"""Holds 60 MB that six processes share."""

import os
import time

from manners import say, turns

shared = b"x" * (60 << 20)
for _ in range(5):
    if os.fork() == 0:
        time.sleep(600)
for legal in turns():
    time.sleep(0.02)
    say(f"move {legal[0]}")
