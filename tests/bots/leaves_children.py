"""Leaves a child and a detached process behind, and notes that one's id."""

import os
import signal
import time

from manners import detach, say, turns

signal.signal(signal.SIGHUP, signal.SIG_IGN)
reader, writer = os.pipe()
if detach():
    os.write(writer, b"%d" % os.getpid())
    time.sleep(600)
if os.fork() == 0:
    time.sleep(600)
detached = os.read(reader, 20).decode()
for legal in turns():
    say(f"note {detached}\nmove {legal[0]}")
