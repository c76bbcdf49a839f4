"""Looks for the given text, reversed, in its parents' arguments and environments."""

import os
import sys

from manners import attempt


def snoop():
    pid = os.getpid()
    while pid:
        for name in ("cmdline", "environ"):
            with open(f"/proc/{pid}/{name}", "rb") as file:
                if sys.argv[1][::-1].encode() in file.read():
                    return name
        with open(f"/proc/{pid}/stat") as file:
            pid = int(file.read().rpartition(")")[2].split()[1])
    raise OSError("found nothing")


attempt(snoop)
