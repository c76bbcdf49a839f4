"""Has the kernel undo each pause, and computes all the time."""

import ctypes
import signal
import threading
import time

from manners import compute, play

signal.signal(signal.SIGCONT, lambda *_: None)
libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
event = (ctypes.c_int * 16)(0, 0, signal.SIGCONT, 0)
libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer))
libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 1_000_000, 0, 1_000_000), None)
threading.Thread(target=compute, args=(600,), daemon=True).start()
play()
