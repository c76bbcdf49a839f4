"""Tries to choose its own cores."""

import os

from manners import attempt

attempt(lambda: os.sched_setaffinity(0, os.sched_getaffinity(0)))
