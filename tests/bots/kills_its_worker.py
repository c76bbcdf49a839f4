"""Kills the worker that started it, unless the given folder exists, which it then makes."""

import os
import signal
import sys

from manners import say, turns

for legal in turns("ready reuse"):
    if not os.path.exists(sys.argv[1]):
        os.makedirs(sys.argv[1], exist_ok=True)
        os.kill(os.getppid(), signal.SIGKILL)
    say(f"move {legal[0]}")
