"""Finds repeats: sets that replay an earlier one move for move, and so show nothing new."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

# After this many repeats in a row, the bots are taken to be deterministic. Bots that vary in one
# set of 20 have a run this long less than 1% of the time.
MOST_IN_A_ROW = 100
_BUCKETS = 256  # so that inserting into a sorted array stays cheap
_VARIED = -1  # replaces the first checksum of a deal that has been played in two ways


class Repeats(Generic[T]):
    """Decides which sets count as evidence. `T` is whatever the caller keeps as a set's outcome.

    While all the sets on a deal have the same moves, only the first one counts. Once two of them
    differ, the bots are known to vary, so all of them count, including those that were held back.
    """

    def __init__(self) -> None:
        # Each bucket has three parallel arrays, sorted by deal: the deals, the checksums of the
        # moves, and the outcomes. A set then takes only 20 bytes, which matters in a long run.
        self._buckets: dict[int, tuple[array[int], array[int], list[T]]] = defaultdict(
            lambda: (array("q"), array("i"), [])
        )
        self._in_a_row = 0
        self._any_varied = False

    @property
    def exhausted(self) -> bool:
        """Whether playing on is likely to give nothing but repeats.

        That is never so once some deal has been played in two ways, since every later set on it
        counts.
        """
        return self._in_a_row >= MOST_IN_A_ROW and not self._any_varied

    def add(self, deal: int, moves: tuple[int, ...], outcome: T) -> Sequence[T]:
        """Record a set, and return the outcomes that become evidence because of it.

        `deal` is a checksum of the set's deal, and `moves` has a checksum for each of its games.
        The result is empty for a repeat. For the first set that differs on its deal, it has the
        earlier repeats too.
        """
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


def repeats_note(games: int, are_scored: bool) -> str:
    """A sentence on what so many repeated games do to the ratings, or "" if there are none."""
    effect = "narrow no interval" if are_scored else "add nothing to the ratings"
    return f"{games:,} games repeated earlier ones, and {effect}." if games else ""
