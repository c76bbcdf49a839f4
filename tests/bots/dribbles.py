"""Writes each answer a byte at a time."""

import os
import time

from manners import turns

for legal in turns():
    for byte in f"move {legal[0]}\n".encode():
        os.write(1, bytes([byte]))
        time.sleep(0.001)
