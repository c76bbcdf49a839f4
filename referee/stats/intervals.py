"""The common parts of confidence intervals, and the interval for a bot's share of the points."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Numbers = TypeVar("Numbers", float, "NDArray[np.float64]")

# A normal variable is within this many standard deviations of its mean 95% and 99% of the time.
Z95 = 1.959963984540054
Z99 = 2.5758293035489


def t_over_z(degrees_of_freedom: Numbers) -> Numbers:
    """The ratio of Student's t to the normal z, for a 95% interval.

    It is an approximation, which is within 0.4% from 4 degrees of freedom upwards.
    """
    return 1 + 1.21 / degrees_of_freedom + 1.85 / degrees_of_freedom**2


def widen_by_shift(low: float, high: float, shift: float) -> tuple[float, float]:
    """Move the upper end of an interval by a positive `shift`, or the lower by a negative one.

    This is for an estimate that was moved after its interval was computed, as repeated sets move a
    score. The wider interval then covers both the old estimate and the new.
    """
    return low + min(shift, 0), high + max(shift, 0)


class Share(NamedTuple):
    """A bot's mean share of the points, from 0 to 1, with its 95% interval."""

    score: float
    low: float
    high: float
    variance: float  # of the share in one set

    def sets_for(self, margin: float) -> int:
        """How many sets would narrow the interval to ± `margin`: variance · (z / margin)²."""
        return math.ceil(self.variance * (Z95 / margin) ** 2)


def estimate_share(sets: Sequence[float], repeats: Sequence[float] = ()) -> Share:
    """Estimate a bot's share of the points from its share in each set.

    `repeats` are its shares in the sets that only repeated an earlier one. They count in the score,
    but the interval is computed without them, and is then widened by as far as they moved the
    score.
    """
    score_without_repeats, low, high, variance = estimate_share_from_counts(Counter(sets))
    score = math.fsum((*sets, *repeats)) / (len(sets) + len(repeats))
    low, high = widen_by_shift(low, high, score - score_without_repeats)
    return Share(score, max(low, 0.0), min(high, 1.0), variance)


def estimate_share_from_counts(sets: Mapping[float, int]) -> Share:
    """Estimate a bot's share of the points, given how many sets ended with each share.

    The interval is Agresti and Coull's, extended to shares between 0 and 1. It adds z²/2 ≈ 2 sets
    won and as many lost, so that a few sets that all ended alike still get a wide interval. For N
    sets with the shares x:

        n        = N + z²
        centre   = (Σx + z²/2) / n
        variance = (Σx² + z²/2) / n − centre²
        interval = centre ± z · √(variance / n)

    The score itself is the plain mean, Σx / N.
    """
    added, played = Z95**2, sum(sets.values())
    total = math.fsum(share * times for share, times in sets.items())
    squares = math.fsum(share**2 * times for share, times in sets.items())
    count = played + added
    centre = (total + added / 2) / count
    variance = (squares + added / 2) / count - centre**2
    half_width = Z95 * math.sqrt(variance / count)
    return Share(
        total / played, max(centre - half_width, 0.0), min(centre + half_width, 1.0), variance
    )
