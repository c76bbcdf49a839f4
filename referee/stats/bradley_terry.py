"""Fits the Bradley–Terry model, which gives each bot a strength that explains its results.

Strengths are in natural-log odds. A bot of strength a is expected to score, against one of b,

    p = 1 / (1 + e^−(a − b))

The prior is some drawn games for each bot against an imaginary opponent of strength 0. It keeps an
unbeaten bot's strength finite, and puts groups of bots that never met on one scale.

The fit never builds a matrix of all bots against all bots, so it copes with thousands of them.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.stats.elo import ELO_PER_LOGIT

Vector = NDArray[np.float64]
Rows = NDArray[np.float64]  # a row for each of several problems that are solved together
MOST_NEWTON_STEPS = 100
LONGEST_STEP = 4.0  # the most that one Newton step may change a strength
# How many numbers callers should put in one `Rows`. More would not fit the processor's cache.
NUMBERS_AT_ONCE = 30_000


class BradleyTerry:
    """The model, fitted to some results. Bots are numbered from 0.

    Each argument but `prior` has an item for each sample: `bot` took `points` in `games` against
    `other`. `prior` is the number of drawn games that each bot is credited with.

    Samples with the same `bot` and `other` make up one pairing. The attributes are indexed as
    follows.

    - By sample: `points`, `games`, and `pairing`, which is the index of its pairing.
    - By pairing: its bots `first` and `second`, and the games `played`.
    - By bot: the fitted `strength`. There are `size` bots.
    """

    def __init__(
        self,
        bot: Sequence[int],
        other: Sequence[int],
        points: Sequence[float],
        games: Sequence[float],
        prior: float,
    ) -> None:
        self.size = max(*bot, *other) + 1
        self.points, self.games = np.array(points, float), np.array(games, float)
        self.prior = prior
        pairings, self.pairing = np.unique(
            np.array(bot) * self.size + np.array(other), return_inverse=True
        )
        # The prior's opponent has the number `size`, and its pairings follow the real ones.
        self.first = np.concatenate([pairings // self.size, np.arange(self.size)])
        self.second = np.concatenate([pairings % self.size, np.full(self.size, self.size)])
        half = np.full(self.size, prior / 2)
        won, self.played = self.totals(np.ones(len(bot)), half, half)
        solver = NewtonSolver(self, won[None], self.played[None])
        self.strength = solver.solve(np.zeros((1, self.size)), tolerance=1e-6)[0]

    def elo(self) -> list[float]:
        """Each bot's rating in Elo, with a mean of 0."""
        return [float(elo) for elo in strengths_to_elo(self.strength)]

    def expected(self) -> Vector:
        """The first bot's expected score per game in each pairing."""
        with_prior = np.append(self.strength, 0)
        return win_chance(with_prior[self.first] - with_prior[self.second])

    def elo_shifts(self, extra: Rows) -> Rows:
        """How far each rating would move, to first order, if first bots had `extra` points.

        Each row of `extra` has a number for each pairing, and gives a row with a shift for each
        bot.
        """
        solver = NewtonSolver(self, extra, self.played[None])
        return strengths_to_elo(solver.linear_response(self.expected()[None], extra))

    def totals(
        self, weights: Vector, prior_won: Vector, prior_lost: Vector
    ) -> tuple[Vector, Vector]:
        """The first bot's points, and the games played, in each pairing.

        Each sample counts by its weight. `prior_won` and `prior_lost` are each bot's results in the
        prior.
        """
        won = np.bincount(self.pairing, weights * self.points)
        played = np.bincount(self.pairing, weights * self.games)
        return np.concatenate([won, prior_won]), np.concatenate([played, prior_won + prior_lost])


class NewtonSolver:
    """Finds the maximum-likelihood strengths for a model's pairings, by Newton's method.

    Each row of `won` and `played` is a separate problem, with the first bot's points and the number
    of games in each pairing. Solving many rows together is much quicker than solving them one by
    one.
    """

    def __init__(self, model: BradleyTerry, won: Rows, played: Rows) -> None:
        self._won, self._played = won, played
        self._shape_with_prior = (len(won), model.size + 1)
        # Each pairing's two bots, as indices into the flattened rows.
        starts = (model.size + 1) * np.arange(len(won))[:, None]
        self._first, self._second = starts + model.first, starts + model.second

    def solve(self, strength: Rows, tolerance: float) -> Rows:
        """Improve the guesses in `strength` until no step is as long as `tolerance`.

        A step is first cut to `LONGEST_STEP`, and then halved until it lowers the loss.
        """
        current, moving = self._loss(strength), np.ones((len(strength), 1), bool)
        for _ in range(MOST_NEWTON_STEPS):
            step = self._newton_step(strength) * moving
            longest = _largest_by_row(step)
            strength = strength + step * (longest < tolerance)
            moving &= longest >= tolerance
            if not moving.any():
                break
            step *= moving * LONGEST_STEP / np.maximum(longest, LONGEST_STEP)
            while (worse := moving & ((tried := self._loss(strength + step)) >= current)).any():
                step /= 1 + worse
                moving &= ~worse | (_largest_by_row(step) >= tolerance)
                step *= moving
            strength, current = strength + step, tried
        return strength

    def _loss(self, strength: Rows) -> Rows:
        """The negative log-likelihood of each row: −Σ (won · ln p + lost · ln(1 − p))."""
        lead, lost = self._leads(strength), self._played - self._won
        return _row_sums(self._won * np.logaddexp(0, -lead) + lost * np.logaddexp(0, lead))

    def linear_response(self, expected: Rows, extra: Rows) -> Rows:
        """The change in strengths that accounts, to first order, for `extra` points by pairing.

        It solves H · change = each bot's extra points. H is the Hessian of the loss, to which each
        pairing contributes games · p · (1 − p), where p is its `expected` score.
        """
        curvature = self._played * (expected * (1 - expected) + 1e-15)
        curvature = np.broadcast_to(curvature, extra.shape)
        return _conjugate_gradients(
            multiply=lambda direction: self._per_bot(curvature * self._leads(direction)),
            diagonal=self._per_bot(curvature, second_sign=1),
            target=self._per_bot(extra),
        )

    def _newton_step(self, strength: Rows) -> Rows:
        """The change in strengths that accounts for the points won beyond those expected."""
        expected = win_chance(self._leads(strength))
        return self.linear_response(expected, self._won - self._played * expected)

    def _leads(self, per_bot: Rows) -> Rows:
        """The first bot's value less the second's, in each pairing."""
        with_prior = np.zeros(self._shape_with_prior)
        with_prior[:, :-1] = per_bot
        return np.asarray(with_prior.take(self._first) - with_prior.take(self._second), float)

    def _per_bot(self, per_pairing: Rows, second_sign: int = -1) -> Rows:
        """Sum the values of each bot's pairings, times `second_sign` where it is second."""
        as_second = np.bincount(self._second.ravel(), per_pairing.ravel())
        as_first = np.bincount(self._first.ravel(), per_pairing.ravel(), len(as_second))
        both = np.asarray(as_first + second_sign * as_second, float)
        return both.reshape(self._shape_with_prior)[:, :-1]


def win_chance(lead: Vector) -> Vector:
    """The expected score at a lead in natural-log odds: 1 / (1 + e^−lead)."""
    return np.asarray((1 + np.tanh(lead / 2)) / 2, float)


def _conjugate_gradients(multiply: Callable[[Rows], Rows], diagonal: Rows, target: Rows) -> Rows:
    """Solve `multiply(x) == target` in each row, by preconditioned conjugate gradients.

    `multiply` applies a symmetric matrix, whose `diagonal` is the preconditioner. A row stops once
    its residual has shrunk to 1% of what it was, which is close enough for a Newton step.
    """
    solution, residual = np.zeros(target.shape), target
    direction = residual / diagonal
    size = _row_sums(residual * direction)
    small_enough, active = size * 1e-4, np.ones(size.shape, bool)
    for _ in range(2 * target.shape[1] + 10):
        image = multiply(direction)
        curvature = _row_sums(direction * image)
        active &= (size > small_enough) & (curvature > 0)
        if not active.any():
            break
        length = np.divide(size, curvature, out=np.zeros(size.shape), where=active)
        solution = solution + length * direction
        residual = residual - length * image
        scaled = residual / diagonal
        size, previous = _row_sums(residual * scaled), size
        momentum = np.divide(size, previous, out=np.zeros(size.shape), where=active)
        direction = scaled + momentum * direction
    return solution


def _row_sums(rows: Rows) -> Rows:
    return np.asarray(rows.sum(axis=1, keepdims=True), float)


def _largest_by_row(steps: Rows) -> Rows:
    return np.asarray(np.abs(steps).max(axis=1, keepdims=True), float)


def strengths_to_elo(strength: Rows) -> Rows:
    """Convert each row of strengths to ratings in Elo, with a mean of 0."""
    return np.asarray((strength - strength.mean(axis=-1, keepdims=True)) * ELO_PER_LOGIT, float)
