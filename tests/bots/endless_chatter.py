"""Writes short lines for ever."""

import os

from manners import turns

for _ in turns():
    while True:
        os.write(1, b"debug\n" * 1000)
