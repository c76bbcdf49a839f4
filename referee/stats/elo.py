"""Estimates one bot's lead over another, as a score and in Elo, and tests whether it is real.

The two games of a pair share a deal and are not independent, so the pair is the unit of sampling.
`pairs` holds five counts: how many pairs gave the first bot 0, ½, 1, 1½ and 2 points. Chess engine
testers call this the pentanomial model.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.stats.intervals import Z95, Z99

# The mean score per game in a pair that is worth 0, ½, 1, 1½ and 2 points.
PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# Replaces a count of 0, so that an outcome that has not been seen yet stays possible.
EMPTY_COUNT = 0.001
# Converts a difference in natural-log odds to Elo.
ELO_PER_LOGIT = 400 / math.log(10)
# Converts a game's mean score above ½, in standard deviations, to normalised Elo.
NELO_PER_DEVIATION = 2 * ELO_PER_LOGIT
# One of two equal bots wins all of five decisive pairs 1 time in 16. Six is the first count at
# which that chance is under 5%.
FEWEST_DECISIVE_PAIRS = 6


@dataclass(frozen=True)
class Estimate:
    """The first bot's strength relative to the second. A figure that cannot be estimated is None.

    - `score` is its mean points per game, from 0 to 1, and `elo` is its lead in Elo.
    - `score_low`, `score_high`, `elo_low` and `elo_high` are the ends of their 95% intervals.
    - `elo95` is the margin of error, as in "elo ± elo95".
    - `los` is the likelihood of superiority: the probability that the first bot is the stronger.
    """

    score: float | None = None
    elo: float | None = None
    elo95: float | None = None
    los: float | None = None
    score_low: float | None = None
    score_high: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None


def check_pairs(pairs: Sequence[float]) -> None:
    """Raise `ValueError` unless `pairs` is five finite counts, none of them negative."""
    if len(pairs) != len(PAIR_SCORES) or not all(0 <= count < math.inf for count in pairs):
        raise ValueError(
            f"pairs must be five counts, of pairs worth 0, ½, 1, 1½ and 2 points; got {pairs!r}"
        )


def fill_empty_counts(pairs: Sequence[int]) -> list[float]:
    """Replace each count of 0 with `EMPTY_COUNT`."""
    return [count or EMPTY_COUNT for count in pairs]


def elo_from_score(score: float) -> float | None:
    """The lead in Elo at which this mean score is expected: 400 · log₁₀(score / (1 − score)).

    It is None for a score of 0 or 1, which no finite lead gives.
    """
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def score_from_elo(elo: float) -> float:
    """The mean score that is expected at this lead in Elo: 1 / (1 + 10^(−elo / 400))."""
    return 1 / (1 + math.pow(10, -elo / 400))


def estimate(pairs: Sequence[int]) -> Estimate:
    """Estimate the first bot's score and its lead in Elo, by the normal approximation.

    For N pairs, whose scores per game have the mean m and the variance v:

        standard error = √(v / N)
        95% interval   = m ± 1.96 · standard error
        los            = Φ((m − ½) / standard error)

    If every pair ended alike, v is 0, and only `score` and `elo` are given.
    """
    check_pairs(pairs)
    if not any(pairs):
        return Estimate()
    score, variance = _mean_and_variance(pairs)
    if variance == 0:
        # Identical pairs cannot measure the variance, and an interval of no width would mislead.
        return Estimate(score=score, elo=elo_from_score(score))
    counts = fill_empty_counts(pairs)  # as Fishtest does, so that the figures can be compared
    mean, variance = _mean_and_variance(counts)
    standard_error = math.sqrt(variance / sum(counts))
    low, high = max(0.0, mean - Z95 * standard_error), min(1.0, mean + Z95 * standard_error)
    elo_low, elo_high = elo_from_score(low), elo_from_score(high)
    return Estimate(
        score=score,
        elo=0.0 if score == 0.5 else elo_from_score(mean),
        elo95=None if elo_low is None or elo_high is None else (elo_high - elo_low) / 2,
        los=math.erfc((0.5 - mean) / standard_error / math.sqrt(2)) / 2,
        score_low=low,
        score_high=high,
        elo_low=elo_low,
        elo_high=elo_high,
    )


def normalised_elo(pairs: Sequence[int], score: float | None = None) -> tuple[float, float] | None:
    """The first bot's lead in normalised Elo, and its margin of error at 95%.

    For N pairs, whose scores per game have the mean m and the variance v:

        lead   = (800 / ln 10) · (m − ½) / √(2v)
        margin = (800 / ln 10) · 1.96 / √(2N)

    A `score` stands in for m, and the margin grows by as far as that moves the lead. The result is
    None if v is 0.
    """
    check_pairs(pairs)
    if max(pairs) == sum(pairs):
        return None
    mean, variance = _mean_and_variance(pairs)
    score, scale = mean if score is None else score, NELO_PER_DEVIATION / math.sqrt(2 * variance)
    margin = Z95 * math.sqrt(variance / sum(pairs)) + abs(score - mean)
    return scale * (score - 0.5), scale * margin


def bounded_estimate(pairs: Sequence[int]) -> Estimate:
    """Do as `estimate` does, but also give `los` and a bound when every pair ended alike.

    After N identical pairs the leader, if there is one, is the stronger with probability 1 −
    2^−(N+1). That is the Bayesian sign test, with a uniform prior on the chance of winning a pair.
    A bot that won every game also gets the Clopper–Pearson interval for its score, from 0.025^(1/N)
    to 1.
    """
    found, total = estimate(pairs), sum(pairs)
    if found.score is None or found.los is not None:
        return found
    if found.score == 0.5:
        return replace(found, los=0.5)
    chance_of_error = 0.5 ** (total + 1)
    found = replace(found, los=1 - chance_of_error if found.score > 0.5 else chance_of_error)
    # A bot whose true score is below this wins every pair less than 2.5% of the time.
    least = 0.025 ** (1 / total)
    if found.score == 1:
        return replace(found, score_low=least, score_high=1.0, elo_low=elo_from_score(least))
    if found.score == 0:
        most = 1 - least
        return replace(found, score_low=0.0, score_high=most, elo_high=elo_from_score(most))
    return found


def with_score_interval(found: Estimate, low: float, high: float) -> Estimate:
    """Copy an estimate with another interval for its score, and the Elo figures that follow.

    The interval need not be symmetric, so `elo95` becomes the distance to its further end.
    """
    elo_low, elo_high, elo95 = elo_from_score(low), elo_from_score(high), None
    if elo_low is not None and elo_high is not None and found.elo is not None:
        elo95 = max(found.elo - elo_low, elo_high - found.elo)
    return Estimate(found.score, found.elo, elo95, found.los, low, high, elo_low, elo_high)


def stronger(pairs: Sequence[int], planned: bool = True) -> int | None:
    """Which bot, 0 or 1, is significantly stronger, or None if the lead may be luck.

    `planned` says whether the number of pairs was fixed in advance. See `is_significant`.
    """
    check_pairs(pairs)
    gaps = [(count, score - 0.5) for count, score in zip(pairs, PAIR_SCORES, strict=True)]
    lead = sum(count * gap for count, gap in gaps)
    squares = sum(count * gap**2 for count, gap in gaps)
    if not is_significant(lead, squares, sum(pairs) - pairs[2], planned):
        return None
    return 0 if lead > 0 else 1


def is_significant(lead: float, squares: float, decisive: int, planned: bool) -> bool:
    """Test whether a lead is too large to be luck.

    Let d be the first bot's advantage in each set. `lead` is Σd, `squares` is Σd², and `decisive`
    counts the sets in which d is not 0. The test needs six decisive sets, and

        |Σd| ≥ z · √(Σd²)

    Σd² estimates the variance of the lead on the assumption that the bots are equal. The sample
    variance would be too small after a few one-sided sets. z is that of 95% confidence if the
    number of sets was `planned`. Otherwise it is that of 99%, since a lucky streak may be what
    ended the match.
    """
    critical_z = Z95 if planned else Z99
    return decisive >= FEWEST_DECISIVE_PAIRS and abs(lead) >= critical_z * math.sqrt(squares)


def _mean_and_variance(pairs: Sequence[float]) -> tuple[float, float]:
    """The mean and the variance of a pair's score per game."""
    total = sum(pairs)
    outcomes = list(zip(pairs, PAIR_SCORES, strict=True))
    mean = sum(count * score for count, score in outcomes) / total
    return mean, sum(count * (score - mean) ** 2 for count, score in outcomes) / total
