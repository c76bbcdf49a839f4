"""Fits a league's Bradley–Terry ratings, and measures their covariance.

It works from the counts of each outcome, so a long history costs no more than a short one. Bots are
numbered from 0, and strengths are in natural-log odds.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from referee.stats.bradley_terry import BradleyTerry, Vector, win_chance
from referee.stats.elo import ELO_PER_LOGIT
from referee.stats.league_estimates import EloInterval, LeagueEstimates
from referee.stats.rating import DEFAULT_PRIOR

# How many sets had each outcome. An outcome is a table of bots, and the first bot's points in each
# of the table's duels. A duel is the comparison of two of its bots, and they are listed in the
# order of `itertools.combinations`. A set has as many games as its table has bots.
SetCounts = Mapping[tuple[tuple[int, ...], tuple[float, ...]], int]

# Each bot's drawn games against strength 0, which only put groups that never met on one scale.
_LINKING_PRIOR = 1e-3
# Added to the variance of each bot's points, so that identical results still give a wide interval.
_LEAST_VARIANCE = 0.5


class Anchor(NamedTuple):
    """Fixes the zero of the rating scale: the ratings of `bots` have this `mean`.

    A new league names no bots, and then uses those that are well measured so far.
    """

    bots: tuple[int, ...] = ()
    mean: float = 0.0


class LeagueFit:
    """The Bradley–Terry model, fitted to the sets of a league's `bots`.

    `counts` leaves out repeats, and `scored` includes them. The ratings come from `scored`. Their
    intervals come from `counts`, and so do these attributes:

    - `strength`: each bot's strength
    - `sets`: how many sets each bot has played
    - `met`: the games between each two bots. At a table of n, a game counts 1/(n − 1) for each
      rival.
    - `information`: the Fisher information matrix of the strengths
    """

    def __init__(self, bots: int, counts: SetCounts, scored: SetCounts | None = None) -> None:
        self.bots = bots
        self.strength = np.zeros(bots)
        self.met = np.zeros((bots, bots))
        self.information = np.zeros((bots, bots))
        self.sets = np.zeros(bots)
        self._won = np.zeros((bots, bots))
        if counts:
            self._fit(counts)
        self._rated = self.strength
        if scored and sum(scored.values()) > sum(counts.values()):
            self._rated = LeagueFit(bots, scored).strength

    def _fit(self, counts: SetCounts) -> None:
        """Add up the duels, and fit the strengths to them."""
        tables, points = zip(*counts, strict=True)
        self._tables, self._counts = np.array(tables), np.array(list(counts.values()), float)
        size = self._tables.shape[1]
        self._duels = np.array(list(combinations(range(size), 2))).T
        self._points, self._games = np.array(points) / (size - 1), size / (size - 1)
        first, second = (self._tables[:, places] for places in self._duels)
        times = self._counts[:, None]
        np.add.at(self._won, (first, second), times * self._points)
        np.add.at(self._won, (second, first), times * (self._games - self._points))
        np.add.at(self.sets, self._tables, times)
        self.met = self._won + self._won.T
        # The prior gives each bot one drawn game, shared among its real opponents. A draw against a
        # fixed strength would pull a long series of ever better versions towards the middle.
        share = self.met / np.maximum(self.met.sum(axis=1), 1)[:, None]
        self._prior = (share + share.T) / 2
        played = self.met + DEFAULT_PRIOR * self._prior
        bot, other = np.nonzero(np.triu(played))
        won = (self._won + DEFAULT_PRIOR * self._prior / 2)[bot, other].tolist()
        model = BradleyTerry(
            bot.tolist(), other.tolist(), won, played[bot, other].tolist(), _LINKING_PRIOR
        )
        self.strength[: model.size] = model.strength
        expected = win_chance(self.strength[:, None] - self.strength)
        self.information = laplacian(played * expected * (1 - expected))

    def ratings(self, anchor: Anchor) -> list[EloInterval | None]:
        """Each bot's rating, with a 95% interval for its distance from the anchor's mean."""
        return self.estimates(anchor).ratings()

    def estimates(self, anchor: Anchor) -> LeagueEstimates:
        """The ratings on the anchor's scale, with their covariance.

        It is the sandwich estimate, which takes each set as one observation, and does not assume
        that the model is right. With H for the information matrix and S for the measured covariance
        of the bots' points:

            covariance of the strengths = H⁻¹ · S · H⁻¹
        """
        if not self.sets.any():
            return LeagueEstimates(self.strength, self.strength, self.sets, self.met, self.met)
        weights = self._anchor_weights(anchor)
        elos, centres = (
            (strength - weights @ strength) * ELO_PER_LOGIT + anchor.mean
            for strength in (self._rated, self.strength)
        )
        linking_prior = np.eye(self.bots) * _LINKING_PRIOR / 4
        response: Vector = np.asarray(np.linalg.inv(self.information + linking_prior), float)
        response -= weights @ response
        left = response @ (self._points_covariance() + linking_prior)
        return LeagueEstimates(elos, centres, self.sets, left, response)

    def anchor_among(self, bots: Iterable[int], anchor: Anchor) -> Anchor:
        """Choose a new anchor, of the well measured among `bots`, under which no rating moves.

        If fewer than two of them are well measured, the old `anchor` stays.
        """
        if len(measured := self._well_measured(bots)) < 2:
            return anchor
        lead = self._rated[measured].mean() - self._anchor_weights(anchor) @ self._rated
        return Anchor(tuple(measured), round(float(lead * ELO_PER_LOGIT + anchor.mean), 3) + 0.0)

    def anchored(self, anchor: Anchor) -> list[int]:
        """The bots that fix the scale: the anchor's that have played, or else the well measured."""
        named = [bot for bot in anchor.bots if self.sets[bot]]
        return named or self._well_measured(range(self.bots))

    def _well_measured(self, bots: Iterable[int]) -> list[int]:
        """Those of `bots` whose ratings are steady enough to anchor the others.

        A rating is unsteady if its bot has few wins or few losses, and in an anchor it would move
        every other rating. So the smaller of a bot's two counts must be at least a quarter of the
        median.
        """
        wins_or_losses = np.minimum(self._won.sum(axis=1), self._won.sum(axis=0)).round(6)
        played = [bot for bot in bots if self.sets[bot]]
        least = np.median(wins_or_losses[played]) / 4 if played else 0
        return [bot for bot in played if wins_or_losses[bot] >= least]

    def _anchor_weights(self, anchor: Anchor) -> Vector:
        """A weight for each bot, such that a weighted sum is the mean over the anchor's bots."""
        chosen = np.isin(np.arange(self.bots), self.anchored(anchor))
        return np.asarray(chosen / chosen.sum(), float)

    def _points_covariance(self) -> Vector:
        """Measure the covariance of the bots' total points, from the residuals of each set."""
        tables, (first, second) = self._tables, self._duels
        lead = self.strength[tables[:, first]] - self.strength[tables[:, second]]
        residuals = self._points - self._games * win_chance(lead)
        places = np.eye(tables.shape[1])
        by_bot = residuals @ (places[first] - places[second])
        covariance = _LEAST_VARIANCE * laplacian(self._prior)
        products = self._counts[:, None, None] * by_bot[:, :, None] * by_bot[:, None, :]
        np.add.at(covariance, (tables[:, :, None], tables[:, None, :]), products)
        return covariance


def laplacian(links: Vector) -> Vector:
    """The Laplacian of a graph with these weights: each row's sum on the diagonal, less `links`."""
    return np.asarray(np.diag(links.sum(axis=1)) - links, float)
