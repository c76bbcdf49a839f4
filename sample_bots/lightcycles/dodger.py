"""Steps to any free square, with no thought for what lies beyond it.

The lesson is how to read the view: `row` comes once for each row, and this bot's head is the
digit of its seat.
"""

import random
import sys

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def free_moves(rows: list[str], seat: str) -> list[str]:
    y = next(y for y, row in enumerate(rows) if seat in row)
    x = rows[y].index(seat)
    return [
        move
        for move, (dx, dy) in STEPS.items()
        if 0 <= y + dy < len(rows) and 0 <= x + dx < len(rows[0]) and rows[y + dy][x + dx] == "."
    ]


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    seat, dice = "0", random.Random()
    rows: list[str] = []
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "row":
            rows.append(rest.split()[0])
        elif word == "go":
            moves = free_moves(rows, seat)
            note = f"free: {' '.join(moves)}" if moves else "boxed in"
            say(f"note {note}\nmove {dice.choice(moves or ['N'])}")
            rows = []
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest.split() if "=" in pair)
            seat, dice, rows = settings["seat"], random.Random(settings["seed"]), []
            say("ready reuse")


if __name__ == "__main__":
    main()
