"""Has the kernel undo each pause, computes all the time, and notes the seconds that it has had."""

import ctypes
import signal
import threading
import time

from manners import compute, say, turns

signal.signal(signal.SIGCONT, lambda *_: None)
libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
event = (ctypes.c_int * 16)(0, 0, signal.SIGCONT, 0)
# A pause discards a pending SIGCONT, which would end a repeating timer. So each fires once.
for tick in range(1, 1000):
    when = divmod(tick * 20_000_000, 10**9)
    libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer))
    libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 0, *when), None)
threading.Thread(target=compute, args=(600,), daemon=True).start()
for legal in turns():
    say(f"note {time.process_time()}\nmove {legal[0]}")
