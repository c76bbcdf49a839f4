"""The ratings of contests up to referee-run/2, whose intervals come from a Bayesian bootstrap.

Every deal gets a random weight, as do the prior's half win and half loss, and the ratings are
fitted again. The random numbers must be drawn in this order, or a stored interval would move.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from referee.stats.bradley_terry import (
    NUMBERS_AT_ONCE,
    BradleyTerry,
    NewtonSolver,
    Vector,
    strengths_to_elo,
)
from referee.stats.rating import (
    RatedSet,
    Rating,
    Sample,
    fit_samples,
    number_deals,
    sort_best_first,
)

_MOST_RESAMPLES, _FEWEST_RESAMPLES, _ROWS_IN_ALL_RESAMPLES = 300, 40, 3_000_000


def bootstrapped(sets: Sequence[RatedSet], shapes: Mapping[int, float]) -> list[Rating]:
    """Ratings, best first. In the stages that have `shapes`, sets of one number share a weight."""
    samples, shape_of = [], {}
    for stage, match, number, _, duels, _ in sets:
        deal = (stage, number) if stage in shapes else (stage, match, number)
        for duel in duels:
            samples.append(Sample(deal, *duel))
            shape_of[deal] = shapes.get(stage, 1.0)
    if not samples:
        return []
    names, field = fit_samples(samples)
    elos = zip(names, field.elo(), strict=True)
    if len(shape_of) < 2:
        return sort_best_first(Rating(name, elo, None, None) for name, elo in elos)
    ends = _intervals(
        field, number_deals(sample.deal for sample in samples), list(shape_of.values())
    )
    return sort_best_first(
        Rating(name, elo, min(low, elo), max(high, elo))
        for (name, elo), (low, high) in zip(elos, ends, strict=True)
    )


def _intervals(
    field: BradleyTerry, deals: list[int], shapes: list[float]
) -> list[tuple[float, float]]:
    """`deals` has an item for each sample, and `shapes` for each deal."""
    random, deal, shape = np.random.default_rng(0), np.array(deals), np.array(shapes)

    def resampled() -> tuple[Vector, Vector]:
        weights = (random.standard_gamma(shape) / shape)[deal]
        won, lost = field.prior / 100 + random.gamma(field.prior / 2, size=(2, field.size))
        return field.totals(weights, won, lost)

    count = min(max(_ROWS_IN_ALL_RESAMPLES // len(deals), _FEWEST_RESAMPLES), _MOST_RESAMPLES)
    at_once, fits = max(1, NUMBERS_AT_ONCE // len(field.first)), []
    for done in range(0, count, at_once):
        resamples = [resampled() for _ in range(min(at_once, count - done))]
        won, played = map(np.array, zip(*resamples, strict=True))
        start = np.tile(field.strength, (len(won), 1))
        fits.append(strengths_to_elo(NewtonSolver(field, won, played).solve(start, tolerance=0.02)))
    low, high = np.percentile(np.concatenate(fits), [2.5, 97.5], axis=0, method="weibull")
    return list(zip(low.tolist(), high.tolist(), strict=True))
