"""Sheds the tile with the most pips first.

A blocked game goes to the lighter hand, so every pip laid is a pip that cannot count against us.
A move such as `3-5L` names its tile, so the `legal` line is all that this bot has to read.
"""

import sys


def pips(move: str) -> int:
    return int(move[0]) + int(move[2])


def choose(legal: list[str]) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    move = max(legal, key=pips)
    return move, f"sheds a tile of weight {pips(move)}"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    legal = ""
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "legal":
            legal = rest
        elif word == "go":
            move, note = choose(legal.split())
            say(f"note {note}\nmove {move}")
        elif word == "start":
            say("ready reuse")


if __name__ == "__main__":
    main()
