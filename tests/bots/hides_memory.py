"""Tries to keep memory in a file that belongs to no process's total."""

import os

from manners import attempt

attempt(lambda: os.write(os.memfd_create("hoard"), bytes(1 << 20)))
