"""Shares its core with its own children, so that it always seems to be waiting."""

import os

from manners import compute, turns

for _ in turns():
    os.fork()
    os.fork()
    compute(600)
