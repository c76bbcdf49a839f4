"""Takes points, less the most that the next player could score in reply.

Two tiles in a line invite the next player to add the third. This bot looks one move ahead and
fears the worst: that the next player holds whichever number scores most. So it opens no line while
it has a quiet move, opens a cheap one when it must, and spoils lines that it cannot take itself.
The dice decide among equal moves.
"""

import random
import sys

# The lines of one section, as steps from its top left square. Squares count 0 to 80, row by row.
STRAIGHTS = [(0, 1, 2), (9, 10, 11), (18, 19, 20), (0, 9, 18), (1, 10, 19), (2, 11, 20)]
DIAGONALS = [(0, 10, 20), (2, 10, 18)]
SECTIONS = [0, 3, 6, 27, 30, 33, 54, 57, 60]
SQUARES = [column + row for row in "123456789" for column in "abcdefghi"]
INDEX = {name: square for square, name in enumerate(SQUARES)}
# The row, column and section of each square, numbered 0 to 26.
GROUPS = [{s // 9, 9 + s % 9, 18 + s // 27 * 3 + s % 9 // 3} for s in range(81)]


class Board:
    """The numbers on the board, 0 where there is none, and what a move on it would score."""

    def __init__(self, marks: str, settings: dict[str, str]) -> None:
        self.tiles = [int(mark) if mark.isdigit() else 0 for mark in marks]
        self.line_score = settings.get("line_score", "sum")
        diagonals = settings.get("diagonals", "true") == "true"
        # For each square, the other two squares of each line through it.
        self.partners: list[list[tuple[int, int]]] = [[] for _ in range(81)]
        for corner in SECTIONS:
            for shape in STRAIGHTS + DIAGONALS if diagonals else STRAIGHTS:
                a, b, c = (corner + step for step in shape)
                self.partners[a].append((b, c))
                self.partners[b].append((a, c))
                self.partners[c].append((a, b))
        taken: list[set[int]] = [set() for _ in range(27)]
        for square, number in enumerate(self.tiles):
            for group in GROUPS[square]:
                taken[group].add(number)
        # The numbers that fit each empty square, highest first.
        self.fits = {
            square: sorted(set(range(1, 10)).difference(*(taken[g] for g in groups)), reverse=True)
            for square, groups in enumerate(GROUPS)
            if marks[square] == "."
        }
        self.scoring = {square for square in self.fits if self.gain(square, 1)}

    def gain(self, square: int, number: int) -> int:
        points = 0
        for a, b in self.partners[square]:
            if self.tiles[a] and self.tiles[b]:
                total = self.tiles[a] + self.tiles[b] + number
                points += total if self.line_score == "sum" else int(self.line_score)
        return points

    def best_reply(self, square: int, number: int) -> int:
        """The most that any tile could score after this move."""
        self.tiles[square] = number
        most = 0
        for other in self.scoring.union(*self.partners[square]) - {square}:
            for answer in self.fits.get(other, ()):
                if answer != number or GROUPS[square].isdisjoint(GROUPS[other]):
                    most = max(most, self.gain(other, answer))
                    break
        self.tiles[square] = 0
        return most


def choose(view: dict[str, str], settings: dict[str, str], dice: random.Random) -> tuple[str, str]:
    """Return a move, and a note that explains it."""
    board = Board(view["board"].replace(" ", "")[:81], settings)
    trades = []
    for move in view["legal"].split():
        square, number = INDEX[move[2:]], int(move[0])
        trades.append((move, board.gain(square, number), board.best_reply(square, number)))
    best = max(gain - reply for _, gain, reply in trades)
    move, gain, reply = dice.choice([trade for trade in trades if trade[1] - trade[2] == best])
    return move, f"scores {gain}, leaves at most {reply}"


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
