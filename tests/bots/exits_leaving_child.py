"""Exits while its child holds its pipes."""

import os
import time

from manners import turns

for _ in turns():
    if os.fork():
        os._exit(4)
    time.sleep(600)
