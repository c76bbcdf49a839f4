"""Rates any number of bots by the Bradley–Terry model, on the Elo scale with a mean of 0.

The numerical work is in `bradley_terry` and `rating_intervals`. They are imported on first use, so
that a match, which needs no ratings, does not wait for numpy.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.stats.intervals import widen_by_shift

if TYPE_CHECKING:
    from referee.stats.bradley_terry import BradleyTerry

DEFAULT_PRIOR = 1.0
# Replaces a prior of 0. It is too weak to move a finite rating, but keeps an unbeaten bot's finite.
VANISHING_PRIOR = 1e-6
# If the weaker bot never wins, the games show only that the gap is wide, and the prior decides how
# wide. So the ratings are fitted again with this weak prior. Where that moves a rating by more than
# this share of its interval's half width, the interval grows on that side by the excess. Both
# values were chosen with benchmarks/contest_intervals.py.
_WEAK_PRIOR = 0.02
_ALLOWED_SHIFT = 0.25


class Sample(NamedTuple):
    """The `points` that `bot` took in some `games` against `other`.

    Samples with the same `deal` are not independent, so the intervals treat them as one
    observation.
    """

    deal: Hashable
    bot: str
    other: str
    points: float
    games: float
    is_repeat: bool = False  # it counts in the ratings, but narrows no interval
    paired_by_results: bool = False  # earlier results decided that these bots should meet


@dataclass(frozen=True)
class Rating:
    """A bot's rating and its 95% interval, whose ends are None if it played too few deals."""

    name: str
    elo: float
    low: float | None
    high: float | None


def ratings(rows: Iterable[Sequence[Any]], prior: float = DEFAULT_PRIOR) -> dict[str, float]:
    """Estimate each bot's rating in Elo, from rows of `[bot, other, wins, draws, losses]`.

    `prior` is how many drawn games against an average opponent each bot is credited with. With 0,
    the ratings are plain maximum likelihood.
    """
    samples = [_sample_from_row(row) for row in rows]
    if not 0 <= prior < math.inf:
        raise ValueError(f"prior is a number of games, 0 or more; got {prior!r}")
    if not samples:
        return {}
    names, model = fit_samples(samples, prior)
    return dict(zip(names, model.elo(), strict=True))


def ratings_with_intervals(samples: Iterable[Sample], seed: int = 0) -> list[Rating]:
    """Estimate each bot's rating and its 95% interval, and list them best first.

    The ratings use every sample. The intervals are computed without the repeats, and are then
    widened by as far as the repeats moved each rating. `seed` fixes the simulation of the
    variances.
    """
    from referee.stats.rating_intervals import half_widths

    played = list(samples)
    distinct = [sample for sample in played if not sample.is_repeat]
    if not distinct:
        return []
    names, model = fit_samples(distinct)
    centres = elos = dict(zip(names, model.elo(), strict=True))
    if len(distinct) < len(played):
        everyone, with_repeats = fit_samples(played)
        elos = dict(zip(everyone, with_repeats.elo(), strict=True))
    found = []
    deals = number_deals(sample.deal for sample in distinct)
    paired_by_results = sum(sample.paired_by_results for sample in distinct) / len(distinct)
    widths = half_widths(model, deals, paired_by_results, seed)
    _, weak_model = fit_samples(distinct, _WEAK_PRIOR)
    for name, half_width, weak_elo in zip(names, widths, weak_model.elo(), strict=True):
        elo, centre = elos[name], centres[name]
        if half_width is None:
            found.append(Rating(name, elo, None, None))
            continue
        low, high = widen_by_shift(centre - half_width, centre + half_width, elo - centre)
        excess = max(abs(weak_elo - centre) - _ALLOWED_SHIFT * half_width, 0)
        low, high = widen_by_shift(low, high, math.copysign(excess, weak_elo - centre))
        found.append(Rating(name, elo, low, high))
    return sort_best_first(found)


def fit_samples(
    samples: Sequence[Sample], prior: float = DEFAULT_PRIOR
) -> tuple[list[str], "BradleyTerry"]:
    """Fit the model to the samples. Return the bots' names in the model's order, and the model."""
    from referee.stats.bradley_terry import BradleyTerry

    bots: dict[str, int] = {}
    model = BradleyTerry(
        bot=[bots.setdefault(sample.bot, len(bots)) for sample in samples],
        other=[bots.setdefault(sample.other, len(bots)) for sample in samples],
        points=[sample.points for sample in samples],
        games=[sample.games for sample in samples],
        prior=max(prior, VANISHING_PRIOR),
    )
    return list(bots), model


def number_deals(deals: Iterable[Hashable]) -> list[int]:
    """Replace each deal with a number from 0, in the order of their first appearance."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(deal, len(numbers)) for deal in deals]


def sort_best_first(found: Iterable[Rating]) -> list[Rating]:
    """Sort ratings from the highest to the lowest, and equal ones by name."""
    return sorted(found, key=lambda rating: (-round(rating.elo, 6), rating.name))


def _sample_from_row(row: Sequence[Any]) -> Sample:
    if len(row) != 5 or not all(0 <= count < math.inf for count in row[2:]):
        raise ValueError(f"a row is [bot, other, wins, draws, losses]; got {row!r}")
    bot, other, wins, draws, losses = row
    return Sample(None, bot, other, wins + draws / 2, wins + draws + losses)


class RatedSet(NamedTuple):
    """What the ratings need from a set: one deal, played by one table in each rotation of seats."""

    stage: int
    match: tuple[int, int]  # the round, and the match's number in it
    number: int  # of the set in its match
    shared_deal: int | None  # the deal's checksum, if other matches of the stage may share it
    duels: tuple[tuple[str, str, float, float], ...]  # two bots, the first's points, their games
    is_repeat: bool

    @property
    def luck(self) -> Hashable:
        """A key that is equal for sets whose results share the luck of one deal.

        A deal can suit one bot against every rival, so such sets are not independent.
        """
        if self.shared_deal is None:
            return self.stage, self.match, self.number
        return self.stage, self.shared_deal, self.number

    @property
    def paired_by_results(self) -> bool:
        """Whether earlier results chose its bots, as is assumed after the first round."""
        return self.stage > 0 or self.match[0] > 1


def rate_sets(sets: Iterable[RatedSet]) -> list[Rating]:
    """Estimate the ratings and intervals of the bots in a contest's sets, best first."""
    samples = []
    for each in sets:
        luck, paired_by_results = each.luck, each.paired_by_results
        samples += [Sample(luck, *duel, each.is_repeat, paired_by_results) for duel in each.duels]
    return ratings_with_intervals(samples)
