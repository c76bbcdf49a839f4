"""What a game is worth to each seat. Standings, ratings and pages all ask here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Result = Literal["win", "draw", "loss"]


class SeatScore(NamedTuple):
    """A win is first place alone, and a draw is first place shared."""

    points: float  # the share of opponents outranked, ties counting half
    result: Result


def score_game(ranks: Sequence[int], forfeits: Sequence[object]) -> tuple[SeatScore, ...]:
    """A score for each seat. A forfeit is a loss worth 0, even if every seat forfeits."""
    return _scores(tuple(ranks), tuple(forfeits))


def evidence(ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int) -> float:
    """What a game shows of `seat`'s strength against `other`: 1, ½ or 0.

    Unlike points, the two sides always add up to 1, so two seats that forfeit are level.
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
