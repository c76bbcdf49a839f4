"""Estimates how far each of a contest's ratings may be from the truth.

The Bradley–Terry model gives each rating a variance, on the assumption that games are independent.
They are not: a deal that favours a seat cancels out over its set, and a deal that suits a bot helps
it in every game. So the variance is also measured, from how far each deal's results were from the
fit. That is a sandwich estimate, clustered by deal. The measured variance divided by the model's is
the *dispersion*, and the half width of a 95% interval is

    1.96 · √((t/z)² · dispersion · model's variance + prior's variance) · pairing factor

where t/z widens the normal interval to Student's.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.stats.bradley_terry import NUMBERS_AT_ONCE, BradleyTerry, Rows, Vector
from referee.stats.intervals import Z95, t_over_z

# A few deals measure a dispersion badly. So each bot's is shrunk towards that of all the bots, by
# adding this many imaginary deals. That of all the bots is shrunk towards `_PRIOR_DISPERSION`.
_ADDED_DEALS = 4
# The dispersion of two equal bots, if one or the other always wins both games of a pair.
_PRIOR_DISPERSION = 2.0
# How much wider the intervals of equal bots must be for each doubling of their number, if results
# choose every table. It was found with benchmarks/contest_intervals.py.
_WIDENING_PER_DOUBLING = 0.12
# A large contest gets fewer repetitions of the simulation, so that the cost stays bounded.
_MOST_REPETITIONS, _FEWEST_REPETITIONS, _SAMPLES_IN_ALL_REPETITIONS = 300, 40, 1_000_000
# If this share of the bots went out after one deal, the rest are those whom luck favoured. Their
# ratings are then biased, and no bot gets an interval.
_MOST_OUT_AFTER_ONE_DEAL = 0.25
_TINY = 1e-15  # prevents division by 0


def half_widths(
    model: BradleyTerry, deals: Sequence[int], paired_by_results: float, seed: int
) -> list[float | None]:
    """Half the width in Elo of each bot's 95% interval, or None for a bot with too few deals.

    `deals` has the number of each sample's deal. `paired_by_results` is the share of the samples
    whose bots met because of earlier results.
    """
    deal = np.array(deals)
    played, effective, freedom = _count_deals(model, deal)
    if paired_by_results and np.mean(played == 1) >= _MOST_OUT_AFTER_ONE_DEAL:
        return [None] * model.size
    measured, modelled, from_prior = _simulate_variances(model, deal, seed)
    # Like a χ² statistic, this is each bot's dispersion times its degrees of freedom.
    chi2 = effective * measured / (modelled + _TINY)
    overall = (chi2.sum() + _ADDED_DEALS * _PRIOR_DISPERSION) / (freedom.sum() + _ADDED_DEALS)
    freedom += _ADDED_DEALS
    dispersion = (chi2 + _ADDED_DEALS * overall) / freedom
    widening = np.array([t_over_z(degrees) for degrees in freedom.tolist()])
    variance = widening**2 * dispersion * modelled + from_prior
    widths = Z95 * np.sqrt(variance) * _pairing_factor(model, variance, paired_by_results)
    return [
        float(width) if count > 1 else None for width, count in zip(widths, played, strict=True)
    ]


def _pairing_factor(model: BradleyTerry, variance: Vector, paired_by_results: float) -> float:
    """How many times wider the intervals must be because results chose who played whom.

    When winners meet winners, a lucky bot's even results against other lucky bots seem to confirm
    its rating, so the ratings spread too far. The factor falls towards 1 once they spread by more
    than their errors explain, since it is then strength, and not luck, that chose the tables.
    """
    most = _WIDENING_PER_DOUBLING * paired_by_results * math.log2(model.size)
    from_errors = (1 + most) ** 2 * float(variance.mean())
    return 1 + most * from_errors / max(from_errors, float(np.var(model.elo())))


def _count_deals(model: BradleyTerry, deal: NDArray[np.int_]) -> tuple[Vector, Vector, Vector]:
    """For each bot: the deals it played, their effective number, and their degrees of freedom.

    Deals differ in how much they show. If v is the model's variance of the bot's points on a deal,
    the effective number of deals is (Σv)² / Σv².
    """
    chance = model.expected()[model.pairing]
    # Each sample is listed twice, once for each of its bots.
    variance = np.tile(model.games * (chance * (1 - chance) + _TINY), 2)
    first, second = model.first[model.pairing], model.second[model.pairing]
    bot, rival = np.concatenate([first, second]), np.concatenate([second, first])
    bots_deals, place = np.unique(np.tile(deal, 2) * model.size + bot, return_inverse=True)
    owner, total = bots_deals % model.size, np.bincount(bot, variance)
    # Leverage: the ratings were fitted to these same games, so the residuals lack a share of the
    # true variance. The bot's own rating absorbs some, and its rivals' ratings some more.
    own = np.bincount(owner, np.bincount(place, variance) ** 2) / total**2
    rivals = np.bincount(bot, variance**2 / total[rival]) / total
    # A game whose result is almost certain shows little. So the effective number is at most that
    # of the even games, each of variance ¼, that would have the same total variance.
    effective = np.minimum(1 / own, 4 * total)
    freedom = effective * np.maximum(1 - own - rivals, 0)
    return np.bincount(owner).astype(float), effective, freedom


def _simulate_variances(model: BradleyTerry, deal: NDArray[np.int_], seed: int) -> list[Vector]:
    """Estimate three variances of each rating: the measured one, the model's, and the prior's.

    The exact values need the inverse of a matrix, which is too large when there are many bots.
    Instead, each repetition adds to the points an error of the right size with a random sign, and
    finds how far the ratings move. A variance is the mean square of those moves.
    """
    random, chance = np.random.default_rng(seed), model.expected()
    pairings, deals = len(chance), int(deal.max()) + 1
    affordable = _SAMPLES_IN_ALL_REPETITIONS // len(deal)
    repetitions = min(max(affordable, _FEWEST_REPETITIONS), _MOST_REPETITIONS)
    at_once = max(1, NUMBERS_AT_ONCE // pairings)
    residuals = model.points - model.games * chance[model.pairing]

    def plus_or_minus_one(*shape: int) -> Rows:
        return np.where(random.random(shape) < 0.5, 1.0, -1.0)

    def errors_by_deal(rows: int) -> Rows:
        """The residuals, with one random sign for all those of a deal."""
        flipped = (plus_or_minus_one(deals)[deal] * residuals for _ in range(rows))
        return np.array([np.bincount(model.pairing, each, pairings) for each in flipped])

    def errors_by_pairing(points_variance: Vector) -> Callable[[int], Rows]:
        """A source of independent errors, with this variance in each pairing."""
        deviation = np.sqrt(points_variance)
        return lambda rows: plus_or_minus_one(rows, pairings) * deviation

    def rating_variance(errors: Callable[[int], Rows]) -> Vector:
        rows = (min(at_once, repetitions - done) for done in range(0, repetitions, at_once))
        squares = [(model.elo_shifts(errors(count)) ** 2).sum(axis=0) for count in rows]
        return np.asarray(np.sum(squares, axis=0) / repetitions, float)

    prior_games = model.played * (model.second == model.size)
    games_variance = (model.played - prior_games) * chance * (1 - chance)
    return [
        rating_variance(errors_by_deal),
        rating_variance(errors_by_pairing(games_variance)),
        # The prior's draw was never played. A real result would be half a point either side of it.
        rating_variance(errors_by_pairing(prior_games / 4)),
    ]
