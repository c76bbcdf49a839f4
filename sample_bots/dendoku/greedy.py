"""Takes the most points on offer now, with no thought for the next player.

The lesson is how to score a move: a tile completes each line of its section whose other two
squares hold numbers. Equal moves go to the first one listed, so this bot needs no dice.
"""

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


def choose(view: dict[str, str], settings: dict[str, str]) -> tuple[str, str]:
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

    move = max(view["legal"].split(), key=gain)
    return move, f"scores {gain(move)}" if gain(move) else "nothing scores"


def say(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def main() -> None:
    settings: dict[str, str] = {}
    view: dict[str, str] = {}
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "go":
            move, note = choose(view, settings)
            say(f"note {note}\nmove {move}")
        elif word == "start":
            settings = dict(pair.split("=", 1) for pair in rest.split() if "=" in pair)
            say("ready reuse")
        else:
            view[word] = rest


if __name__ == "__main__":
    main()
