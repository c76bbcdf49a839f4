"""Turns a contest's games into ratings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from referee.editions import Edition
from referee.formats.interface import Format
from referee.formats.match import GameResult, Match
from referee.stats import Rating, Sample, ratings_with_intervals
from referee.stats.repeats import Repeats
from referee.store.rows import Row


class RatedStage(NamedTuple):
    settings: Format
    matches: Sequence[Match]  # with disqualified bots struck out
    rows: Mapping[tuple[int, int], Sequence[Row]]  # as played, by round and match


class PlayedSet(NamedTuple):
    stage: int
    match: tuple[int, int]
    number: int
    games: Sequence[GameResult]


class Rated(NamedTuple):
    ratings: list[Rating]
    repeats: int  # games that were left out as repeats


def rate(stages: Sequence[RatedStage], edition: Edition) -> Rated:
    sets = list(sets_that_count(stages, edition))
    games = sum(len(match.played) for stage in stages for match in stage.matches)
    repeats = games - sum(len(played.games) for played in sets)
    return Rated(list(_fitted(tuple(samples(stages, sets, edition)))), repeats)


@lru_cache(maxsize=1)  # a run is rated for its standings.csv, and at once again for its summary
def _fitted(evidence: tuple[Sample, ...]) -> list[Rating]:
    return ratings_with_intervals(evidence)


def samples(
    stages: Sequence[RatedStage], sets: Sequence[PlayedSet], edition: Edition
) -> Iterator[Sample]:
    """The games of a set are resampled as one, and so are sets that share a deal."""
    shapes = {}
    for index, (settings, _, _) in enumerate(stages):
        if settings.shares_deals:
            deals = len({played.number for played in sets if played.stage == index})
            shapes[index] = edition.shared_deal_shape(settings, deals)
    for stage, match, number, games in sets:
        shape = shapes.get(stage)
        unit = (stage, number) if shape else (stage, match, number)
        for (bot, other), (points, weight) in _duels(games, edition).items():
            yield Sample(unit, bot, other, points, weight, shape or 1.0)


def sets_that_count(stages: Sequence[RatedStage], edition: Edition) -> Iterator[PlayedSet]:
    repeats: Repeats[PlayedSet] = edition.repeats()
    seatings: dict[object, int] = {}
    for index, stage in enumerate(stages):
        for played, rows in _sets(index, stage, edition):
            # A set can only repeat one in which the same bots sat in the same orders.
            orders, moves = zip(*sorted((tuple(r.players), r.moves) for r in rows), strict=True)
            seating = seatings.setdefault(orders, len(seatings))
            yield from repeats.add(seating << 32 | rows[0].deal, moves, played)


def _sets(index: int, stage: RatedStage, edition: Edition) -> Iterator[tuple[PlayedSet, list[Row]]]:
    for match in stage.matches:
        place = (match.round, match.number)
        by_set: dict[int, list[Row]] = defaultdict(list)
        for row in stage.rows[place]:
            if row.number in match.results:
                size = edition.rated_set_size(stage.settings, len(row.players))
                by_set[row.number // size].append(row)
        for number, rows in by_set.items():
            games = [match.results[row.number] for row in rows]
            yield PlayedSet(index, place, number, games), rows


def _duels(games: Iterable[GameResult], edition: Edition) -> dict[tuple[str, str], list[float]]:
    """The points and games between each two players. Every bot's game weighs 1 in all."""
    duels: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for players, ranks, forfeited, _ in games:
        weight = 1 / (len(players) - 1)
        by_name = sorted(range(len(players)), key=players.__getitem__)
        for seat, other in combinations(by_name, 2):
            duel = duels[players[seat], players[other]]
            duel[0] += weight * edition.evidence(ranks, forfeited, seat, other)
            duel[1] += weight
    return duels
