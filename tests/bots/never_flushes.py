"""Leaves its move in a buffer."""

from manners import turns

with open(1, "w", closefd=False) as buffered:
    for legal in turns():
        print("move", legal[0], file=buffered)
