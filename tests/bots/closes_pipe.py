"""Closes the given descriptor on its first turn, and stays."""

import os
import sys
import time

from manners import turns

for _ in turns():
    os.close(int(sys.argv[1]))
    time.sleep(600)
