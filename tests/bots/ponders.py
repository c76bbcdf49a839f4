"""Computes all the time in a thread, and notes the seconds that it got between turns."""

import threading
import time

from manners import compute, say, turns

threading.Thread(target=compute, args=(600,), daemon=True).start()
last = None
for legal in turns():
    say(f"note {time.process_time() - (last or time.process_time())}\nmove {legal[0]}")
    last = time.process_time()
