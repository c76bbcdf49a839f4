"""Picks the games that will teach a league most about its ratings.

It prefers bots whose ratings are still uncertain, and opponents of similar strength.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from referee.stats.bradley_terry import Vector, win_chance
from referee.stats.league_fit import LeagueFit, laplacian

_FEWEST_SETS, _MOST_SETS = 8, 2000  # in a round
_FEWEST_CHOICES = 32  # a round is chosen in at least this many parts, if it has as many sets
_NEWCOMERS_VARIANCE = 4.0  # the prior on a strength: a standard deviation of about 350 Elo
# A bot may do unusually well against one rival, so its opponents should vary. A duel loses this
# share of its value if one of the bots has met nobody else.
_SAME_OPPONENT_DISCOUNT = 0.5
# A lead counts only as far as it exceeds this many standard errors. With fewer, the intervals miss
# the truth too often in benchmarks/league_pairing.py.
_STANDARD_ERRORS = 4


def round_size(sets_since_newest: int, bots: int, table: int) -> int:
    """How many sets to choose before the ratings are fitted again.

    Rounds are short just after a bot joins, while its rating changes quickly, and then grow. A
    round always has enough sets to seat every bot.
    """
    return max(min(sets_since_newest // 3, _MOST_SETS), _FEWEST_SETS, math.ceil(bots / table))


def choose_tables(
    fit: LeagueFit,
    bots: Sequence[int],
    table: int,
    sets: int,
    repeated: Mapping[tuple[int, int], float],
) -> Counter[tuple[int, ...]]:
    """Share a round's `sets` among tables of `bots`, and return how many each table plays.

    `table` is the number of bots at a table. The value of a duel between two bots is

        variance of their difference in strength · p · (1 − p)

    where p is the expected score, so p · (1 − p) is greatest for an even game. The value is cut if
    the two have mostly played each other, and by `repeated`, the share of their sets that were
    repeats.

    Tables are chosen greedily. After each choice the variances are lowered as if its games had been
    played, so that the next choice goes where it is then needed most.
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
        variety = 1 - _SAME_OPPONENT_DISCOUNT * met / np.minimum.outer(games, games)
        seated = _best_table(per_game * _difference_variances(covariance) * variety, table)
        chosen[tuple(sorted(bots[place] for place in seated))] += count
        weight = count * table / (table - 1)
        games[seated] += count * table
        for one, two in combinations(seated, 2):
            met[one, two] = met[two, one] = met[one, two] + weight
            # The Sherman–Morrison formula gives the covariance as it will be after these games.
            shift = covariance[one] - covariance[two]
            gained = weight * per_game[one, two]
            covariance -= np.outer(shift, shift * gained / (1 + gained * (shift[one] - shift[two])))
    return chosen


def _information_per_game(fit: LeagueFit) -> Vector:
    """The Fisher information of one game between each two bots: p · (1 − p).

    p is computed from only the part of a lead that cannot be luck. Otherwise lucky bots would meet
    only each other, and their even results would seem to confirm their ratings.
    """
    errors = np.sqrt(np.maximum(_difference_variances(_covariance(fit.information)), 0))
    lead = np.maximum(np.abs(fit.strength[:, None] - fit.strength) - _STANDARD_ERRORS * errors, 0)
    return np.asarray(win_chance(lead) * win_chance(-lead), float)


def _covariance(information: Vector) -> Vector:
    """The covariance of the strengths: the inverse of their information, with the prior's added."""
    prior = np.eye(len(information)) / _NEWCOMERS_VARIANCE
    return np.asarray(np.linalg.inv(information + prior), float)


def _difference_variances(covariance: Vector) -> Vector:
    """The variance of the difference in strength between each two bots."""
    own = np.diag(covariance)
    return np.asarray(own[:, None] + own - 2 * covariance, float)


def _best_table(value: Vector, table: int) -> list[int]:
    """Seat the two bots of the most valuable duel, then fill the table with those that add most."""
    value = value.astype(np.float32)  # so that rounding errors do not break ties
    np.fill_diagonal(value, -np.inf)
    seated = list(divmod(int(value.argmax()), len(value)))
    while len(seated) < table:
        seated.append(int(value[seated].sum(axis=0).argmax()))
    return seated
