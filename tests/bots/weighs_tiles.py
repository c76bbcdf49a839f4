"""Plays the domino whose pips are nearest `aim`, or the first legal move in any other game."""

import os
import sys

for line in sys.stdin:
    key, *words = line.split() or [""]
    if key == "start":
        given = dict(word.split("=") for word in words)
        aim = float(given.get("param.aim", 0))
        if "param.tell" in given:
            print(os.getpid(), file=sys.stderr, flush=True)
        print("ready reuse", flush=True)
    elif key == "legal":
        legal = words
    elif key == "go" and given["game"] == "dominoes":
        print("move", min(legal, key=lambda m: abs(int(m[0]) + int(m[2]) - aim)), flush=True)
    elif key == "go":
        print("move", legal[int(aim) % len(legal)], flush=True)
