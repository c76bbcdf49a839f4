"""Bradley–Terry ratings for a field of bots, on the Elo scale with a mean of 0."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

DEFAULT_PRIOR = 1.0
# Stands in for a prior of 0: far too weak to move a finite rating, yet it keeps the others finite.
VANISHING_PRIOR = 1e-6
# With fewer, the truth lies beyond the best or the worst of them too often.
FEWEST_DEALS = 5


class Sample(NamedTuple):
    """What `bot` scored against `other` in some games. Samples of one deal are resampled as one."""

    deal: Hashable
    bot: str
    other: str
    points: float
    games: float
    shape: float = 1.0  # of the gamma distribution that its deal's weight is drawn from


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
    fitted = _rate([_sample_from_row(row) for row in rows], prior, seed=None)
    return {rating.name: rating.elo for rating in fitted}


def ratings_with_intervals(
    samples: Iterable[Sample], prior: float = DEFAULT_PRIOR, seed: int = 0
) -> list[Rating]:
    """Ratings, best first, with intervals from resampling the deals."""
    fitted = _rate(list(samples), prior, seed)
    return sorted(fitted, key=lambda rating: (-round(rating.elo, 6), rating.name))


def shape_for(deals: int) -> float | None:
    """The shape that widens an interval to Student's t, or None if the deals are too few for it.

    Weights of shape a give a mean the variance v / (deals · a + 1), where v is the deals' own.
    """
    if deals < FEWEST_DEALS:
        return None
    return ((deals - 1) / t_over_z(deals) ** 2 - 1) / deals


def t_over_z(deals: int) -> float:
    """How much wider Student's 95% interval is than the normal one, within 0.4% from 5 deals."""
    freedom = deals - 1
    return 1 + 1.21 / freedom + 1.85 / freedom**2


def _sample_from_row(row: Sequence[Any]) -> Sample:
    if len(row) != 5 or not all(0 <= count < math.inf for count in row[2:]):
        raise ValueError(f"a row is [bot, other, wins, draws, losses]; got {row!r}")
    bot, other, wins, draws, losses = row
    return Sample(None, bot, other, wins + draws / 2, wins + draws + losses)


def _rate(samples: list[Sample], prior: float, seed: int | None) -> list[Rating]:
    if not 0 <= prior < math.inf:
        raise ValueError(f"prior is a number of games, 0 or more; got {prior!r}")
    if not samples:
        return []
    # Imported here so that a match, which needs no ratings, does not wait for numpy.
    from referee.stats.bradley_terry import Field

    bots: dict[str, int] = {}
    deals: dict[Hashable, int] = {}
    field = Field(
        bot=[bots.setdefault(sample.bot, len(bots)) for sample in samples],
        other=[bots.setdefault(sample.other, len(bots)) for sample in samples],
        deal=[deals.setdefault(sample.deal, len(deals)) for sample in samples],
        points=[sample.points for sample in samples],
        games=[sample.games for sample in samples],
        shape=[sample.shape for sample in samples],
        prior=max(prior, VANISHING_PRIOR),
    )
    if seed is None or len(deals) < 2:
        return [Rating(name, elo, None, None) for name, elo in zip(bots, field.elo(), strict=True)]
    return [
        Rating(name, elo, min(low, elo), max(high, elo))
        for name, elo, (low, high) in zip(bots, field.elo(), field.intervals(seed), strict=True)
    ]
