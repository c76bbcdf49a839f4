"""Who meets whom in a round robin, head to head or at larger tables."""

from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import combinations
from math import comb

# Seat every possible table while that takes no more than this many tables per entrant.
MOST_TABLES_EACH = 4
SPARE_PATTERNS = 3


def round_robin(entrants: Sequence[str], table: int) -> list[tuple[str, ...]]:
    """Tables at which everyone plays equally often, and meets everyone about equally often."""
    size = len(entrants)
    if _seats_every_table(size, table):
        return list(combinations(entrants, table))
    return [
        tuple(entrants[seat] for seat in sorted((offset + shift) % size for offset in pattern))
        for pattern in _patterns(size, table)
        for shift in range(size)
    ]


def late_tables(late: str, rivals: Sequence[str], table: int) -> list[tuple[str, ...]]:
    """Tables at which a late entry meets each of its rivals equally often."""
    if _seats_every_table(len(rivals) + 1, table):
        return [(*others, late) for others in combinations(rivals, table - 1)]
    circle = [*rivals, *rivals]
    return [(*circle[start : start + table - 1], late) for start in range(len(rivals))]


def round_robin_size(entrants: int, table: int) -> int:
    if _seats_every_table(entrants, table):
        return comb(entrants, table)
    return entrants * len(_patterns(entrants, table))


def _seats_every_table(size: int, table: int) -> bool:
    return table == 2 or comb(size, table) <= MOST_TABLES_EACH * size


@lru_cache(maxsize=16)
def _patterns(size: int, table: int) -> list[list[int]]:
    """Tables to turn round a circle of all the entrants, one step at a time.

    Turning gives everyone the same number of games. Two entrants then meet once for each time
    that their distance on the circle occurs in a pattern, so the search evens out the distances.
    """
    circle = _Circle(size)
    while circle.fewest_meetings == 0:
        circle.add_pattern(table)
    best, least_spread = deepcopy(circle.patterns), circle.spread
    for _ in range(SPARE_PATTERNS):
        if least_spread <= 1:
            break
        circle.add_pattern(table)
        if circle.fewest_meetings and circle.spread < least_spread:
            best, least_spread = deepcopy(circle.patterns), circle.spread
    return best


class _Circle:
    def __init__(self, size: int) -> None:
        self.size = size
        self.patterns: list[list[int]] = []
        self.meetings = [0] * size  # by distance

    @property
    def fewest_meetings(self) -> int:
        return min(self.meetings[1:])

    @property
    def spread(self) -> int:
        return max(self.meetings[1:]) - self.fewest_meetings

    def add_pattern(self, table: int) -> None:
        pattern = [0]
        while len(pattern) < table:
            self._seat_one(pattern)
        self.patterns.append(pattern)
        if sum(self.meetings) < self.size - 1:
            return  # too few patterns yet to be worth polishing
        while self._polish():
            pass

    def _polish(self) -> bool:
        """Take each seat out in turn and put it back where it does best. True if that helped."""
        before = sum(map(_cost, self.meetings))
        for pattern in self.patterns:
            for _ in range(len(pattern)):
                seat = pattern.pop(0)
                self._count(seat, pattern, -1)
                self._seat_one(pattern)
        return sum(map(_cost, self.meetings)) != before

    def _seat_one(self, pattern: list[int]) -> None:
        seat = min(
            (seat for seat in range(self.size) if seat not in pattern),
            key=lambda seat: self._added_cost(seat, pattern),
        )
        self._count(seat, pattern, 1)
        pattern.append(seat)

    def _added_cost(self, seat: int, pattern: list[int]) -> int:
        after: dict[int, int] = {}
        for other in pattern:
            for distance in ((seat - other) % self.size, (other - seat) % self.size):
                after[distance] = after.get(distance, self.meetings[distance]) + 1
        return sum([_cost(count) - _cost(self.meetings[d]) for d, count in after.items()])

    def _count(self, seat: int, pattern: list[int], change: int) -> None:
        for other in pattern:
            self.meetings[(seat - other) % self.size] += change
            self.meetings[(other - seat) % self.size] += change


def _cost(meetings: int) -> int:
    """Least when meetings are spread evenly. Never meeting at all is worse than the rest."""
    return meetings**3 if meetings else 8
