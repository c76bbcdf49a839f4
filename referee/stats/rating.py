"""Bradley–Terry ratings for a field of bots, on the Elo scale with a mean of 0."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.stats.intervals import widen_by_shift

if TYPE_CHECKING:
    from referee.stats.bradley_terry import BradleyTerry

DEFAULT_PRIOR = 1.0
# Stands in for a prior of 0: far too weak to move a finite rating, yet it keeps the others finite.
VANISHING_PRIOR = 1e-6
# Games that are never upset show only that a gap is wide, and the prior then decides how wide.
# So an interval also reaches towards the fit under this prior, by as much of the way as is over
# this share of its half width. benchmarks/contest_intervals.py chose both.
_WEAK_PRIOR = 0.02
_ALLOWED_PULL = 0.25


class Sample(NamedTuple):
    """What `bot` scored against `other` in some games. Samples of one `deal` share their luck."""

    deal: Hashable
    bot: str
    other: str
    points: float
    games: float
    is_repeat: bool = False  # it counts in the ratings, but narrows no interval
    by_results: bool = False  # earlier results decided that these bots should meet


@dataclass(frozen=True)
class Rating:
    """A rating and its 95% interval, which is None when there are too few deals to tell."""

    name: str
    elo: float
    low: float | None
    high: float | None


def ratings(rows: Iterable[Sequence[Any]], prior: float = DEFAULT_PRIOR) -> dict[str, float]:
    """Each bot's Elo, from rows of `[bot, other, wins, draws, losses]`.

    `prior` is how many drawn games against an average opponent each bot is credited with;
    0 gives plain maximum likelihood.
    """
    samples = [_sample_from_row(row) for row in rows]
    if not 0 <= prior < math.inf:
        raise ValueError(f"prior is a number of games, 0 or more; got {prior!r}")
    if not samples:
        return {}
    names, field = fit_samples(samples, prior)
    return dict(zip(names, field.elo(), strict=True))


def ratings_with_intervals(samples: Iterable[Sample], seed: int = 0) -> list[Rating]:
    """Ratings from all the samples, best first, with intervals from those that are no repeats."""
    from referee.stats.rating_intervals import half_widths

    played = list(samples)
    distinct = [sample for sample in played if not sample.is_repeat]
    if not distinct:
        return []
    names, field = fit_samples(distinct)
    centres = elos = dict(zip(names, field.elo(), strict=True))
    if len(distinct) < len(played):
        everyone, with_repeats = fit_samples(played)
        elos = dict(zip(everyone, with_repeats.elo(), strict=True))
    found = []
    deals = number_deals(sample.deal for sample in distinct)
    by_results = sum(sample.by_results for sample in distinct) / len(distinct)
    all_reaches, freer = (
        half_widths(field, deals, by_results, seed),
        fit_samples(distinct, _WEAK_PRIOR)[1],
    )
    for name, reach, free_elo in zip(names, all_reaches, freer.elo(), strict=True):
        elo, centre = elos[name], centres[name]
        if reach is None:
            found.append(Rating(name, elo, None, None))
        else:
            ends = widen_by_shift(centre - reach, centre + reach, elo - centre)
            pull = max(abs(free_elo - centre) - _ALLOWED_PULL * reach, 0)
            found.append(
                Rating(name, elo, *widen_by_shift(*ends, math.copysign(pull, free_elo - centre)))
            )
    return sort_best_first(found)


def fit_samples(
    samples: Sequence[Sample], prior: float = DEFAULT_PRIOR
) -> tuple[list[str], "Field"]:
    """The bots' names, and the fit that numbers them in that order."""
    # Imported here so that a match, which needs no ratings, does not wait for numpy.
    from referee.stats.bradley_terry import BradleyTerry

    bots: dict[str, int] = {}
    field = BradleyTerry(
        bot=[bots.setdefault(sample.bot, len(bots)) for sample in samples],
        other=[bots.setdefault(sample.other, len(bots)) for sample in samples],
        points=[sample.points for sample in samples],
        games=[sample.games for sample in samples],
        prior=max(prior, VANISHING_PRIOR),
    )
    return list(bots), field


def number_deals(deals: Iterable[Hashable]) -> list[int]:
    """A number for each, from 0, with the same number for the same deal."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(deal, len(numbers)) for deal in deals]


def sort_best_first(found: Iterable[Rating]) -> list[Rating]:
    """The ratings in order, and equal ones by name."""
    return sorted(found, key=lambda rating: (-round(rating.elo, 6), rating.name))


def _sample_from_row(row: Sequence[Any]) -> Sample:
    if len(row) != 5 or not all(0 <= count < math.inf for count in row[2:]):
        raise ValueError(f"a row is [bot, other, wins, draws, losses]; got {row!r}")
    bot, other, wins, draws, losses = row
    return Sample(None, bot, other, wins + draws / 2, wins + draws + losses)
