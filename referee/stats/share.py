"""A bot's share of the points with its 95% interval, from its share in each of some sets."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.stats.elo import Z95


class Share(NamedTuple):
    score: float
    low: float
    high: float
    variance: float  # of one set

    def sets_for(self, margin: float) -> int:
        """How many sets would make the interval reach only this far to each side."""
        return math.ceil(self.variance * (Z95 / margin) ** 2)


def share_of(sets: Sequence[float], repeats: Sequence[float] = ()) -> Share:
    """The mean of the sets and the repeats, with an interval from the sets that reaches it."""
    _, low, high, variance = share_of_counts(Counter(sets))
    score = math.fsum((*sets, *repeats)) / (len(sets) + len(repeats))
    return Share(score, min(low, score), max(high, score), variance)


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
