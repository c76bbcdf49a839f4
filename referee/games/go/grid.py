"""A Go board's points. A set of points is a whole number, with a bit for each."""

from functools import cache

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Grid:
    """Each row is followed by an unused bit, so that no shift joins one row to the next."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._stride = size + 1
        self.points = {
            f"{COLUMNS[x]}{size - y}": 1 << (y * self._stride + x)
            for y in range(size)
            for x in range(size)
        }
        self.all = sum(self.points.values())

    def beside(self, points: int) -> int:
        stride = self._stride
        return (points << 1 | points >> 1 | points << stride | points >> stride) & self.all

    def beside_two(self, points: int) -> int:
        """The points that touch at least two of these."""
        east, west = points << 1, points >> 1
        south, north = points << self._stride, points >> self._stride
        return (east & west | south & north | (east | west) & (south | north)) & self.all

    def joined(self, seeds: int, within: int) -> int:
        """Those points of `within` that are seeds, or are connected through it to one."""
        found = seeds & within
        while (grown := found | self.beside(found) & within) != found:
            found = grown
        return found

    def rows(self, black: int, white: int) -> list[str]:
        """From the top, with `X` for the first set, `O` for the second and `.` for neither."""
        length = self.size * self._stride
        # Read as hexadecimal, each bit has a digit to itself, so the two can be added.
        digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
        text = f"{digits:0{length}x}"[::-1].translate(_SIGNS)
        return [text[at : at + self.size] for at in range(0, length, self._stride)]

    def stars(self) -> list[str]:
        """The points that a board marks with a dot."""
        size, edge = self.size, 3 if self.size > 11 else 2
        middle = [size // 2] if size % 2 else []
        lines = [edge, size - 1 - edge, *(middle if size > 13 else [])] if size > 7 else []
        places = {(x, y) for x in lines for y in lines} | {(at, at) for at in middle}
        return [f"{COLUMNS[x]}{y + 1}" for x, y in sorted(places)]


_SIGNS = str.maketrans("012", ".XO")
grid_of = cache(Grid)
