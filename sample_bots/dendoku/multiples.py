"""Takes the most points on offer, and otherwise plays a number that it holds more than once.

A second copy of a number fits no square that the first does not, so spending copies keeps the rack
varied and ready for more lines. Points still come first: the hint decides among moves that score
the same, and the dice decide what is left.
"""

import random
import sys

# The lines of one section, as steps from its top left square. Squares count 0 to 80, row by row.
STRAIGHTS = [(0, 1, 2), (9, 10, 11), (18, 19, 20), (0, 9, 18), (1, 10, 19), (2, 11, 20)]
DIAGONALS = [(0, 10, 20), (2, 10, 18)]
SECTIONS = [0, 3, 6, 27, 30, 33, 54, 57, 60]
SQUARES = [column + row for row in "123456789" for column in "abcdefghi"]


def openings(board: str, settings: dict[str, str]) -> dict[str, list[int]]:
    """For each square that would complete lines: the sum already on each of those lines."""
    shapes = STRAIGHTS + DIAGONALS if settings.get("diagonals", "true") == "true" else STRAIGHTS
    found: dict[str, list[int]] = {}
    for corner in SECTIONS:
        for shape in shapes:
            marks = board[corner + shape[0]] + board[corner + shape[1]] + board[corner + shape[2]]
            tiles = marks.replace(".", "")
            if len(tiles) == 2 and "#" not in tiles:
                gap = SQUARES[corner + shape[marks.index(".")]]
                found.setdefault(gap, []).append(int(tiles[0]) + int(tiles[1]))
    return found


def choose(view: dict[str, str], settings: dict[str, str], dice: random.Random) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    lines = openings(view["board"].replace(" ", ""), settings)
    line_score = settings.get("line_score", "sum")

    def gain(move: str) -> int:
        sums = lines.get(move[2:])
        if sums is None:
            return 0
        if line_score == "sum":
            return sum(sums) + len(sums) * int(move[0])
        return len(sums) * int(line_score)

    legal = view["legal"].split()
    merit = [(gain(move), view["rack"].count(move[0])) for move in legal]
    points, copies = best = max(merit)
    move = dice.choice([move for move, value in zip(legal, merit, strict=True) if value == best])
    note = f"scores {points}" if points else "nothing scores"
    return move, f"{note}; plays one of {copies} copies" if copies > 1 else note


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    settings: dict[str, str] = {}
    view: dict[str, str] = {}
    dice = random.Random(0)
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "go":
            move, note = choose(view, settings, dice)
            say(f"note {note}\nmove {move}")
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest.split() if "=" in pair)
            dice.seed(int(settings["seed"]))
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
