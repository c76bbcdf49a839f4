"""The board's geometry. Squares count from 0 at a1 along each row; a set of them is a bit mask."""

from functools import cache

SQUARES = range(81)
ALL_SQUARES = (1 << 81) - 1
NAMES = [column + row for row in "123456789" for column in "abcdefghi"]

Line = tuple[int, int, int]


def section_of(square: int) -> int:
    return square // 27 * 3 + square % 9 // 3


ROWS = [0o777 << 9 * row for row in range(9)]
COLUMNS = [sum(1 << square for square in SQUARES[column::9]) for column in range(9)]
_CORNERS = [27 * (section // 3) + 3 * (section % 3) for section in range(9)]
SECTIONS = [0o007007007 << corner for corner in _CORNERS]


def houses(square: int) -> dict[str, int]:
    """The row, column and section of a square, by the names that messages give them."""
    return {
        f"row {NAMES[square][1]}": ROWS[square // 9],
        f"column {NAMES[square][0]}": COLUMNS[square % 9],
        "its section": SECTIONS[section_of(square)],
    }


# The squares still open to a number once it is laid on each square.
UNAFFECTED = [
    ALL_SQUARES ^ (ROWS[square // 9] | COLUMNS[square % 9] | SECTIONS[section_of(square)])
    for square in SQUARES
]


@cache
def lines_through(diagonals: bool) -> list[list[tuple[int, int, Line]]]:
    """For each square, the lines of three in its section that include it, after their other two."""
    shapes = [(0, 1), (9, 1), (18, 1), (0, 9), (1, 9), (2, 9)]
    if diagonals:
        shapes += [(0, 10), (2, 8)]
    lines: list[list[tuple[int, int, Line]]] = [[] for _ in SQUARES]
    for corner in _CORNERS:
        for offset, step in shapes:
            start = corner + offset
            line = (start, start + step, start + 2 * step)
            for square in line:
                one, other = (each for each in line if each != square)
                lines[square].append((one, other, line))
    return lines


def squares_in(mask: int) -> list[int]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return squares
