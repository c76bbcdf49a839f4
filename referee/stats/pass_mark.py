"""The sequential test of whether a bot's share of the points reaches a pass mark.

The bot plays until the mark lies outside its interval. That is looked at again and again, which
gives luck many chances, so it is a 99% interval and not a 95% one. `benchmarks/grades.py` measures
how often the test is wrong.
"""

import math
from collections.abc import Sequence

from referee.stats.intervals import Z99, Share, estimate_share, widen_by_shift

FIRST_LOOK = 20  # games
MOST_GAMES = 1000  # unless the stage says otherwise


def next_look(games: int) -> int:
    """Return after how many games the result is looked at next: every 4, and from 100 every 50."""
    step = 4 if games < 100 else 50
    return (games // step + 1) * step


def sequential_share(sets: Sequence[float], repeats: Sequence[float] = ()) -> Share:
    """Estimate a bot's share as `estimate_share` does, but with the test's wider interval.

    For N sets, that is the score ± 2.58 · √(variance / N).
    """
    distinct = estimate_share(sets)
    score = math.fsum((*sets, *repeats)) / (len(sets) + len(repeats))
    half_width = Z99 * math.sqrt(distinct.variance / len(sets))
    low, high = widen_by_shift(
        distinct.score - half_width, distinct.score + half_width, score - distinct.score
    )
    return Share(score, max(low, 0.0), min(high, 1.0), distinct.variance)


def is_in_doubt(share: Share, mark: float) -> bool:
    """Whether the pass mark lies inside the share's interval."""
    return share.low <= mark <= share.high
