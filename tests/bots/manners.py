"""What the scripts here do right, so that each shows only what it does wrong."""

import os
import sys
import time


def say(text):
    os.write(1, text.encode() + b"\n")


def turns(ready="ready"):
    """The legal moves at each `go`."""
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "start":
            say(ready)
        elif word == "legal":
            legal = rest
        elif word == "go":
            yield legal


def play(ready="ready"):
    for legal in turns(ready):
        say(f"move {legal[0]}")


def compute(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass


def detach():
    """Fork a process with no link to this one. True in that process."""
    if os.fork():
        return False
    os.setsid()
    if os.fork():
        os._exit(0)
    return True


def attempt(action):
    """Play, and say in the first note whether `action` worked."""
    for number, legal in enumerate(turns()):
        if number == 0:
            try:
                say(f"note worked: {action()}")
            except OSError as error:
                say(f"note failed: {error}")
        say(f"move {legal[0]}")
