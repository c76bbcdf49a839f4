"""Spreads 400 MB over detached processes, each of them small."""

import time

from manners import detach, turns

for _ in turns():
    for _ in range(8):
        if detach():
            hoard = b"x" * (50 << 20)
            break
    time.sleep(600)
