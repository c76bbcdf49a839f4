"""Bids its first argument, or its second in seats 2 and up. It tells stderr what it is sent."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    print(os.getpid(), line, end="", file=sys.stderr, flush=True)
    if word == "start":
        seat = int(dict(pair.split("=") for pair in rest)["seat"])
        print("ready reuse", flush=True)
    elif word == "go":
        print("move", sys.argv[-1] if seat >= 2 else sys.argv[1], flush=True)
