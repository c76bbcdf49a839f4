"""A match's interval while its pairs are too few, or too alike, to show their own spread."""

from collections.abc import Sequence

from referee.stats.elo import PAIR_SCORES, Estimate, stronger, with_score_interval
from referee.stats.intervals import estimate_share_from_counts

# The normal interval holds once this many pairs have not ended in the commonest way.
_FEWEST_UNUSUAL = 30


def widened(found: Estimate, pairs: Sequence[int]) -> Estimate:
    """The estimate of these pairs, with Agresti and Coull's interval if they are few."""
    if not 0 < sum(pairs) - max(pairs) < _FEWEST_UNUSUAL:
        return found
    _, low, high, _ = estimate_share_from_counts(dict(zip(PAIR_SCORES, pairs, strict=True)))
    # What the verdict has ruled out stays out.
    if (leader := stronger(pairs)) is not None:
        low, high = (max(low, 0.5), high) if leader == 0 else (low, min(high, 0.5))
    return with_score_interval(found, low, high)
