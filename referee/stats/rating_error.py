"""How far ratings may be from the truth.

The model gives each rating a variance, as if every game were a fresh draw. Real games are not: a
deal that favours a seat cancels out over its set, and one that suits a bot helps it in every game.
So the variance is measured too, from how each deal differed from the fit. The measured one over
the model's is the *dispersion*.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.stats.bradley_terry import NUMBERS_AT_ONCE, BradleyTerry, Rows, Vector
from referee.stats.intervals import Z95, t_over_z

# A few deals misjudge their own spread. So this many are added to each bot's at the dispersion of
# the whole field, and to the field's at that of pairs which one bot or the other sweeps.
_ADDED_DEALS = 4
_SWEPT_PAIRS = 2.0
# How much wider the intervals of equals must be for each doubling of the field, if results choose
# every table. Found by benchmarks/contest_intervals.py.
_WIDER_BY_RESULTS = 0.12
# Trials are cut back as the field grows, so that their cost stays bounded.
_MOST_TRIALS, _FEWEST_TRIALS, _SAMPLES_IN_ALL_TRIALS = 300, 40, 1_000_000
_MOST_GONE_AT_ONCE = 0.25
_TINY = 1e-15


def reaches(
    field: BradleyTerry, deals: Sequence[int], by_results: float, seed: int
) -> list[float | None]:
    """Half the width in Elo of each bot's 95% interval, or None if the deals are too few.

    `deals` numbers each sample's deal, and `by_results` is the share that earlier results paired.
    """
    deal = np.array(deals)
    played, worth, freedom = _deals_by_bot(field, deal)
    # If many went out after one deal, the rest are those whom luck favoured.
    if by_results and np.mean(played == 1) >= _MOST_GONE_AT_ONCE:
        return [None] * field.size
    measured, modelled, from_prior = _variances(field, deal, seed)
    shown = worth * measured / (modelled + _TINY)  # the dispersion, times its degrees of freedom
    usual = (shown.sum() + _ADDED_DEALS * _SWEPT_PAIRS) / (freedom.sum() + _ADDED_DEALS)
    freedom += _ADDED_DEALS
    dispersion = (shown + _ADDED_DEALS * usual) / freedom
    widening = np.array([t_over_z(degrees) for degrees in freedom.tolist()])
    variance = widening**2 * dispersion * modelled + from_prior
    found = Z95 * np.sqrt(variance) * _pairing_factor(field, variance, by_results)
    return [float(reach) if count > 1 else None for reach, count in zip(found, played, strict=True)]


def _pairing_factor(field: BradleyTerry, variance: Vector, by_results: float) -> float:
    """Where winners meet winners, even results seem to confirm their luck, and ratings spread out.

    The widening fades as the ratings spread beyond their errors, since it is then strength that
    chose the tables.
    """
    most = _WIDER_BY_RESULTS * by_results * math.log2(field.size)
    doubt = (1 + most) ** 2 * float(variance.mean())
    return 1 + most * doubt / max(doubt, float(np.var(field.elo())))


def _deals_by_bot(field: BradleyTerry, deal: NDArray[np.int_]) -> tuple[Vector, Vector, Vector]:
    """How many each bot played, how many equal ones they are worth, and the degrees of freedom."""
    chance = field.expected()[field.pairing]
    # Each sample stands twice, once for each of its bots.
    variance = np.tile(field.games * (chance * (1 - chance) + _TINY), 2)
    first, second = field.first[field.pairing], field.second[field.pairing]
    bot, rival = np.concatenate([first, second]), np.concatenate([second, first])
    bots_deals, place = np.unique(np.tile(deal, 2) * field.size + bot, return_inverse=True)
    owner, total = bots_deals % field.size, np.bincount(bot, variance)
    # The fit follows the games, and so hides a share of their spread: by the bot's own rating,
    # and by its rivals'.
    own = np.bincount(owner, np.bincount(place, variance) ** 2) / total**2
    rivals = np.bincount(bot, variance**2 / total[rival]) / total
    # Games that are all but certain show little, so a deal is worth no more than its even games.
    worth = np.minimum(1 / own, 4 * total)
    return np.bincount(owner).astype(float), worth, worth * np.maximum(1 - own - rivals, 0)


def _variances(field: BradleyTerry, deal: NDArray[np.int_], seed: int) -> list[Vector]:
    """Each rating's variance: as measured, by the model, and from the prior.

    A large field's matrix is too large to invert. So each trial moves the points up or down at
    random, by as much as they are in doubt, and sees how far the ratings move.
    """
    random, chance = np.random.default_rng(seed), field.expected()
    pairings, deals = len(chance), int(deal.max()) + 1
    trials = min(max(_SAMPLES_IN_ALL_TRIALS // len(deal), _FEWEST_TRIALS), _MOST_TRIALS)
    at_once = max(1, NUMBERS_AT_ONCE // pairings)
    surprise = field.points - field.games * chance[field.pairing]

    def signs(*shape: int) -> Rows:
        return np.where(random.random(shape) < 0.5, 1.0, -1.0)

    def by_deal(rows: int) -> Rows:
        moved = (signs(deals)[deal] * surprise for _ in range(rows))
        return np.array([np.bincount(field.pairing, each, pairings) for each in moved])

    def by_pairing(doubt: Vector) -> Callable[[int], Rows]:
        deviation = np.sqrt(doubt)
        return lambda rows: signs(rows, pairings) * deviation

    def variance(extra: Callable[[int], Rows]) -> Vector:
        rows = (min(at_once, trials - done) for done in range(0, trials, at_once))
        squares = [(field.shifts(extra(count)) ** 2).sum(axis=0) for count in rows]
        return np.asarray(np.sum(squares, axis=0) / trials, float)

    prior = field.played * (field.second == field.size)
    games = (field.played - prior) * chance * (1 - chance)
    # The prior's draw was never played: the true result is half a point from it, either way.
    return [variance(by_deal), variance(by_pairing(games)), variance(by_pairing(prior / 4))]
