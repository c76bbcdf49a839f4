"""Asks whether it may signal the given process."""

import os
import sys

from manners import attempt

attempt(lambda: os.kill(int(sys.argv[1]), 0))
