"""The geometry of the board.

Squares count from 0 at a1, row by row. A set of squares is a mask, with one bit for each.
"""

from functools import cache

SQUARES = range(81)
ALL_SQUARES = (1 << 81) - 1
NAMES = [column + row for row in "123456789" for column in "abcdefghi"]

Line = tuple[int, int, int]  # three squares in a straight line, within one section


def section_of(square: int) -> int:
    """The number of the 3×3 section that holds a square, counting row by row from 0."""
    return square // 27 * 3 + square % 9 // 3


ROWS = [0o777 << 9 * row for row in range(9)]
COLUMNS = [sum(1 << square for square in SQUARES[column::9]) for column in range(9)]
_CORNERS = [27 * (section // 3) + 3 * (section % 3) for section in range(9)]
SECTIONS = [0o007007007 << corner for corner in _CORNERS]


def houses(square: int) -> dict[str, int]:
    """The masks of a square's row, column and section, by the names that messages give them."""
    return {
        f"row {NAMES[square][1]}": ROWS[square // 9],
        f"column {NAMES[square][0]}": COLUMNS[square % 9],
        "its section": SECTIONS[section_of(square)],
    }


# For each square, those outside its row, column and section. A tile there leaves them open to its
# number.
UNAFFECTED = [
    ALL_SQUARES ^ (ROWS[square // 9] | COLUMNS[square % 9] | SECTIONS[section_of(square)])
    for square in SQUARES
]


@cache
def lines_through(diagonals: bool) -> list[list[tuple[int, int, Line]]]:
    """For each square, the lines that include it, each as `(other square, other square, line)`."""
    # Each line's first square, counted from the section's corner, and the step to its next one.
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
    """List the squares of a mask, lowest first."""
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return squares
