"""What a league's fit says of its bots: their ratings, who leads whom, and who is the best.

All three come from one covariance, so that they agree. Bots are numbered from 0.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from referee.stats.bradley_terry import Vector
from referee.stats.elo import ELO_PER_LOGIT
from referee.stats.intervals import t_over_z

_Z95 = 1.96  # the exact value would change the intervals of stored leagues
# There is no interval if its half width would be over this, or if a bot has fewer sets than this.
_WIDEST_ELO = 2000
_FEWEST_SETS = 5
# The standard deviations, in Elo, that a field's true ratings may have. Each is as likely at first.
_SPREADS = np.geomspace(10, 1000, 41)
_DRAWS = 10_000


class EloInterval(NamedTuple):
    """A figure in Elo and its 95% interval, whose ends are None if the games are too few."""

    elo: float
    low: float | None
    high: float | None


class EloIntervals(NamedTuple):
    """Figures in Elo and their 95% intervals, in arrays. An end is NaN if the games are too few."""

    elo: Vector
    low: Vector
    high: Vector

    def each(self) -> list[EloInterval]:
        """List the figures one by one, a row after a row."""
        figures = zip(*(part.ravel().tolist() for part in self), strict=True)
        return [
            EloInterval(elo, None, None) if math.isnan(low) else EloInterval(elo, low, high)
            for elo, low, high in figures
        ]


@dataclass(frozen=True, eq=False)
class LeagueEstimates:
    """The ratings of a league's bots, with their covariance.

    The covariance of the strengths is `left` · `right`ᵀ. It is multiplied out only for the bots
    that are asked about, since a league may have thousands of retired versions.
    """

    elos: Vector
    centres: Vector  # the ratings without repeats, which is what the covariance is of
    sets: Vector
    left: Vector
    right: Vector

    def ratings(self) -> list[EloInterval | None]:
        """Each bot's rating, with a 95% interval. A bot with no games gets None."""
        variances = (self.left * self.right).sum(axis=1)
        found = _intervals(self.elos, self.centres, variances, self.sets).each()
        return [rating if sets else None for rating, sets in zip(found, self.sets, strict=True)]

    def leads(self, bots: Sequence[int], others: Sequence[int]) -> EloIntervals:
        """The lead of each of `bots` over each of `others`, with a row for each of `bots`.

        Two bots that have met share their luck, so a lead's interval is not the sum of theirs:

            variance of a − b = variance of a + variance of b − 2 · covariance of a and b
        """
        rows, columns = list(bots), list(others)
        own, theirs = ((self.left[at] * self.right[at]).sum(axis=1) for at in (rows, columns))
        return _intervals(
            np.subtract.outer(self.elos[rows], self.elos[columns]),
            np.subtract.outer(self.centres[rows], self.centres[columns]),
            np.add.outer(own, theirs) - 2 * self.left[rows] @ self.right[columns].T,
            np.minimum.outer(self.sets[rows], self.sets[columns]),
        )

    def chances_of_best(self, bots: Sequence[int]) -> list[float]:
        """The chance that each of `bots`, which must all have played, is the strongest of them.

        Taken alone, a newcomer's wide interval would make it the favourite of any close field. So
        the true ratings are taken to come from one normal distribution, whose spread s is judged
        from the ratings. Along each axis of their covariance, with the variance v, a rating y has

            likelihood   = Normal(y; 0, s² + v)
            true rating  ~ Normal(k · y, k · v), where k = s² / (s² + v)

        The chances are the shares of seeded draws, of s and then of the true ratings, that each
        bot leads.
        """
        if len(at := list(bots)) < 2:
            return [1.0] * len(at)
        # Only differences matter, so this works in the space at right angles to the mean.
        differences = np.linalg.qr(np.ones((len(at), 1)), "complete")[0][:, 1:]
        covariance = self.left[at] @ self.right[at].T * ELO_PER_LOGIT**2
        variances, axes = np.linalg.eigh(differences.T @ covariance @ differences)
        variances, axes = np.maximum(variances, 0), differences @ axes
        seen, totals = self.centres[at] @ axes, _SPREADS[:, None] ** 2 + variances
        fits = -(np.log(totals) + seen**2 / totals).sum(axis=1) / 2
        weights = np.exp(fits - fits.max())
        random = np.random.default_rng(0)
        kept = random.choice(1 - variances / totals, _DRAWS, p=weights / weights.sum())
        # The noise is drawn by bot, since another machine may choose other axes.
        noise = random.standard_normal((_DRAWS, len(at))) @ axes
        drawn = (kept * seen + np.sqrt(kept * variances) * noise) @ axes.T
        return [*(np.bincount(drawn.argmax(axis=1), minlength=len(at)) / _DRAWS).tolist()]


def _intervals(elos: Vector, centres: Vector, variances: Vector, sets: Vector) -> EloIntervals:
    """Put Student's interval round each of `centres`, and widen it by as far as repeats move it."""
    errors = np.sqrt(np.maximum(variances, 0)) * ELO_PER_LOGIT
    half_widths = _Z95 * t_over_z(np.maximum(sets - 1, 1)) * errors
    half_widths[(sets < _FEWEST_SETS) | (half_widths > _WIDEST_ELO)] = np.nan
    low, high = np.minimum(elos, centres) - half_widths, np.maximum(elos, centres) + half_widths
    # Adding 0.0 turns -0.0 into 0.0.
    return EloIntervals(*(figures.round(2) + 0.0 for figures in (elos, low, high)))
