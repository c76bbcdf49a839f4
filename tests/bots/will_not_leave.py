"""Ignores SIGTERM and the end of its input."""

import signal
import time

from manners import play

for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
    signal.signal(number, signal.SIG_IGN)
play()
time.sleep(600)
