"""Tries to add a byte to the given file, and notes its size."""

import sys

from manners import attempt


def write():
    with open(sys.argv[1], "a") as file:
        file.write("x")
        return file.tell()


attempt(write)
