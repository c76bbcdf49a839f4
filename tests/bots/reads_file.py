"""Tries to read the given file."""

import sys

from manners import attempt


def read():
    with open(sys.argv[1]) as file:
        return file.read()


attempt(read)
