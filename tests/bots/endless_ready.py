"""Answers with ready for ever."""

import os

from manners import turns

for _ in turns():
    while True:
        os.write(1, b"ready\n" * 1000)
