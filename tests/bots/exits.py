"""Exits on its first turn."""

import sys

from manners import turns

for _ in turns():
    sys.exit("giving up")
