"""A bot's share of the points with its 95% interval, from its share in each of some sets."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.stats.intervals import Z95, widen_by_shift


class Share(NamedTuple):
    score: float
    low: float
    high: float
    variance: float  # of one set

    def sets_for(self, margin: float) -> int:
        """How many sets would make the interval reach only this far to each side."""
        return math.ceil(self.variance * (Z95 / margin) ** 2)


def share_of(sets: Sequence[float], repeats: Sequence[float] = ()) -> Share:
    """The mean of the sets and the repeats, with an interval that the repeats can only widen."""
    without, low, high, variance = share_of_counts(Counter(sets))
    score = math.fsum((*sets, *repeats)) / (len(sets) + len(repeats))
    low, high = widen_by_shift(low, high, score - without)
    return Share(score, max(low, 0.0), min(high, 1.0), variance)


def share_of_counts(sets: Mapping[float, int]) -> Share:
    """The share and its interval, given how many sets had each share.

    As Agresti and Coull do for wins and losses, it adds about two sets won and two lost.
    A few sets that all ended alike then still leave the doubt that they should.
    """
    added, played = Z95**2, sum(sets.values())
    total = math.fsum(share * times for share, times in sets.items())
    squares = math.fsum(share**2 * times for share, times in sets.items())
    count = played + added
    centre = (total + added / 2) / count
    variance = (squares + added / 2) / count - centre**2
    reach = Z95 * math.sqrt(variance / count)
    return Share(total / played, max(centre - reach, 0.0), min(centre + reach, 1.0), variance)
