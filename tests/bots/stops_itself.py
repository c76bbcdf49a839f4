"""Suspends itself on its turn."""

import os
import signal

from manners import turns

for _ in turns():
    os.kill(os.getpid(), signal.SIGSTOP)
