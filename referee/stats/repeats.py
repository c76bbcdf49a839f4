"""Which sets are evidence: playing the same game again shows nothing new."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# Bots that vary in 1 set of 20 go this long without doing so less than once in 100 times.
MOST_IN_A_ROW = 100
_BUCKETS = 256
_VARIED = -1


class Repeats(Generic[T]):
    """Sets on one deal count once while they all have the same moves, and all once two differ."""

    def __init__(self) -> None:
        # Columns of deals, moves and outcomes, sorted by deal: 20 bytes for each set.
        self._buckets: dict[int, tuple[array[int], array[int], list[T]]] = defaultdict(
            lambda: (array("q"), array("i"), [])
        )
        self._in_a_row = 0
        self._any_varied = False

    @property
    def exhausted(self) -> bool:
        """Whether only repeats are to be expected. A deal that has varied will count again."""
        return self._in_a_row >= MOST_IN_A_ROW and not self._any_varied

    def add(self, deal: int, moves: tuple[int, ...], outcome: T) -> Sequence[T]:
        """The outcomes that count from now on, given checksums of a set's deal and games."""
        deals, checksums, outcomes = self._buckets[deal % _BUCKETS]
        checksum = hash(moves) & 0x7FFFFFFF
        end = bisect_right(deals, deal)
        first = bisect_left(deals, deal, 0, end)
        is_new = first == end
        if is_new or checksums[first] == checksum:
            deals.insert(end, deal)
            checksums.insert(end, checksum)
            outcomes.insert(end, outcome)
            self._in_a_row = 0 if is_new else self._in_a_row + 1
            return (outcome,) if is_new else ()
        if checksums[first] == _VARIED:
            return (outcome,)
        checksums[first] = _VARIED
        self._any_varied = True
        return (*outcomes[first + 1 : end], outcome)


def widen_by_shift(low: float, high: float, shift: float) -> tuple[float, float]:
    """An interval widened on one side, by as far as its figure may have been moved."""
    return low + min(shift, 0), high + max(shift, 0)


def repeats_note(games: int, are_scored: bool) -> str:
    """What these many repeated games do to ratings, in words. It is empty if there are none."""
    effect = "narrow no interval" if are_scored else "add nothing to the ratings"
    return f"{games:,} games repeated earlier ones, and {effect}." if games else ""
