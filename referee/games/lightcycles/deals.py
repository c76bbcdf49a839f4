"""Generates, reads and checks the maps that are the deals of light cycles.

A map is rows of text, with `#` for a wall, `.` for a free square, and each seat's digit at its
start.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from referee.base.text import plural, quote
from referee.games import Dice, ImpossibleDeal

SIDE = 15  # of a generated map
_MOST_WALLS = 16
_LONGEST_WALL = 4
# The limit on a map from a file. Each square can cost a turn, and a game has at most 100,000 turns.
LONGEST_SIDE = 200
_STRAY = re.compile(r"[^#.0-9]")
_START = re.compile(r"[0-9]")

Square = tuple[int, int]


def generate_map(dice: Dice, players: int) -> list[str]:
    """Make a random map with rotational symmetry, so that it looks the same from every start.

    No wall touches an edge, a start or another wall, so every free square can be reached.
    """
    copies = 2 if players == 2 else 4
    start = (1 + dice.below(4), 1 + dice.below(SIDE - 2))
    starts = [square for [square] in _rotations([start], copies)]
    symbols = dict(zip(dice.shuffled(starts), map(str, range(players)), strict=False))
    crowded = _around(starts)
    for _ in range(dice.below(_MOST_WALLS // copies) + 1):
        walls = _rotations(_random_wall(dice), copies)
        squares = [square for wall in walls for square in wall]
        others = squares[len(walls[0]) :]
        if crowded.isdisjoint(squares) and _around(walls[0]).isdisjoint(others):
            crowded |= _around(squares)
            symbols.update(dict.fromkeys(squares, "#"))
    rows = [["."] * SIDE for _ in range(SIDE)]
    for (x, y), symbol in symbols.items():
        rows[y][x] = symbol
    return ["".join(row) for row in rows]


def _random_wall(dice: Dice) -> list[Square]:
    length = 1 + dice.below(_LONGEST_WALL)
    first, across = 1 + dice.below(SIDE - 1 - length), 1 + dice.below(SIDE - 2)
    wall = [(along, across) for along in range(first, first + length)]
    return wall if dice.below(2) else [(y, x) for x, y in wall]


def _rotations(shape: list[Square], copies: int) -> list[list[Square]]:
    """A shape and its rotations about the centre: by half turns for 2 `copies`, quarters for 4."""
    shapes = [shape]
    for _ in range(3):
        shapes.append([(SIDE - 1 - y, x) for x, y in shapes[-1]])
    return shapes[:: 4 // copies]


def _around(squares: list[Square]) -> set[Square]:
    """These squares and all that touch them, diagonally too."""
    return {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def read_map(lines: Iterable[str]) -> tuple[int, list[str]]:
    """Read a map's file, and return the line of its first row, and its rows.

    Blank lines are skipped, and so is white space at either end of a row.
    """
    rows: dict[int, str] = {}
    filled = ((number, row) for number, row in enumerate(map(str.strip, lines), 1) if row)
    # One row or square too many is enough to refuse the map.
    for number, row in islice(filled, LONGEST_SIDE + 1):
        rows[number] = row
        if len(row) > LONGEST_SIDE:
            break
    if not rows:
        raise ImpossibleDeal("the map is empty")
    numbers, found = list(rows), list(rows.values())
    for index, problem in _find_problems(found):
        raise ImpossibleDeal(problem, line=numbers[index])
    return numbers[0], found


def check_rows(rows: object, players: int) -> list[str]:
    """Check that a deal's `rows` are a map with a start for every seat, and return them."""
    if isinstance(rows, str):
        rows = rows.split()
    if not (rows and isinstance(rows, list) and all(isinstance(row, str) and row for row in rows)):
        raise ImpossibleDeal('rows should be a list of rows in quotes, such as "0.#.1"', "rows")
    for index, problem in _find_problems(rows):
        raise ImpossibleDeal(f"in row {index + 1}, {problem}", "rows")
    squares = "".join(rows)
    for seat in range(players):
        if str(seat) not in squares:
            raise ImpossibleDeal(
                f"the map has no start for seat {seat};"
                f" a table of {players} needs the digits 0 to {players - 1}",
                "rows",
            )
    return rows


def _find_problems(rows: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield `(row index, problem)` for each fault that does not depend on the number of players."""
    for index, row in enumerate(rows):
        if stray := _STRAY.search(row):
            found = f"column {stray.start() + 1} holds {quote(stray[0])}"
            yield index, f"{found}; a square is # for a wall, . if free, or a seat's digit"
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    starts: set[str] = set()
    for index, row in enumerate(rows):
        if len(row) != width:
            yield index, f"the row has {plural(len(row), 'square')}, and others have {width:,}"
        if index == LONGEST_SIDE or width > LONGEST_SIDE:
            yield index, f"a map has at most {LONGEST_SIDE} squares each way"
        for seat in _START.findall(row):
            if seat in starts:
                yield index, f"seat {seat} has a second start"
            starts.add(seat)
