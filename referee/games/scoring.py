"""Turns a game's ranks into points and results, for standings, ratings and pages alike.

`ranks` has each seat's rank, and a lower rank is better. `forfeits` has an item for each seat,
which is true if that seat forfeited.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Result = Literal["win", "draw", "loss"]


class SeatScore(NamedTuple):
    """What a game was worth to one seat. A win is first place alone, and a draw is a shared one."""

    points: float  # the share of its opponents that it outranked, with a tie counting as half
    result: Result


def score_game(ranks: Sequence[int], forfeits: Sequence[object]) -> tuple[SeatScore, ...]:
    """Score a game for each seat. A forfeit is a loss worth 0, even if every seat forfeits."""
    return _scores(tuple(ranks), tuple(forfeits))


def evidence(ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int) -> float:
    """The result of `seat` against `other` that ratings and tests use: 1, ½ or 0.

    Unlike points, the results of the two seats always add up to 1. Two that both forfeit get ½
    each.
    """
    if ranks[seat] == ranks[other] or (forfeits[seat] and forfeits[other]):
        return 0.5
    return float(ranks[seat] < ranks[other])


@lru_cache(maxsize=4096)
def _scores(ranks: tuple[int, ...], forfeits: tuple[object, ...]) -> tuple[SeatScore, ...]:
    return tuple(
        SeatScore(0.0, "loss") if forfeit else _score(rank, ranks)
        for rank, forfeit in zip(ranks, forfeits, strict=True)
    )


def _score(rank: int, ranks: tuple[int, ...]) -> SeatScore:
    outranked = sum(other > rank for other in ranks)
    tied = ranks.count(rank) - 1
    points = (outranked + tied / 2) / (len(ranks) - 1)
    if rank > min(ranks):
        return SeatScore(points, "loss")
    return SeatScore(points, "draw" if tied else "win")
