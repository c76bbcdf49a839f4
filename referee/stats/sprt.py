"""The generalised sequential probability ratio test, on logistic Elo."""

import math
from collections.abc import Sequence
from typing import Literal

from referee.errors import InputError
from referee.stats.elo import PAIR_SCORES, check_pairs, fill_empty_counts, score_from_elo

Verdict = Literal["H0", "H1"]

WIDEST_ELO = 2000
BISECTIONS = 50


def llr(pairs: Sequence[int], elo0: float, elo1: float) -> float:
    """The log-likelihood ratio of "the first bot leads by elo1" over "it leads by elo0"."""
    check_pairs(pairs)
    _check_elo(elo0, elo1)
    if not any(pairs):
        return 0.0
    counts = fill_empty_counts(pairs)
    return _dot(counts, _evidence_per_pair(counts, elo0, elo1))


class Sprt:
    """A running test. Give `update` the counts after every pair, and stop at its first verdict."""

    def __init__(self, elo0: float, elo1: float, alpha: float = 0.05, beta: float = 0.05) -> None:
        _check_elo(elo0, elo1)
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
        self.lower = math.log(beta / (1 - alpha))
        self.upper = math.log((1 - beta) / alpha)
        self._pairs: Sequence[int] = (0, 0, 0, 0, 0)
        self._fit(fill_empty_counts(self._pairs))
        self._most_splits = self._splits_that_refute_both()

    @property
    def llr(self) -> float:
        """The exact log-likelihood ratio of the counts last given to `update`."""
        return llr(self._pairs, self.elo0, self.elo1)

    @property
    def only_splits(self) -> bool:
        """Whether it ends because every pair was split, with neither hypothesis the likelier."""
        return self._pairs[2] >= self._most_splits and self._pairs[2] == sum(self._pairs)

    def update(self, pairs: Sequence[int]) -> Verdict | None:
        """The verdict on these counts, just as the exact ratio gives it."""
        self._pairs = tuple(pairs)
        counts = fill_empty_counts(pairs)
        if self._surely_undecided(counts):
            return "H0" if self.only_splits else None
        self._fit(counts)
        exact = _dot(counts, self._evidence)
        return "H1" if exact >= self.upper else "H0" if exact <= self.lower else None

    def _fit(self, counts: list[float]) -> None:
        total = sum(counts)
        self._evidence = _evidence_per_pair(counts, self.elo0, self.elo1)
        self._inverse_shares = [total / count for count in counts]

    def _surely_undecided(self, counts: list[float]) -> bool:
        """Reuse the last fit while its error cannot reach a bound.

        Refitting raises either hypothesis's log-likelihood by between 0 and N·KL(shares now,
        shares at the fit), and χ² is an upper bound on that which needs no logarithm.
        """
        a, b, c, d, e = counts  # spelled out: this runs after every pair
        wa, wb, wc, wd, we = self._evidence
        ia, ib, ic, id_, ie = self._inverse_shares
        total = a + b + c + d + e
        guess = a * wa + b * wb + c * wc + d * wd + e * we
        chi2 = (a * a * ia + b * b * ib + c * c * ic + d * d * id_ + e * e * ie) / total - total
        error = chi2 + 1e-6  # for rounding
        return self.lower + error < guess < self.upper - error

    def _splits_that_refute_both(self) -> float:
        """When to give up on bots that split every pair, under bounds such as -5,5.

        Each split is then equally unlikely under both hypotheses, so the ratio stays at 0 for
        ever. The test ends with H0 once H1 is as discredited as a test against 0 Elo requires.
        """
        if not math.isclose(self.elo0, -self.elo1):
            return math.inf
        # The likeliest way to average `score` is splits, with just enough double wins.
        chance_of_a_split = 2 * (1 - score_from_elo(self.elo1))
        return self.lower / min(math.log(chance_of_a_split), -1e-12)


def _check_elo(elo0: float, elo1: float) -> None:
    if not (abs(elo0) <= WIDEST_ELO and abs(elo1) <= WIDEST_ELO):
        raise InputError(
            f"SPRT bounds lie between -{WIDEST_ELO} and {WIDEST_ELO} Elo, such as 0,10; "
            f"got {elo0:g},{elo1:g}"
        )


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def _evidence_per_pair(counts: list[float], elo0: float, elo1: float) -> list[float]:
    """ln(q1/q0) for each outcome, q being the likeliest distribution under a hypothesis."""
    tilts = zip(_tilt(counts, elo0), _tilt(counts, elo1), strict=True)
    return [math.log(tilt0 / tilt1) for tilt0, tilt1 in tilts]


def _tilt(counts: list[float], elo: float) -> list[float]:
    """What to divide each observed share by, so that the mean score is the one `elo` predicts."""
    score = score_from_elo(elo)
    gaps = [outcome - score for outcome in PAIR_SCORES]
    terms = [(count * gap, gap) for count, gap in zip(counts, gaps, strict=True)]
    low, high = -1 / gaps[-1], -1 / gaps[0]  # past these a share would turn negative
    for _ in range(BISECTIONS):
        x = (low + high) / 2
        if sum([pull / (1 + x * gap) for pull, gap in terms]) > 0:
            low = x
        else:
            high = x
    return [1 + x * gap for gap in gaps]
