"""What a match's deals show of two bots, whether they met or each faced the same field."""

import math
from dataclasses import replace
from typing import NamedTuple

from referee.stats import elo
from referee.stats.elo import ELO_PER_LOGIT, Estimate, elo_from_score, score_from_elo
from referee.stats.intervals import Z95, widen_by_shift
from referee.stats.sprt import Sprt, Verdict, llr

# The doubt that is added to few decisive deals has halved by this many.
_DOUBT_HALVES_AT = 10


class Totals(NamedTuple):
    """The sums of each bot's mean points over all of a match's sets, repeats included."""

    sets: int = 0
    first: float = 0.0
    second: float = 0.0

    @property
    def lead(self) -> float:
        """Above 0 if the first bot is ahead."""
        return round(self.first - self.second, 6)  # sums of thirds are inexact

    def plus(self, first: float, second: float) -> "Totals":
        """With one more set, in which the bots had these mean points."""
        return Totals(self.sets + 1, self.first + first, self.second + second)

    def swapped(self) -> "Totals":
        """From the second bot's side."""
        return Totals(self.sets, self.second, self.first)


class PairCounts(NamedTuple):
    """Two bots that meet."""

    pairs: tuple[int, ...] = (0, 0, 0, 0, 0)
    totals: Totals | None = None  # if there are repeats, which move the score but prove nothing

    @property
    def unit(self) -> str:
        return "pair"

    @property
    def sets(self) -> int:
        return sum(self.pairs)

    @property
    def level(self) -> int:
        """The sets in which neither bot did better."""
        return self.pairs[2]

    @property
    def lead(self) -> float:
        """Above 0 if the first bot is ahead, without repeats."""
        return sum(count * (half_points - 2) for half_points, count in enumerate(self.pairs))

    def plus(self, first: float, second: float) -> "PairCounts":
        """With one more set, in which the bots had these mean points."""
        pairs = list(self.pairs)
        pairs[int(4 * first)] += 1
        return type(self)(tuple(pairs))

    def swapped(self) -> "PairCounts":
        return type(self)(self.pairs[::-1], self.totals and self.totals.swapped())

    def estimate(self) -> Estimate:
        return self._with_repeats(widened(elo.estimate(self.pairs), self.pairs))

    def bounded_estimate(self) -> Estimate:
        """`estimate`, with what sets that all ended alike still show."""
        return self._with_repeats(widened(elo.bounded_estimate(self.pairs), self.pairs))

    def _with_repeats(self, found: Estimate) -> Estimate:
        if self.totals is None or found.score is None:
            return found
        score = self.totals.first / self.totals.sets
        moved = replace(found, score=score, elo=elo_from_score(score))
        if found.score_low is None or found.score_high is None:
            return moved
        low, high = widen_by_shift(found.score_low, found.score_high, score - found.score)
        return elo.with_score_interval(moved, max(low, 0.0), min(high, 1.0))

    def is_clear(self, planned: bool) -> bool:
        """Whether the lead is more than luck."""
        return elo.stronger(self.pairs, planned) is not None

    def llr(self, elo0: float, elo1: float) -> float:
        return llr(self.pairs, elo0, elo1)

    def decide(self, test: Sprt) -> Verdict | None:
        return test.update(self.pairs)

    def refutes_both(self, test: Sprt) -> bool:
        """Whether the test ends because every set was level, with neither bound the likelier."""
        return test.only_splits


class FieldSums(NamedTuple):
    """Two bots that never meet: sums over deals of each one's mean points against the field."""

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
        return "deal"

    @property
    def lead(self) -> float:
        return round(self.first - self.second, 6)  # sums of thirds are inexact

    def plus(self, first: float, second: float) -> "FieldSums":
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
        return self._replace(
            first=self.second,
            second=self.first,
            first_squares=self.second_squares,
            second_squares=self.first_squares,
            totals=self.totals and self.totals.swapped(),
        )

    def estimate(self) -> Estimate:
        if not self.sets:
            return Estimate()
        played = self.totals or self
        score = played.first / played.sets
        lead = _elo_between(score, played.second / played.sets)
        means = self.first / self.sets, self.second / self.sets
        if (centre := _elo_between(*means)) is None or lead is None:
            return Estimate(score=score)
        # The delta method: each mean is weighed by the slope of the Elo curve there.
        error = self._error(*(ELO_PER_LOGIT / (mean * (1 - mean)) for mean in means))
        reach = Z95 * error
        low, high = widen_by_shift(centre - reach, centre + reach, lead - centre)
        furthest = reach + abs(lead - centre)
        return Estimate(score, lead, furthest, _normal(centre / error), elo_low=low, elo_high=high)

    def bounded_estimate(self) -> Estimate:
        found = self.estimate()
        if found.score is None or found.los is not None:
            return found
        return Estimate(score=found.score, los=_normal(self.lead / self.sets / self._error(1, 1)))

    def is_clear(self, planned: bool) -> bool:
        squares = self.first_squares + self.second_squares - 2 * self.products
        return elo.is_significant(self.lead, squares, self.sets - self.level, planned)

    def llr(self, elo0: float, elo1: float) -> float:
        if not self.sets:
            return 0.0
        gap, gap0, gap1 = self.lead / self.sets, self._gap_at(elo0), self._gap_at(elo1)
        return ((gap - gap0) ** 2 - (gap - gap1) ** 2) / (2 * self._error(1, 1) ** 2)

    def decide(self, test: Sprt) -> Verdict | None:
        ratio = self.llr(test.elo0, test.elo1)
        if ratio >= test.upper:
            return "H1"
        return "H0" if ratio <= test.lower or self.refutes_both(test) else None

    def refutes_both(self, test: Sprt) -> bool:
        is_symmetric = math.isclose(test.elo0, -test.elo1)
        return self.level == self.sets and is_symmetric and self.llr(0, test.elo1) <= test.lower

    @property
    def is_one_sided(self) -> bool:
        """Whether both bots have taken every point, or none, so that the field tells nothing."""
        return self.first == self.second and self.first in (0, self.sets)

    def _gap_at(self, lead: float) -> float:
        """The difference in mean points that this lead in Elo makes, at the bots' joint mean."""
        mean = (self.first + self.second + 1) / (2 * self.sets + 2)
        # The root of (mean + g/2)(1 − mean + g/2) = odds · (mean − g/2)(1 − mean − g/2).
        edge = 2 * score_from_elo(lead) - 1
        spread = 4 * mean * (1 - mean)
        return edge * spread / (1 + math.sqrt(1 - edge * edge * spread))

    def _error(self, first: float, second: float) -> float:
        """The standard error of a difference between the two means, with these weights."""
        total = first * self.first - second * self.second
        squares = first**2 * self.first_squares + second**2 * self.second_squares
        squares -= 2 * first * second * self.products + total**2 / self.sets
        # A few deals understate their own spread, so one that a bot swept is added, and fades.
        doubt = _DOUBT_HALVES_AT / (_DOUBT_HALVES_AT + self.sets - self.level)
        return math.sqrt(max(squares, 0) + doubt * first * second) / self.sets


# Both are from the first bot's side, and `FieldSums` answers all that `PairCounts` does.
SetEvidence = PairCounts | FieldSums


def _elo_between(score: float, other: float) -> float | None:
    """The lead of one bot over another, given each one's mean points against the same field."""
    first, second = elo_from_score(score), elo_from_score(other)
    if first is None or second is None:
        return None
    return 0.0 if math.isclose(score, other, abs_tol=1e-12) else first - second


def _normal(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2
