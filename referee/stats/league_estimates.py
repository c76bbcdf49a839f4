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
# The share of bots that are expected to be far from the rest, and how far, in Elo.
_OUTLIERS, _OUTLIERS_SPREAD = 0.03, 1000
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
        each true rating gets a normal prior, as wide as the field seems to be. With P for the
        priors' covariance, and C for that of the ratings y:

            true ratings ~ Normal(K · y, K · C), where K = P · (P + C)⁻¹

        The chances are the shares of seeded draws from that distribution in which each bot leads.
        """
        if len(at := list(bots)) < 2:
            return [1.0] * len(at)
        seen, covariance = self.centres[at], self.left[at] @ self.right[at].T * ELO_PER_LOGIT**2
        priors = np.diag(_prior_variances(seen, covariance))
        # Only differences matter, so this works with each bot's lead over the first.
        leads = np.eye(len(at))[1:] - np.eye(len(at))[0]
        priors, covariance = leads @ priors @ leads.T, leads @ covariance @ leads.T
        kept = np.linalg.solve(priors + covariance, priors).T
        # The symmetric square root is the same on every machine, though the axes may not be.
        variances, axes = np.linalg.eigh(kept @ covariance)
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
        noise = np.random.default_rng(0).standard_normal((_DRAWS, len(leads)))
        drawn = kept @ leads @ seen + noise @ root
        best = np.where(drawn.max(axis=1) > 0, drawn.argmax(axis=1) + 1, 0)
        return [*(np.bincount(best, minlength=len(at)) / _DRAWS).tolist()]


def _prior_variances(ratings: Vector, covariance: Vector) -> Vector:
    """Judge how far each bot's true rating may lie from the middle of the field, as a variance.

    Most bots share one spread, which is the mean of `_SPREADS` weighted by how well each explains
    the ratings. A bot that wins or loses every game belongs to no such crowd, and must not be
    pulled into it. So each also gets its squared distance, times the chance that it is an outlier.
    """
    weights = 1 / (np.diag(covariance) + 1)
    centring = np.eye(len(ratings)) - weights / weights.sum()
    errors = ((centring @ covariance) * centring).sum(axis=1)
    squares = (ratings - np.median(ratings)) ** 2

    def log_density(variances: Vector) -> Vector:
        return np.asarray(-(np.log(variances) + squares / variances) / 2, float)

    usual = _SPREADS[:, None] ** 2 + errors
    as_outlier = math.log(_OUTLIERS) + log_density(usual + _OUTLIERS_SPREAD**2)
    either = np.logaddexp(math.log(1 - _OUTLIERS) + log_density(usual), as_outlier)
    # The middle was itself taken from the ratings, which flatters a small spread by this much.
    fits = either.sum(axis=1) - np.log((1 / usual).sum(axis=1)) / 2
    fits = np.exp(fits - fits.max())
    fits /= fits.sum()
    spread = np.exp(fits @ np.log(_SPREADS))
    return np.asarray(spread**2 + fits @ np.exp(as_outlier - either) * squares, float)


def _intervals(elos: Vector, centres: Vector, variances: Vector, sets: Vector) -> EloIntervals:
    """Put Student's interval round each of `centres`, and widen it by as far as repeats move it."""
    errors = np.sqrt(np.maximum(variances, 0)) * ELO_PER_LOGIT
    half_widths = _Z95 * t_over_z(np.maximum(sets - 1, 1)) * errors
    half_widths[(sets < _FEWEST_SETS) | (half_widths > _WIDEST_ELO)] = np.nan
    low, high = np.minimum(elos, centres) - half_widths, np.maximum(elos, centres) + half_widths
    # Adding 0.0 turns -0.0 into 0.0.
    return EloIntervals(*(figures.round(2) + 0.0 for figures in (elos, low, high)))
