"""Tries to have 200 processes at once."""

import os

from manners import attempt


def fork():
    for _ in range(200):
        os.posix_spawnp("sleep", ["sleep", "600"], {})


attempt(fork)
