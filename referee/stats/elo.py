"""Score, Elo and their intervals, from the counts of duplicate pairs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

# The score per game in a pair worth 0, ½, 1, 1½ and 2 points.
PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# An outcome not seen yet must stay possible.
EMPTY_COUNT = 0.001
Z95 = 1.959963984540054
ELO_PER_LOGIT = 400 / math.log(10)
Z99 = 2.5758293035489
# Five pairs all won is a 1 in 16 fluke between equals; six is the first count below 1 in 20.
FEWEST_DECISIVE_PAIRS = 6


@dataclass(frozen=True)
class Estimate:
    """The first bot's strength. A figure that the games cannot support is None."""

    score: float | None = None
    elo: float | None = None
    elo95: float | None = None
    los: float | None = None
    score_low: float | None = None
    score_high: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None


def check_pairs(pairs: Sequence[float]) -> None:
    if len(pairs) != len(PAIR_SCORES) or not all(0 <= count < math.inf for count in pairs):
        raise ValueError(
            f"pairs must be five counts, of pairs worth 0, ½, 1, 1½ and 2 points; got {pairs!r}"
        )


def t_over_z(freedom: float) -> float:
    """How much wider Student's 95% interval is than the normal one, within 0.4% from 4 degrees."""
    return 1 + 1.21 / freedom + 1.85 / freedom**2


def fill_empty_counts(pairs: Sequence[int]) -> list[float]:
    return [count or EMPTY_COUNT for count in pairs]


def elo_from_score(score: float) -> float | None:
    """The rating gap at which this mean score is expected; no gap explains 0 or 1."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def score_from_elo(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def estimate(pairs: Sequence[int]) -> Estimate:
    """Score and Elo with 95% intervals, and the likelihood of superiority."""
    check_pairs(pairs)
    if not any(pairs):
        return Estimate()
    score, variance = _mean_and_variance(pairs)
    if variance == 0:
        # Identical pairs say nothing about the spread, and a zero-width interval would be a lie.
        return Estimate(score=score, elo=elo_from_score(score))
    counts = fill_empty_counts(pairs)  # as fishtest does, so that the figures can be compared
    mean, variance = _mean_and_variance(counts)
    error = math.sqrt(variance / sum(counts))
    low, high = max(0.0, mean - Z95 * error), min(1.0, mean + Z95 * error)
    elo_low, elo_high = elo_from_score(low), elo_from_score(high)
    return Estimate(
        score=score,
        elo=0.0 if score == 0.5 else elo_from_score(mean),
        elo95=None if elo_low is None or elo_high is None else (elo_high - elo_low) / 2,
        los=math.erfc((0.5 - mean) / error / math.sqrt(2)) / 2,
        score_low=low,
        score_high=high,
        elo_low=elo_low,
        elo_high=elo_high,
    )


def bounded_estimate(pairs: Sequence[int]) -> Estimate:
    """`estimate`, with what pairs that all ended alike still show, though they have no spread."""
    found, total = estimate(pairs), sum(pairs)
    if found.score is None or found.los is not None:
        return found
    if found.score == 0.5:
        return replace(found, los=0.5)
    # The sign test, when any chance of taking a pair was as likely as any other beforehand.
    doubt = 0.5 ** (total + 1)
    found = replace(found, los=1 - doubt if found.score > 0.5 else doubt)
    # Clopper–Pearson: a bot that scores less than this wins every pair under 1 time in 40.
    least = 0.025 ** (1 / total)
    if found.score == 1:
        return replace(found, score_low=least, score_high=1.0, elo_low=elo_from_score(least))
    if found.score == 0:
        most = 1 - least
        return replace(found, score_low=0.0, score_high=most, elo_high=elo_from_score(most))
    return found


def with_score_interval(found: Estimate, low: float, high: float) -> Estimate:
    """The estimate with this interval of its score, and an `elo95` that reaches the further end."""
    elo_low, elo_high, elo95 = elo_from_score(low), elo_from_score(high), None
    if elo_low is not None and elo_high is not None and found.elo is not None:
        elo95 = max(found.elo - elo_low, elo_high - found.elo)
    return Estimate(found.score, found.elo, elo95, found.los, low, high, elo_low, elo_high)


def stronger(pairs: Sequence[int], planned: bool = True) -> int | None:
    """Which bot (0 or 1) is stronger with 95% confidence, or None if it is too close to call.

    Unless the number of pairs was `planned`, a lucky streak may be what ended the match.
    """
    check_pairs(pairs)
    gaps = [(count, score - 0.5) for count, score in zip(pairs, PAIR_SCORES, strict=True)]
    lead = sum(count * gap for count, gap in gaps)
    squares = sum(count * gap**2 for count, gap in gaps)
    if not is_significant(lead, squares, sum(pairs) - pairs[2], planned):
        return None
    return 0 if lead > 0 else 1


def is_significant(lead: float, squares: float, decisive: int, planned: bool) -> bool:
    """Given the sum of the sets' leads, that of their squares, and how many are not 0."""
    # The spread is that between equals, since a few lopsided sets understate their own.
    bar = Z95 if planned else Z99
    return decisive >= FEWEST_DECISIVE_PAIRS and abs(lead) >= bar * math.sqrt(squares)


def _mean_and_variance(pairs: Sequence[float]) -> tuple[float, float]:
    total = sum(pairs)
    outcomes = list(zip(pairs, PAIR_SCORES, strict=True))
    mean = sum(count * score for count, score in outcomes) / total
    return mean, sum(count * (score - mean) ** 2 for count, score in outcomes) / total
