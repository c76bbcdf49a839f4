"""Writes one line for ever."""

import os

from manners import turns

for _ in turns():
    while True:
        os.write(1, b"x" * 8192)
