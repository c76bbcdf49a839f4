"""The geometry of a Go board. A set of points is an integer, with one bit for each point."""

from functools import cache

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # Go has no column I
_SYMBOLS = str.maketrans("012", ".XO")


class Grid:
    """The points of a board of one size. `points` maps each name, such as `D4`, to its bit.

    Each row is followed by an unused bit, so that a shift never carries a point into the next row.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._stride = size + 1
        self.points = {
            f"{COLUMNS[x]}{size - y}": 1 << (y * self._stride + x)
            for y in range(size)
            for x in range(size)
        }
        self.all = sum(self.points.values())

    def neighbours(self, points: int) -> int:
        """The points that touch at least one of these."""
        stride = self._stride
        return (points << 1 | points >> 1 | points << stride | points >> stride) & self.all

    def neighbours_of_two(self, points: int) -> int:
        """The points that touch at least two of these."""
        east, west = points << 1, points >> 1
        south, north = points << self._stride, points >> self._stride
        return (east & west | south & north | (east | west) & (south | north)) & self.all

    def flood_fill(self, seeds: int, within: int) -> int:
        """The points of `within` that are `seeds`, or are connected to one through `within`."""
        found = seeds & within
        while (grown := found | self.neighbours(found) & within) != found:
            found = grown
        return found

    def names(self, points: int) -> list[str]:
        """The names of these points, row by row from the top."""
        return [name for name, point in self.points.items() if point & points]

    def rows(self, black: int, white: int) -> list[str]:
        """The board as text, top row first, with `X` for black, `O` for white, `.` for neither."""
        length = self.size * self._stride
        # Reading binary digits as hexadecimal gives each point a digit of its own. The sum then has
        # 1 for a black point and 2 for a white one.
        digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
        text = f"{digits:0{length}x}"[::-1].translate(_SYMBOLS)
        return [text[at : at + self.size] for at in range(0, length, self._stride)]

    def stars(self) -> list[str]:
        """The names of the star points, which a board marks with a dot."""
        size, edge = self.size, 3 if self.size > 11 else 2
        middle = [size // 2] if size % 2 else []
        lines = [edge, size - 1 - edge, *(middle if size > 13 else [])] if size > 7 else []
        places = {(x, y) for x in lines for y in lines} | {(at, at) for at in middle}
        return [f"{COLUMNS[x]}{y + 1}" for x, y in sorted(places)]


grid_of = cache(Grid)
