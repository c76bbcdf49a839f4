"""A bot's share of the points with its 95% interval, from its share in each of some sets."""

import math
from collections.abc import Sequence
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


def share_of(sets: Sequence[float]) -> Share:
    """As Agresti and Coull do for wins and losses, it adds about two sets won and two lost.

    A few sets that all ended alike then still leave the doubt that they should.
    """
    added, total = Z95**2, math.fsum(sets)
    count = len(sets) + added
    centre = (total + added / 2) / count
    variance = (math.fsum(share**2 for share in sets) + added / 2) / count - centre**2
    reach = Z95 * math.sqrt(variance / count)
    return Share(total / len(sets), max(centre - reach, 0.0), min(centre + reach, 1.0), variance)
