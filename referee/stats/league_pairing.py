"""Chooses the tables whose games will tell most about the ratings."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from referee.stats.bradley_terry import Vector, win_chance
from referee.stats.league_fit import LeagueFit, laplacian

_FEWEST_SETS, _MOST_SETS = 8, 2000  # in a round
_FEWEST_CHOICES = 32
_NEWCOMERS_VARIANCE = 4.0  # about 350 Elo either way
# Strength is not quite one number, so the worth of a bot's only opponent is cut by this share.
_SAMENESS = 0.5
# Found by benchmarks/league_pairing.py: with fewer, intervals miss too often.
_STANDARD_ERRORS = 4


def round_size(sets_since_newest: int, bots: int, table: int) -> int:
    """How many sets to choose at once: few while a newcomer's strength is a guess."""
    return max(min(sets_since_newest // 3, _MOST_SETS), _FEWEST_SETS, math.ceil(bots / table))


def choose_tables(
    fit: LeagueFit,
    bots: Sequence[int],
    table: int,
    sets: int,
    repeated: Mapping[tuple[int, int], float],
) -> Counter[tuple[int, ...]]:
    """How many of `sets` each table of `bots` is to play.

    A duel is worth the doubt about the two bots' difference, times how even a game it makes.
    `repeated` is the share of two bots' sets that only repeated earlier ones.
    """
    among, per_game = np.ix_(bots, bots), _information_per_game(fit)
    covariance = _covariance(laplacian(fit.met * per_game))[among]
    for (bot, other), share in repeated.items():
        per_game[[bot, other], [other, bot]] *= 1 - share
    per_game = per_game[among]
    met, games = fit.met[among], np.maximum(fit.met.sum(axis=1)[list(bots)], 1)
    chosen: Counter[tuple[int, ...]] = Counter()
    choices = min(sets, max(_FEWEST_CHOICES, 2 * len(bots) // table))
    for choice in range(choices):
        count = (sets + choice) // choices
        variety = 1 - _SAMENESS * met / np.minimum.outer(games, games)
        seated = _best_table(per_game * _doubt(covariance) * variety, table)
        chosen[tuple(sorted(bots[place] for place in seated))] += count
        weight = count * table / (table - 1)
        games[seated] += count * table
        for one, two in combinations(seated, 2):
            met[one, two] = met[two, one] = met[one, two] + weight
            shift = covariance[one] - covariance[two]
            gained = weight * per_game[one, two]
            covariance -= np.outer(shift, shift * gained / (1 + gained * (shift[one] - shift[two])))
    return chosen


def _information_per_game(fit: LeagueFit) -> Vector:
    """For each two bots. Only the part of a lead that is beyond doubt counts: otherwise the lucky
    meet only each other, where even results seem to confirm their luck."""
    errors = np.sqrt(np.maximum(_doubt(_covariance(fit.information)), 0))
    lead = np.maximum(np.abs(fit.strength[:, None] - fit.strength) - _STANDARD_ERRORS * errors, 0)
    return np.asarray(win_chance(lead) * win_chance(-lead), float)


def _covariance(information: Vector) -> Vector:
    prior = np.eye(len(information)) / _NEWCOMERS_VARIANCE
    return np.asarray(np.linalg.inv(information + prior), float)


def _doubt(covariance: Vector) -> Vector:
    """The variance of each two bots' difference."""
    own = np.diag(covariance)
    return np.asarray(own[:, None] + own - 2 * covariance, float)


def _best_table(worth: Vector, table: int) -> list[int]:
    """The best duel, and then whoever adds most to it."""
    worth = worth.astype(np.float32)  # so that rounding errors do not break ties
    np.fill_diagonal(worth, -np.inf)
    seated = list(divmod(int(worth.argmax()), len(worth)))
    while len(seated) < table:
        seated.append(int(worth[seated].sum(axis=0).argmax()))
    return seated
