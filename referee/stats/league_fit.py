"""Bradley–Terry strengths and their covariance from counts, so a long history costs no more.

Bots are numbered from 0, and strengths are in natural-log odds.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from referee.stats.bradley_terry import BradleyTerry, Vector, win_chance
from referee.stats.elo import ELO_PER_LOGIT
from referee.stats.intervals import t_over_z, widen_by_shift
from referee.stats.rating import DEFAULT_PRIOR

# How many sets ended each way: by their table, and the first bot's points in each of its duels.
# Duels are in the order of `combinations`. A set has as many games as bots, and a duel in each.
SetCounts = Mapping[tuple[tuple[int, ...], tuple[float, ...]], int]

_Z95 = 1.96
# Drawn games against strength 0. They only keep bots that never met at a finite distance.
_TETHER = 1e-3
# Added to the variance of each bot's points, so that sets that all end alike leave some doubt.
_LEAST_VARIANCE = 0.5
_WIDEST_ELO = 2000
_FEWEST_SETS = 5  # for an interval


class Anchor(NamedTuple):
    """What fixes the scale: these bots' ratings have this mean. A new league names none,
    and takes those that are well measured so far."""

    bots: tuple[int, ...] = ()
    mean: float = 0.0


class EloInterval(NamedTuple):
    elo: float
    low: float | None
    high: float | None


class LeagueFit:
    """Intervals and pairings rest on `counts`, and ratings on `scored`, which adds the repeats."""

    def __init__(self, bots: int, counts: SetCounts, scored: SetCounts | None = None) -> None:
        self.bots = bots
        self.strength = np.zeros(bots)
        self.met = np.zeros((bots, bots))  # games between each two. A bot's game weighs 1 in all.
        self.information = np.zeros((bots, bots))
        self.sets = np.zeros(bots)
        self._won = np.zeros((bots, bots))
        if counts:
            self._fit(counts)
        self._rated = self.strength
        if scored and sum(scored.values()) > sum(counts.values()):
            self._rated = LeagueFit(bots, scored).strength

    def _fit(self, counts: SetCounts) -> None:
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
        # Each bot has a drawn game, shared among its opponents. One against a fixed strength would
        # squeeze a long line of ever better versions.
        share = self.met / np.maximum(self.met.sum(axis=1), 1)[:, None]
        self._prior = (share + share.T) / 2
        played = self.met + DEFAULT_PRIOR * self._prior
        bot, other = np.nonzero(np.triu(played))
        won = (self._won + DEFAULT_PRIOR * self._prior / 2)[bot, other].tolist()
        field = BradleyTerry(
            bot.tolist(), other.tolist(), won, played[bot, other].tolist(), _TETHER
        )
        self.strength[: field.size] = field.strength
        expected = win_chance(self.strength[:, None] - self.strength)
        self.information = laplacian(played * expected * (1 - expected))

    def ratings(self, anchor: Anchor) -> list[EloInterval | None]:
        """With 95% intervals for the distance from the anchor. A bot with no games has none."""
        if not self.sets.any():
            return [None] * self.bots
        weights = self._weights(anchor)
        elos, centres = (
            ((strength - weights @ strength) * ELO_PER_LOGIT + anchor.mean).tolist()
            for strength in (self._rated, self.strength)
        )
        # The sandwich estimate, which takes each set as one draw and does not assume the model.
        tether = np.eye(self.bots) * _TETHER / 4
        response = np.linalg.inv(self.information + tether)
        response -= weights @ response
        variances = ((response @ (self._scatter() + tether)) * response).sum(axis=1)
        errors = np.sqrt(np.maximum(variances, 0)) * ELO_PER_LOGIT
        return list(map(_interval, elos, centres, errors.tolist(), self.sets.tolist()))

    def anchor_among(self, bots: Iterable[int], anchor: Anchor) -> Anchor:
        """An anchor of the well measured among `bots`, under which no rating moves."""
        if len(firm := self._well_measured(bots)) < 2:
            return anchor
        lead = self._rated[firm].mean() - self._weights(anchor) @ self._rated
        return Anchor(tuple(firm), round(float(lead * ELO_PER_LOGIT + anchor.mean), 3) + 0.0)

    def anchored(self, anchor: Anchor) -> list[int]:
        """The bots whose mean rating is the anchor's."""
        named = [bot for bot in anchor.bots if self.sets[bot]]
        return named or self._well_measured(range(self.bots))

    def _well_measured(self, bots: Iterable[int]) -> list[int]:
        """A bot that has few games, or nearly always wins or loses, would shake all the others."""
        firmness = np.minimum(self._won.sum(axis=1), self._won.sum(axis=0)).round(6)
        played = [bot for bot in bots if self.sets[bot]]
        least = np.median(firmness[played]) / 4 if played else 0
        return [bot for bot in played if firmness[bot] >= least]

    def _weights(self, anchor: Anchor) -> Vector:
        chosen = np.isin(np.arange(self.bots), self.anchored(anchor))
        return np.asarray(chosen / chosen.sum(), float)

    def _scatter(self) -> Vector:
        """The covariance of the bots' total points, from how each set differed from the fit."""
        tables, (first, second) = self._tables, self._duels
        lead = self.strength[tables[:, first]] - self.strength[tables[:, second]]
        surprise = self._points - self._games * win_chance(lead)
        places = np.eye(tables.shape[1])
        by_bot = surprise @ (places[first] - places[second])
        scatter = _LEAST_VARIANCE * laplacian(self._prior)
        products = self._counts[:, None, None] * by_bot[:, :, None] * by_bot[:, None, :]
        np.add.at(scatter, (tables[:, :, None], tables[:, None, :]), products)
        return scatter


def laplacian(links: Vector) -> Vector:
    return np.asarray(np.diag(links.sum(axis=1)) - links, float)


def _interval(elo: float, centre: float, error: float, sets: float) -> EloInterval | None:
    if not sets:
        return None
    if sets < _FEWEST_SETS or (reach := _Z95 * t_over_z(sets - 1) * error) > _WIDEST_ELO:
        return EloInterval(round(elo, 2) + 0.0, None, None)
    figures = elo, *widen_by_shift(centre - reach, centre + reach, elo - centre)
    return EloInterval(*(round(value, 2) + 0.0 for value in figures))
