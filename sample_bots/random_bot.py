"""Plays any legal move, each as likely as the next.

The smallest complete bot. The referee lists the legal moves before every `go`, so this one file
plays any game without knowing its rules. Its dice are seeded from the `start` line, which makes
every game repeatable.
"""

import random
import sys


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    dice = random.Random(0)
    legal = ""
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "legal":
            legal = rest
        elif word == "go":
            say("move " + dice.choice(legal.split()))
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest.split() if "=" in pair)
            dice.seed(int(settings["seed"]))
            say("ready reuse")


if __name__ == "__main__":
    main()
