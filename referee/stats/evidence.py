"""The running totals of a match, from which its estimates and tests are computed.

`PairCounts` is for two bots that play each other. `FieldSums` is for two that never meet, and each
play the same deals against the same opponents, the field. Both take the first bot's point of view.

Both leave out repeats, which are sets that only replayed an earlier one. A repeat still counts in
the score, through `Totals`, but it narrows no interval and decides no test.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.stats import elo
from referee.stats.elo import (
    ELO_PER_LOGIT,
    PAIR_SCORES,
    Estimate,
    elo_from_score,
    score_from_elo,
    stronger,
    with_score_interval,
)
from referee.stats.intervals import Z95, estimate_share_from_counts, widen_by_shift
from referee.stats.sprt import LOGISTIC, Sprt, Verdict, llr

# The normal approximation is good once this many pairs differ from the commonest outcome.
_FEWEST_UNUSUAL_PAIRS = 30
# After this many decisive deals, the extra deal in `FieldSums._standard_error` has half its weight.
_EXTRA_DEAL_HALVES_AT = 10


class Totals(NamedTuple):
    """Each bot's mean points per set, summed over all of a match's sets, repeats included."""

    sets: int = 0
    first: float = 0.0
    second: float = 0.0

    @property
    def lead(self) -> float:
        """The first bot's total less the second's."""
        return round(self.first - self.second, 6)  # sums of thirds are inexact

    def plus(self, first: float, second: float) -> "Totals":
        """Return a copy with one more set, in which the bots had these mean points."""
        return Totals(self.sets + 1, self.first + first, self.second + second)

    def swapped(self) -> "Totals":
        """The same totals from the second bot's point of view."""
        return Totals(self.sets, self.second, self.first)


class PairCounts(NamedTuple):
    """The results of two bots that play each other, as the counts of a pair's five outcomes."""

    pairs: tuple[int, ...] = (0, 0, 0, 0, 0)
    totals: Totals | None = None  # only if some pairs were repeats

    @property
    def unit(self) -> str:
        """What messages call one set."""
        return "pair"

    @property
    def sets(self) -> int:
        """The number of pairs, without repeats."""
        return sum(self.pairs)

    @property
    def level(self) -> int:
        """The number of pairs in which neither bot did better."""
        return self.pairs[2]

    @property
    def lead(self) -> float:
        """The first bot's points less the second's, without repeats."""
        return sum(count * (half_points - 2) for half_points, count in enumerate(self.pairs))

    def plus(self, first: float, second: float) -> "PairCounts":
        """Return a copy with one more pair, in which the bots had these mean points."""
        pairs = list(self.pairs)
        pairs[int(4 * first)] += 1
        return type(self)(tuple(pairs))

    def swapped(self) -> "PairCounts":
        """The same results from the second bot's point of view."""
        return type(self)(self.pairs[::-1], self.totals and self.totals.swapped())

    def estimate(self) -> Estimate:
        """Estimate the first bot's score and its lead in Elo, with their 95% intervals."""
        return self._with_repeats(_widen_short_match(elo.estimate(self.pairs), self.pairs))

    def bounded_estimate(self) -> Estimate:
        """Do as `estimate` does, but also give `los` and a bound when every pair ended alike."""
        return self._with_repeats(_widen_short_match(elo.bounded_estimate(self.pairs), self.pairs))

    def _with_repeats(self, found: Estimate) -> Estimate:
        """Count the repeats in the score, and widen the interval by as far as they move it."""
        if self.totals is None or found.score is None:
            return found
        score = self.totals.first / self.totals.sets
        moved = replace(found, score=score, elo=elo_from_score(score))
        if found.score_low is None or found.score_high is None:
            return moved
        low, high = widen_by_shift(found.score_low, found.score_high, score - found.score)
        return elo.with_score_interval(moved, max(low, 0.0), min(high, 1.0))

    def is_clear(self, planned: bool) -> bool:
        """Whether the lead is significant. `planned` means that the match had a fixed length."""
        return elo.stronger(self.pairs, planned) is not None

    def normalised_elo(self) -> tuple[float, float] | None:
        """The first bot's lead in normalised Elo and its 95% margin, unless all pairs are alike."""
        return elo.normalised_elo(self.pairs, self.totals and self.totals.first / self.totals.sets)

    def llr(self, elo0: float, elo1: float, model: str = LOGISTIC) -> float:
        """The log-likelihood ratio of a lead of `elo1` to a lead of `elo0`."""
        return llr(self.pairs, elo0, elo1, model)

    def decide(self, test: Sprt) -> Verdict | None:
        """Return the hypothesis that the SPRT accepts on these results, or None to play on."""
        return test.update(self.pairs)

    def refutes_both(self, test: Sprt) -> bool:
        """Whether the SPRT ends because every pair was level, which refutes both hypotheses."""
        return test.only_splits


class FieldSums(NamedTuple):
    """The results of two bots against the same field, as sums over the deals.

    If x and y are the bots' mean points on one deal, then `first` is Σx, `second` is Σy,
    `first_squares` is Σx², `second_squares` is Σy² and `products` is Σxy. `sets` counts the deals,
    and `level` those on which x = y. `totals` is there only if some sets were repeats.
    """

    sets: int = 0
    level: int = 0
    first: float = 0.0
    second: float = 0.0
    first_squares: float = 0.0
    second_squares: float = 0.0
    products: float = 0.0
    totals: Totals | None = None

    @property
    def unit(self) -> str:
        """What messages call one set."""
        return "deal"

    @property
    def lead(self) -> float:
        """The first bot's total less the second's, without repeats."""
        return round(self.first - self.second, 6)  # sums of thirds are inexact

    def plus(self, first: float, second: float) -> "FieldSums":
        """Return a copy with one more deal, on which the bots had these mean points."""
        return FieldSums(
            self.sets + 1,
            self.level + (abs(first - second) < 1e-9),
            self.first + first,
            self.second + second,
            self.first_squares + first * first,
            self.second_squares + second * second,
            self.products + first * second,
        )

    def swapped(self) -> "FieldSums":
        """The same results from the second bot's point of view."""
        return self._replace(
            first=self.second,
            second=self.first,
            first_squares=self.second_squares,
            second_squares=self.first_squares,
            totals=self.totals and self.totals.swapped(),
        )

    def estimate(self) -> Estimate:
        """Estimate the first bot's lead in Elo over the second, with its 95% interval.

        The lead is the difference between their leads over the field, and `score` is the first
        bot's mean points. The standard error comes from the delta method: each bot's mean m is
        weighted by the slope of the Elo curve there, which is `ELO_PER_LOGIT / (m · (1 − m))`. If
        either bot took every point or none, the lead is not finite, and only `score` is given.
        """
        if not self.sets:
            return Estimate()
        played = self.totals or self
        score = played.first / played.sets
        lead = _elo_between(score, played.second / played.sets)
        means = self.first / self.sets, self.second / self.sets
        if (centre := _elo_between(*means)) is None or lead is None:
            return Estimate(score=score)
        error = self._standard_error(*(ELO_PER_LOGIT / (mean * (1 - mean)) for mean in means))
        half_width = Z95 * error
        low, high = widen_by_shift(centre - half_width, centre + half_width, lead - centre)
        furthest = half_width + abs(lead - centre)
        return Estimate(
            score, lead, furthest, _normal_cdf(centre / error), elo_low=low, elo_high=high
        )

    def bounded_estimate(self) -> Estimate:
        """Do as `estimate` does, but when the lead in Elo is not finite, get `los` from points."""
        found = self.estimate()
        if found.score is None or found.los is not None:
            return found
        return Estimate(
            score=found.score, los=_normal_cdf(self.lead / self.sets / self._standard_error(1, 1))
        )

    def is_clear(self, planned: bool) -> bool:
        """Whether the lead is significant. `planned` means that the match had a fixed length."""
        squares = self.first_squares + self.second_squares - 2 * self.products
        return elo.is_significant(self.lead, squares, self.sets - self.level, planned)

    def normalised_elo(self) -> None:
        """Nothing, since normalised Elo is defined for two bots that meet."""

    def llr(self, elo0: float, elo1: float, model: str = LOGISTIC) -> float:
        """The log-likelihood ratio of a lead of `elo1` to a lead of `elo0`, in logistic Elo only.

        The mean difference in points, g, is taken to be normal with the standard error s. If the
        two hypotheses predict the differences g0 and g1:

            LLR = ((g − g0)² − (g − g1)²) / (2 · s²)
        """
        if not self.sets:
            return 0.0
        gap, gap0, gap1 = self.lead / self.sets, self._score_gap_at(elo0), self._score_gap_at(elo1)
        return ((gap - gap0) ** 2 - (gap - gap1) ** 2) / (2 * self._standard_error(1, 1) ** 2)

    def decide(self, test: Sprt) -> Verdict | None:
        """Return the hypothesis that the SPRT accepts on these results, or None to play on."""
        ratio = self.llr(test.elo0, test.elo1)
        if ratio >= test.upper:
            return "H1"
        return "H0" if ratio <= test.lower or self.refutes_both(test) else None

    def refutes_both(self, test: Sprt) -> bool:
        """Whether the SPRT ends because every deal was level, which refutes both hypotheses.

        Under symmetric bounds such as -5,5, level deals would keep the ratio at 0 for ever. So the
        test ends when one of 0 Elo against `elo1` would.
        """
        is_symmetric = math.isclose(test.elo0, -test.elo1)
        return self.level == self.sets and is_symmetric and self.llr(0, test.elo1) <= test.lower

    @property
    def is_one_sided(self) -> bool:
        """Whether both bots took every point, or both none, so the field cannot separate them."""
        return self.first == self.second and self.first in (0, self.sets)

    def _score_gap_at(self, lead: float) -> float:
        """The difference g in mean points that a lead in Elo predicts.

        It depends on how strong the field is, which is judged by the two bots' joint mean m. With
        odds = 10^(lead / 400), g is the root of

            (m + g/2) · (1 − m + g/2) = odds · (m − g/2) · (1 − m − g/2)
        """
        mean = (self.first + self.second + 1) / (2 * self.sets + 2)
        edge = 2 * score_from_elo(lead) - 1
        spread = 4 * mean * (1 - mean)
        return edge * spread / (1 + math.sqrt(1 - edge * edge * spread))

    def _standard_error(self, weight1: float, weight2: float) -> float:
        """The standard error of the mean of d = weight1 · x − weight2 · y, over the N deals.

            standard error = √(Σ(d − mean of d)² + k · weight1 · weight2) / N

        A few deals tend to understate the variance. So the last term adds an imaginary deal on
        which one bot took every point and the other none. Its weight fades: k = 10 / (10 + the
        decisive deals).
        """
        total = weight1 * self.first - weight2 * self.second
        squares = weight1**2 * self.first_squares + weight2**2 * self.second_squares
        squares -= 2 * weight1 * weight2 * self.products + total**2 / self.sets
        extra_deal = _EXTRA_DEAL_HALVES_AT / (_EXTRA_DEAL_HALVES_AT + self.sets - self.level)
        return math.sqrt(max(squares, 0) + extra_deal * weight1 * weight2) / self.sets


# The two classes have the same methods, so most callers need not know which they hold.
SetEvidence = PairCounts | FieldSums


def _elo_between(score: float, other: float) -> float | None:
    """One bot's lead in Elo over another, given each one's mean points against the same field."""
    first, second = elo_from_score(score), elo_from_score(other)
    if first is None or second is None:
        return None
    return 0.0 if math.isclose(score, other, abs_tol=1e-12) else first - second


def _normal_cdf(z: float) -> float:
    """Φ(z): the probability that a standard normal variable is below z."""
    return math.erfc(-z / math.sqrt(2)) / 2


def _widen_short_match(found: Estimate, pairs: Sequence[int]) -> Estimate:
    """Give an estimate Agresti and Coull's interval, if the normal one cannot be trusted yet.

    That is so while the pairs are too few, or too alike, to measure their own variance. If all are
    alike, the estimate is left as it is.
    """
    if not 0 < sum(pairs) - max(pairs) < _FEWEST_UNUSUAL_PAIRS:
        return found
    _, low, high, _ = estimate_share_from_counts(dict(zip(PAIR_SCORES, pairs, strict=True)))
    # The interval must not contradict the verdict that one bot is the stronger.
    if (leader := stronger(pairs)) is not None:
        low, high = (max(low, 0.5), high) if leader == 0 else (low, min(high, 0.5))
    return with_score_interval(found, low, high)
