import sys
for line in sys.stdin:
    word, *rest = line.split() or [""]
    if word == "start": print("ready", flush=True)
    if word == "legal": moves = rest
    if word == "go":
        print("two", file=sys.stderr, flush=True)
        print("move", moves[0], flush=True)
