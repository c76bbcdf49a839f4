"""A bot's share of the points with its 95% interval, from its share in each of some sets."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# A normal variable is within this many standard deviations of its mean 95% and 99% of the time.
Z95 = 1.959963984540054
Z99 = 2.5758293035489


def t_over_z(freedom: float) -> float:
    """How much wider Student's 95% interval is than the normal one, within 0.4% from 4 degrees."""
    return 1 + 1.21 / freedom + 1.85 / freedom**2


def widen_by_shift(low: float, high: float, shift: float) -> tuple[float, float]:
    """An interval widened on one side, by as far as its figure may have been moved."""
    return low + min(shift, 0), high + max(shift, 0)


class Share(NamedTuple):
    score: float
    low: float
    high: float
    variance: float  # of one set

    def sets_for(self, margin: float) -> int:
        """How many sets would make the interval reach only this far to each side."""
        return math.ceil(self.variance * (Z95 / margin) ** 2)


def estimate_share(sets: Sequence[float], repeats: Sequence[float] = ()) -> Share:
    """The mean of the sets and the repeats, with an interval that the repeats can only widen."""
    without, low, high, variance = estimate_share_from_counts(Counter(sets))
    score = math.fsum((*sets, *repeats)) / (len(sets) + len(repeats))
    low, high = widen_by_shift(low, high, score - without)
    return Share(score, max(low, 0.0), min(high, 1.0), variance)


def estimate_share_from_counts(sets: Mapping[float, int]) -> Share:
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
