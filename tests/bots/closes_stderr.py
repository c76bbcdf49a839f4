"""Closes stderr, and plays."""

import os

from manners import play

os.close(2)
play()
