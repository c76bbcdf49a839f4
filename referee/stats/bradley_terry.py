"""The numerical side of ratings: a sparse Newton fit, and the same fit on resampled deals.

Strengths are in natural-log odds. The prior is games against an anchor of strength 0, which also
ties together groups of bots that never met.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from referee.stats.elo import ELO_PER_LOGIT

Vector = NDArray[np.float64]
MOST_NEWTON_STEPS = 100
LONGEST_STEP = 4.0
# Resamples are cut back as the field grows, so that their cost stays bounded.
MOST_RESAMPLES, FEWEST_RESAMPLES, RESAMPLED_ROWS_BUDGET = 300, 40, 3_000_000


class Field:
    """Results among bots numbered from 0. Each argument but `prior` has one item per sample."""

    def __init__(
        self,
        bot: list[int],
        other: list[int],
        deal: list[int],
        points: list[float],
        games: list[float],
        shape: list[float],
        prior: float,
    ) -> None:
        self.size = max(*bot, *other) + 1
        self.deal = np.array(deal)
        self.shape = np.ones(max(deal) + 1)  # by deal
        self.shape[self.deal] = shape
        self.points, self.games = np.array(points, float), np.array(games, float)
        self.prior = prior
        pairings, self.pairing = np.unique(
            np.array(bot) * self.size + np.array(other), return_inverse=True
        )
        # Each bot's pairing with the anchor follows the real ones. The anchor is bot `size`.
        self.first = np.concatenate([pairings // self.size, np.arange(self.size)])
        self.second = np.concatenate([pairings % self.size, np.full(self.size, self.size)])
        half = np.full(self.size, prior / 2)
        won, played = self._totals(np.ones(len(deal)), half, half)
        self.strength = self._fit(won, played, np.zeros(self.size), tolerance=1e-6)

    def elo(self) -> list[float]:
        return [float(elo) for elo in _as_elo(self.strength)]

    def intervals(self, seed: int) -> list[tuple[float, float]]:
        """95% intervals by the Bayesian bootstrap: every deal gets a random weight.

        Unlike drawing with replacement it never loses the one deal that links two groups. The
        prior's half win and half loss are reweighted too, so an unbeaten bot's interval is as wide
        as its rating is uncertain.
        """
        random = np.random.default_rng(seed)
        count = min(max(RESAMPLED_ROWS_BUDGET // len(self.deal), FEWEST_RESAMPLES), MOST_RESAMPLES)
        fits = []
        for _ in range(count):
            weights = (random.standard_gamma(self.shape) / self.shape)[self.deal]
            prior_won, prior_lost = self.prior / 100 + random.gamma(
                self.prior / 2, size=(2, self.size)
            )
            won, played = self._totals(weights, prior_won, prior_lost)
            fits.append(_as_elo(self._fit(won, played, self.strength, tolerance=0.02)))
        # This way of placing percentiles keeps the coverage right when resamples are few.
        low, high = np.percentile(fits, [2.5, 97.5], axis=0, method="weibull")
        return list(zip(low.tolist(), high.tolist(), strict=True))

    def _totals(
        self, weights: Vector, prior_won: Vector, prior_lost: Vector
    ) -> tuple[Vector, Vector]:
        """Points won by the first bot, and games played, in each pairing."""
        won = np.bincount(self.pairing, weights * self.points)
        played = np.bincount(self.pairing, weights * self.games)
        return np.concatenate([won, prior_won]), np.concatenate([played, prior_won + prior_lost])

    def _leads(self, per_bot: Vector) -> Vector:
        """The first bot's value less the second's, in each pairing."""
        anchored = np.append(per_bot, 0.0)
        return np.asarray(anchored[self.first] - anchored[self.second], float)

    def _per_bot(self, per_pairing: Vector, second_sign: int = -1) -> Vector:
        as_first = np.bincount(self.first, per_pairing)
        as_second = np.bincount(self.second, per_pairing)[:-1]
        return np.asarray(as_first + second_sign * as_second, float)

    def _fit(self, won: Vector, played: Vector, strength: Vector, tolerance: float) -> Vector:
        def loss(strength: Vector) -> float:
            lead = self._leads(strength)
            misses = won * np.logaddexp(0, -lead) + (played - won) * np.logaddexp(0, lead)
            return float(misses.sum())

        current = loss(strength)
        for _ in range(MOST_NEWTON_STEPS):
            step = self._newton_step(won, played, strength)
            longest = float(np.abs(step).max())
            if longest < tolerance:
                return strength + step
            step *= min(1.0, LONGEST_STEP / longest)
            while (tried := loss(strength + step)) >= current:
                step /= 2
                if np.abs(step).max() < tolerance:
                    return strength
            strength, current = strength + step, tried
        return strength

    def _newton_step(self, won: Vector, played: Vector, strength: Vector) -> Vector:
        expected = (1 + np.tanh(self._leads(strength) / 2)) / 2
        curvature = played * (expected * (1 - expected) + 1e-15)
        return _conjugate_gradients(
            times=lambda direction: self._per_bot(curvature * self._leads(direction)),
            diagonal=self._per_bot(curvature, second_sign=1),
            target=self._per_bot(won - played * expected),
        )


def _conjugate_gradients(
    times: Callable[[Vector], Vector], diagonal: Vector, target: Vector
) -> Vector:
    """Roughly solve `times(x) == target`, without ever forming the matrix."""
    solution, residual = np.zeros(len(target)), target
    direction = residual / diagonal
    size = float((residual * direction).sum())
    small_enough = size * 1e-4
    for _ in range(2 * len(target) + 10):
        image = times(direction)
        bend = float((direction * image).sum())
        if size <= small_enough or bend <= 0:
            break
        solution = solution + size / bend * direction
        residual = residual - size / bend * image
        scaled = residual / diagonal
        size, previous = float((residual * scaled).sum()), size
        direction = scaled + size / previous * direction
    return solution


def _as_elo(strength: Vector) -> Vector:
    return np.asarray((strength - strength.mean()) * ELO_PER_LOGIT, float)
