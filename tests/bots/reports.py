"""Notes its process, its parameters and its `go`, and prints its arguments before each move."""

import os
import sys

for line in sys.stdin:
    key, *words = line.split()
    if key == "start":
        params = [word for word in words if word.startswith("param.")]
        moves = 0
        print("ready reuse", flush=True)
    elif key == "legal":
        legal = words
    elif key == "go":
        moves += 1
        print("note", os.getpid(), ",".join(params) or "-", *words)
        for text in sys.argv[1:]:
            print(text.replace("MOVES", str(moves)))
        print("move", legal[0], flush=True)
