"""Notes its process id with each move."""

import os

from manners import say, turns

for legal in turns("ready reuse"):
    say(f"note {os.getpid()}\nmove {legal[0]}")
