"""The sequential probability ratio test (SPRT), which stops a match once the result is clear.

It compares two hypotheses: H0, that the first bot leads by `elo0`, and H1, that it leads by `elo1`.
This is the generalised test, which uses no normal approximation. For each hypothesis it finds the
most likely distribution of a pair's five outcomes that has the mean score of that hypothesis. If
those are q0 and q1, and n holds the counts of the outcomes, the log-likelihood ratio is

    LLR = Σ nᵢ · ln(q1ᵢ / q0ᵢ)

Under the model `normalized`, the leads are in normalised Elo. A hypothesis then fixes how many
standard deviations the mean score is above ½, and not the mean itself.
"""

import math
from collections.abc import Sequence
from typing import Literal

from referee.base.text import pick, unknown
from referee.errors import InputError
from referee.stats.elo import (
    NELO_PER_DEVIATION,
    PAIR_SCORES,
    check_pairs,
    fill_empty_counts,
    score_from_elo,
)

Verdict = Literal["H0", "H1"]

WIDEST_ELO = 2000
BISECTIONS = 50
LOGISTIC, NORMALIZED = MODELS = ("logistic", "normalized")
UNITS = {LOGISTIC: "Elo", NORMALIZED: "nElo"}  # of each model's bounds
_MOST_REFITS = 100
_CLOSE_ENOUGH = 1e-10  # in a refit's mean and deviation


def read_model(text: str) -> str:
    """Return the one of `MODELS` that the text names, in either spelling."""
    if model := pick(str(text).lower().replace("ised", "ized"), MODELS):
        return model
    raise InputError(unknown("SPRT model", str(text), MODELS))


def llr(pairs: Sequence[int], elo0: float, elo1: float, model: str = LOGISTIC) -> float:
    """The log-likelihood ratio of "the first bot leads by `elo1`" to "it leads by `elo0`"."""
    check_pairs(pairs)
    _check_bounds(elo0, elo1)
    if not any(pairs):
        return 0.0
    counts = fill_empty_counts(pairs)
    return _dot(counts, _llr_per_outcome(counts, elo0, elo1, read_model(model)))


class Sprt:
    """A running test. Give `update` the counts after every pair, and stop at its first verdict.

    `alpha` is the chance of accepting H1 when H0 is true, and `beta` is that of the opposite
    mistake. They set the two bounds on the log-likelihood ratio:

        upper = ln((1 − β) / α)    at which H1 is accepted
        lower = ln(β / (1 − α))    at which H0 is accepted
    """

    def __init__(
        self,
        elo0: float,
        elo1: float,
        alpha: float = 0.05,
        beta: float = 0.05,
        model: str = LOGISTIC,
    ) -> None:
        _check_bounds(elo0, elo1)
        if elo0 >= elo1:
            raise InputError(
                f"an SPRT needs ELO0 below ELO1, such as 0,10; got {elo0:g},{elo1:g}",
            )
        for name, rate in (("alpha", alpha), ("beta", beta)):
            if not 0 < rate < 0.5:
                raise InputError(
                    f"{name} is an error rate above 0 and below 0.5, such as 0.05; got {rate:g}"
                )
        self.elo0, self.elo1, self.alpha, self.beta = elo0, elo1, alpha, beta
        self.model = read_model(model)
        self.lower = math.log(beta / (1 - alpha))
        self.upper = math.log((1 - beta) / alpha)
        self._pairs: Sequence[int] = (0, 0, 0, 0, 0)
        self._fit(fill_empty_counts(self._pairs))
        self._most_splits = self._splits_that_refute_both()

    @property
    def llr(self) -> float:
        """The exact log-likelihood ratio of the counts last given to `update`."""
        return llr(self._pairs, self.elo0, self.elo1, self.model)

    @property
    def only_splits(self) -> bool:
        """Whether the test ends because every pair was split 1–1, which refutes both hypotheses."""
        return self._pairs[2] >= self._most_splits and self._pairs[2] == sum(self._pairs)

    def update(self, pairs: Sequence[int]) -> Verdict | None:
        """Take the counts so far, and return the accepted hypothesis, or None to play on.

        The verdict is always that of the exact ratio, although most calls avoid computing it.
        """
        self._pairs = tuple(pairs)
        counts = fill_empty_counts(pairs)
        if self._is_surely_undecided(counts):
            return "H0" if self.only_splits else None
        self._fit(counts)
        exact = _dot(counts, self._llr_by_outcome)
        return "H1" if exact >= self.upper else "H0" if exact <= self.lower else None

    def _fit(self, counts: list[float]) -> None:
        """Fit both hypotheses to these counts, and keep what `_is_surely_undecided` needs."""
        total = sum(counts)
        self._llr_by_outcome = _llr_per_outcome(counts, self.elo0, self.elo1, self.model)
        self._inverse_shares = [total / count for count in counts]

    def _is_surely_undecided(self, counts: list[float]) -> bool:
        """Whether the last fit is enough to show that the ratio is still between the bounds.

        Fitting is slow, so the ratio is first approximated with the distributions of the last fit.
        A new fit would raise the log-likelihood of each hypothesis by between 0 and N · KL(p ‖ p′),
        where p and p′ are the outcomes' frequencies now and at the last fit. Pearson's χ² is an
        upper bound on that, and needs no logarithm. So the approximation is within χ² of the exact
        ratio.
        """
        a, b, c, d, e = counts  # no loops, for speed: this runs after every pair
        wa, wb, wc, wd, we = self._llr_by_outcome
        ia, ib, ic, id_, ie = self._inverse_shares
        total = a + b + c + d + e
        approximate_llr = a * wa + b * wb + c * wc + d * wd + e * we
        chi2 = (a * a * ia + b * b * ib + c * c * ic + d * d * id_ + e * e * ie) / total - total
        error = chi2 + 1e-6  # with an allowance for rounding
        return self.lower + error < approximate_llr < self.upper - error

    def _splits_that_refute_both(self) -> float:
        """How many pairs, all of them split, end a test with symmetric bounds such as -5,5.

        A split is equally unlikely under both hypotheses, so the ratio would stay at 0 for ever.
        The test therefore ends with H0 when a test of 0 Elo against `elo1` would. Other bounds need
        no such limit, and get infinity.
        """
        if not math.isclose(self.elo0, -self.elo1):
            return math.inf
        # The fit under H1 has only split pairs and double wins, in the mix that gives H1's lead.
        if self.model == NORMALIZED:
            chance_of_a_split = 1 / (1 + _deviations(self.elo1) ** 2)
        else:
            chance_of_a_split = 2 * (1 - score_from_elo(self.elo1))
        return self.lower / min(math.log(chance_of_a_split), -1e-12)


def _check_bounds(elo0: float, elo1: float) -> None:
    if not (abs(elo0) <= WIDEST_ELO and abs(elo1) <= WIDEST_ELO):
        raise InputError(
            f"SPRT bounds lie between -{WIDEST_ELO} and {WIDEST_ELO} Elo, such as 0,10; "
            f"got {elo0:g},{elo1:g}"
        )


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def _llr_per_outcome(counts: list[float], elo0: float, elo1: float, model: str) -> list[float]:
    """What one pair with each of the five outcomes adds to the ratio: ln(q1ᵢ / q0ᵢ)."""
    fit = _normalised_divisors if model == NORMALIZED else _divisors
    divisors = zip(fit(counts, elo0), fit(counts, elo1), strict=True)
    return [math.log(divisor0 / divisor1) for divisor0, divisor1 in divisors]


def _divisors(counts: list[float], elo: float) -> list[float]:
    """Find the most likely distribution of outcomes whose mean score is the one that `elo` gives.

    If pᵢ is an outcome's observed frequency, and gᵢ is its score less that mean, the distribution
    is

        qᵢ = pᵢ / (1 + x · gᵢ)    where x solves    Σ pᵢ · gᵢ / (1 + x · gᵢ) = 0

    The Lagrange multiplier x is found by bisection. The result is the five divisors, 1 + x · gᵢ.
    """
    score = score_from_elo(elo)
    return _divisors_for_gaps(counts, [outcome - score for outcome in PAIR_SCORES])


def _deviations(nelo: float) -> float:
    """How many standard deviations a pair's mean score is above ½, at this normalised Elo."""
    return math.sqrt(2) * nelo / NELO_PER_DEVIATION


def _normalised_divisors(counts: list[float], nelo: float) -> list[float]:
    """Do as `_divisors` does, for a distribution whose mean μ is ½ + t · σ.

    That condition is not linear, so it is replaced by its tangent at the last fit's μ and σ, until
    those stop changing. For an outcome with the score aᵢ, the tangent gives

        gᵢ = aᵢ − ½ − t · (σ + (aᵢ − μ)² / σ) / 2
    """
    t, total = _deviations(nelo), sum(counts)
    # The first guess has only double wins and double losses, and can meet any t.
    deviation = 0.5 / math.hypot(1, t)
    mean = 0.5 + t * deviation
    for _ in range(_MOST_REFITS):
        gaps = [a - 0.5 - t * (deviation + (a - mean) ** 2 / deviation) / 2 for a in PAIR_SCORES]
        divisors = _divisors_for_gaps(counts, gaps)
        shares = [count / total / divisor for count, divisor in zip(counts, divisors, strict=True)]
        before, mean = (mean, deviation), _dot(shares, PAIR_SCORES)
        deviation = math.sqrt(_dot(shares, [(a - mean) ** 2 for a in PAIR_SCORES]))
        if math.dist(before, (mean, deviation)) < _CLOSE_ENOUGH:
            break
    return divisors


def _divisors_for_gaps(counts: list[float], gaps: list[float]) -> list[float]:
    """Return the divisors of the most likely distribution under which the mean gap is 0."""
    terms = [(count * gap, gap) for count, gap in zip(counts, gaps, strict=True)]
    low, high = -1 / max(gaps), -1 / min(gaps)  # beyond these, some probability would be negative
    for _ in range(BISECTIONS):
        x = (low + high) / 2
        if sum([weighted_gap / (1 + x * gap) for weighted_gap, gap in terms]) > 0:
            low = x
        else:
            high = x
    return [1 + x * gap for gap in gaps]
