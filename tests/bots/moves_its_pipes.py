"""Leaves its pipes to a child, which keeps them under other numbers and is slow to answer."""

import os
import time

lines, out = open(os.dup(0)), open(os.dup(1), "w")  # noqa: SIM115
os.close(0)
os.close(1)
if os.fork():
    lines.close()
    out.close()
    os._exit(os.wait()[1])
for word, *rest in map(str.split, lines):
    if word == "start":
        time.sleep(0.1)
        print("ready", file=out, flush=True)
    elif word == "legal":
        print("move", rest[0], file=out, flush=True)
