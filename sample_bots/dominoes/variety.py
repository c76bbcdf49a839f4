"""Keeps as many different numbers in hand as it can.

A player with no move draws a tile and loses the turn. The more numbers a hand shows, the more
ends it can answer. Among equal moves this bot sheds the most pips.
"""

import sys


def numbers_kept(hand: list[str], move: str) -> int:
    return len({number for tile in hand if tile != move[:3] for number in tile.split("-")})


def pips(move: str) -> int:
    return int(move[0]) + int(move[2])


def choose(hand: list[str], legal: list[str]) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    move = max(legal, key=lambda move: (numbers_kept(hand, move), pips(move)))
    return move, f"keeps {numbers_kept(hand, move)} of the 7 numbers"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    view: dict[str, str] = {}
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "go":
            move, note = choose(view["hand"].split(), view["legal"].split())
            say(f"note {note}\nmove {move}")
        elif word == "start":
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
