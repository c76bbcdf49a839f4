"""Sheds doubles first, then the tile with the most pips.

A double shows one number where other tiles show two, so it fits half as often. Laying it at the
first chance keeps it from being the tile that we are left with.
"""

import sys


def is_double(move: str) -> bool:
    return move[0] == move[2]


def pips(move: str) -> int:
    return int(move[0]) + int(move[2])


def choose(legal: list[str]) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    move = max(legal, key=lambda move: (is_double(move), pips(move)))
    return move, "sheds a double" if is_double(move) else "no double fits"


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
