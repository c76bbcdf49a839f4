"""Starts a child and a detached process, says so on stderr, and never moves."""

import os
import signal
import sys
import time

from manners import detach, turns

for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
    signal.signal(number, signal.SIG_IGN)
for _ in turns():
    if os.fork() == 0 and detach():
        sys.stderr.write("detached\n")
        sys.stderr.flush()
    time.sleep(600)
