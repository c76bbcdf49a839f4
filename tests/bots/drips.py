"""Keeps sending notes, and never moves."""

import time

from manners import say, turns

for _ in turns():
    while True:
        say("note still thinking")
        time.sleep(0.005)
