"""The numerical side of ratings: a sparse Newton fit, and how it responds to a change of points.

Strengths are in natural-log odds. The prior is games against an anchor of strength 0, which also
ties together groups of bots that never met. Many cases are solved at a time, a row for each.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.stats.elo import ELO_PER_LOGIT

Vector = NDArray[np.float64]
Rows = NDArray[np.float64]
MOST_NEWTON_STEPS = 100
LONGEST_STEP = 4.0
NUMBERS_AT_ONCE = 30_000  # more would not stay in the processor's cache


class BradleyTerry:
    """Results among bots numbered from 0. Each argument but `prior` has one item per sample."""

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
        # Each bot's pairing with the anchor follows the real ones. The anchor is bot `size`.
        self.first = np.concatenate([pairings // self.size, np.arange(self.size)])
        self.second = np.concatenate([pairings % self.size, np.full(self.size, self.size)])
        half = np.full(self.size, prior / 2)
        won, self.played = self.totals(np.ones(len(bot)), half, half)
        start = np.zeros((1, self.size))
        self.strength = NewtonSolver(self, won[None], self.played[None]).solve(
            start, tolerance=1e-6
        )[0]

    def elo(self) -> list[float]:
        """Each bot's rating."""
        return [float(elo) for elo in strengths_to_elo(self.strength)]

    def expected(self) -> Vector:
        """The first bot's chance in each pairing."""
        anchored = np.append(self.strength, 0)
        return win_chance(anchored[self.first] - anchored[self.second])

    def shifts(self, extra: Rows) -> Rows:
        """How far the ratings move, to first order, for each row of extra points by pairing."""
        fit = NewtonSolver(self, extra, self.played[None])
        return strengths_to_elo(fit.response(self.expected()[None], extra))

    def totals(
        self, weights: Vector, prior_won: Vector, prior_lost: Vector
    ) -> tuple[Vector, Vector]:
        """Points won by the first bot, and games played, in each pairing."""
        won = np.bincount(self.pairing, weights * self.points)
        played = np.bincount(self.pairing, weights * self.games)
        return np.concatenate([won, prior_won]), np.concatenate([played, prior_won + prior_lost])


class NewtonSolver:
    """The likeliest strengths for each row of points won and games played, by pairing."""

    def __init__(self, field: BradleyTerry, won: Rows, played: Rows) -> None:
        self._won, self._played = won, played
        self._with_anchor = (len(won), field.size + 1)
        # Places among all the rows' bots, laid end to end.
        starts = (field.size + 1) * np.arange(len(won))[:, None]
        self._first, self._second = starts + field.first, starts + field.second

    def solve(self, strength: Rows, tolerance: float) -> Rows:
        """From these first guesses, until no step is as long as `tolerance`."""
        current, moving = self._loss(strength), np.ones((len(strength), 1), bool)
        for _ in range(MOST_NEWTON_STEPS):
            step = self._newton_step(strength) * moving
            longest = _longest(step)
            strength = strength + step * (longest < tolerance)
            moving &= longest >= tolerance
            if not moving.any():
                break
            step *= moving * LONGEST_STEP / np.maximum(longest, LONGEST_STEP)
            while (worse := moving & ((tried := self._loss(strength + step)) >= current)).any():
                step /= 1 + worse
                moving &= ~worse | (_longest(step) >= tolerance)
                step *= moving
            strength, current = strength + step, tried
        return strength

    def _loss(self, strength: Rows) -> Rows:
        lead, lost = self._leads(strength), self._played - self._won
        return _total(self._won * np.logaddexp(0, -lead) + lost * np.logaddexp(0, lead))

    def response(self, expected: Rows, extra: Rows) -> Rows:
        """The change of strengths that explains these points beyond the chances `expected`."""
        curvature = self._played * (expected * (1 - expected) + 1e-15)
        curvature = np.broadcast_to(curvature, extra.shape)
        return _conjugate_gradients(
            times=lambda direction: self._per_bot(curvature * self._leads(direction)),
            diagonal=self._per_bot(curvature, second_sign=1),
            target=self._per_bot(extra),
        )

    def _newton_step(self, strength: Rows) -> Rows:
        expected = win_chance(self._leads(strength))
        return self.response(expected, self._won - self._played * expected)

    def _leads(self, per_bot: Rows) -> Rows:
        """The first bot's value less the second's, in each pairing."""
        anchored = np.zeros(self._with_anchor)
        anchored[:, :-1] = per_bot
        return np.asarray(anchored.take(self._first) - anchored.take(self._second), float)

    def _per_bot(self, per_pairing: Rows, second_sign: int = -1) -> Rows:
        as_second = np.bincount(self._second.ravel(), per_pairing.ravel())
        as_first = np.bincount(self._first.ravel(), per_pairing.ravel(), len(as_second))
        both = np.asarray(as_first + second_sign * as_second, float)
        return both.reshape(self._with_anchor)[:, :-1]


def win_chance(lead: Vector) -> Vector:
    return np.asarray((1 + np.tanh(lead / 2)) / 2, float)


def _conjugate_gradients(times: Callable[[Rows], Rows], diagonal: Rows, target: Rows) -> Rows:
    """Roughly solve `times(x) == target` in each row, without ever forming the matrix."""
    solution, residual = np.zeros(target.shape), target
    direction = residual / diagonal
    size = _total(residual * direction)
    small_enough, going = size * 1e-4, np.ones(size.shape, bool)
    for _ in range(2 * target.shape[1] + 10):
        image = times(direction)
        bend = _total(direction * image)
        going &= (size > small_enough) & (bend > 0)
        if not going.any():
            break
        length = np.divide(size, bend, out=np.zeros(size.shape), where=going)
        solution = solution + length * direction
        residual = residual - length * image
        scaled = residual / diagonal
        size, previous = _total(residual * scaled), size
        kept = np.divide(size, previous, out=np.zeros(size.shape), where=going)
        direction = scaled + kept * direction
    return solution


def _total(rows: Rows) -> Rows:
    return np.asarray(rows.sum(axis=1, keepdims=True), float)


def _longest(steps: Rows) -> Rows:
    return np.asarray(np.abs(steps).max(axis=1, keepdims=True), float)


def strengths_to_elo(strength: Rows) -> Rows:
    """Each row of strengths as ratings with a mean of 0."""
    return np.asarray((strength - strength.mean(axis=-1, keepdims=True)) * ELO_PER_LOGIT, float)
