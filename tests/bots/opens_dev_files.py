with open("/dev/stdin") as lines, open("/dev/stdout", "w") as out, open("/dev/stderr", "w"):
    for word, *rest in map(str.split, lines):
        if word == "start":
            print("ready", file=out, flush=True)
        elif word == "legal":
            print("move", rest[0], file=out, flush=True)
