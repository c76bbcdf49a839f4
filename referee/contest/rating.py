"""Groups a contest's games into sets, finds the repeats among them, and rates the bots."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from referee.contest.edition import ContestEdition
from referee.contest.formats.interface import Format
from referee.contest.formats.match import GameResult, Match
from referee.runs.folder.rows import Row
from referee.stats.rating import RatedSet, Rating
from referee.stats.repeats import Repeats


class StageGames(NamedTuple):
    """One stage's games, as ratings and marks need them."""

    settings: Format
    matches: Sequence[Match]  # with disqualified bots struck out
    rows: Mapping[tuple[int, int], Sequence[Row]]  # as played, by round and match


class PlayedSet(NamedTuple):
    """One set of a match. A repeat has the same bots, seats, deal and moves as an earlier set."""

    stage: int  # from 0
    match: tuple[int, int]  # its round and number
    number: int
    deal: int  # a checksum
    games: Sequence[GameResult]
    is_repeat: bool = False
    comes_again: bool = False  # a later set repeats it


class ContestRatings(NamedTuple):
    """A contest's ratings, best first, and how many of its games were repeats."""

    ratings: list[Rating]
    repeats: int  # such games are no evidence, so they narrow no interval


def rate(stages: Sequence[StageGames], edition: ContestEdition) -> ContestRatings:
    """Rate the bots on the games of all the stages together."""
    sets = played_sets(stages, edition)
    games = sum(len(match.played) for stage in stages for match in stage.matches)
    repeats = games - sum(len(played.games) for played in sets if not played.is_repeat)
    rated = tuple(rated_set(played, stages[played.stage].settings, edition) for played in sets)
    return ContestRatings(
        list(_fit_ratings(edition, rated, tuple(stage.settings for stage in stages))), repeats
    )


@lru_cache(maxsize=1)  # a run is rated twice in a row: for standings.csv and for its summary
def _fit_ratings(
    edition: ContestEdition, sets: tuple[RatedSet, ...], stages: tuple[Format, ...]
) -> list[Rating]:
    return edition.ratings(sets, stages)


def rated_set(played: PlayedSet, settings: Format, edition: ContestEdition) -> RatedSet:
    """Reduce a set to what the ratings need, given the settings of its stage."""
    stage, match, number, deal, games, is_repeat, comes_again = played
    # Sets on a shared deal share its luck. A deal that recurs is part of the game, and not luck.
    shared = deal if settings.shares_deals and not comes_again else None
    duels = tuple([(*bots, won, met) for bots, (won, met) in _duels(games, edition).items()])
    return RatedSet(stage, match, number, shared, duels, is_repeat)


def played_sets(stages: Sequence[StageGames], edition: ContestEdition) -> list[PlayedSet]:
    """List every set: first those that count as evidence, and then the repeats.

    Sets on one deal count once while their moves are the same, and all count once two differ. The
    first part of the list is in the order in which sets came to count.
    """
    repeats: Repeats[int] = edition.repeats()
    seatings: dict[object, int] = {}
    sets, starts, distinct = list[PlayedSet](), list[int](), list[int]()
    for index, stage in enumerate(stages):
        for played, rows in _sets_of_stage(index, stage, edition):
            # A set can only repeat one in which the same bots sat in the same orders.
            orders, moves = zip(*sorted((tuple(r.players), r.moves) for r in rows), strict=True)
            start = seatings.setdefault(orders, len(seatings)) << 32 | played.deal
            distinct += repeats.add(start, moves, len(sets))
            sets.append(played)
            starts.append(start)
    repeated = sorted(set(range(len(sets))).difference(distinct))
    again = {starts[place] for place in repeated}
    return [
        *(
            sets[at]._replace(comes_again=True) if starts[at] in again else sets[at]
            for at in distinct
        ),
        *(sets[at]._replace(is_repeat=True) for at in repeated),
    ]


def _sets_of_stage(
    index: int, stage: StageGames, edition: ContestEdition
) -> Iterator[tuple[PlayedSet, list[Row]]]:
    """Yield each set of a stage, with the rows of its games."""
    for match in stage.matches:
        place = (match.round, match.number)
        by_set: dict[int, list[Row]] = defaultdict(list)
        for row in stage.rows[place]:
            if row.number in match.results:
                size = edition.rated_set_size(stage.settings, len(row.players))
                by_set[row.number // size].append(row)
        for number, rows in by_set.items():
            games = [match.results[row.number] for row in rows]
            yield PlayedSet(index, place, number, rows[0].deal, games), rows


def _duels(
    games: Iterable[GameResult], edition: ContestEdition
) -> dict[tuple[str, str], list[float]]:
    """Total the first one's points, and the games, between each two players.

    A game at a larger table is shared among a bot's opponents, so that it weighs 1 in all.
    """
    duels: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for players, ranks, forfeited, *_ in games:
        weight = 1 / (len(players) - 1)
        by_name = sorted(range(len(players)), key=players.__getitem__)
        for seat, other in combinations(by_name, 2):
            duel = duels[players[seat], players[other]]
            duel[0] += weight * edition.evidence(ranks, forfeited, seat, other)
            duel[1] += weight
    return duels
