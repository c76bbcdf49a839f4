"""Adds up a stage's matches, and ranks its bots by what a format makes of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from referee.contest.formats.match import GameResult, LateEntry, Match, count_games
from referee.games.scoring import score_game
from referee.runs.tally import Tally, round_points


class Criterion(NamedTuple):
    """Something that bots are ranked by. More is better."""

    key: str  # in JSON
    title: str  # over its column
    short_title: str
    words: str  # completes "level on" and "ahead on"
    is_share: bool = False


GAME_POINTS = Criterion("points", "Points", "Points", "game points")


class Performance(NamedTuple):
    """What a format makes of one bot."""

    points: float
    values: tuple[float, ...]  # by each of the format's criteria


@dataclass(frozen=True)
class Progress:
    """A stage so far: all that a format pairs and ranks by."""

    entrants: Sequence[str]  # in seeding order
    matches: Sequence[Match]  # as played
    statuses: Mapping[str, str]  # of those that have left
    late: Sequence[LateEntry] = ()  # they are the last of the entrants

    @cached_property
    def present(self) -> list[str]:
        return [name for name in self.entrants if name not in self.statuses]

    @cached_property
    def counting(self) -> Sequence[Match]:
        """The matches with disqualified bots struck out. A bot left alone has had a bye."""
        banned = {name for name, status in self.statuses.items() if status == "disqualified"}
        return list(_without(self.matches, banned)) if banned else self.matches

    @cached_property
    def totals(self) -> dict[str, Tally]:
        totals = {name: Tally() for name in self.entrants}
        for match in self.counting:
            for name, tally in match.tallies.items():
                if name in totals:  # a baseline is not
                    totals[name].add(tally)
        return totals


@dataclass(frozen=True)
class Standing:
    """A line of a stage's table. The format says what `points` and `tiebreaks` are."""

    rank: int
    name: str
    seed: int
    points: float
    game_points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    walkovers: int
    score: float
    tiebreaks: Mapping[str, float]
    status: str | None  # "withdrawn" or "disqualified"
    values: tuple[float, ...]  # by each of the format's criteria
    group: str | None = None

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float | None:
        return self.game_points / self.games if self.games else None

    def to_json(self) -> dict[str, Any]:
        data = {**vars(self), "share": self.share}
        del data["values"]
        if self.group is None:
            del data["group"]
        return data


def rank_entrants(
    progress: Progress,
    performances: Mapping[str, Performance],
    criteria: Sequence[Criterion],
    among: Collection[str] | None = None,
) -> list[Standing]:
    """Competition ranks. Bots that nothing separates are listed by seed."""
    statuses = progress.statuses
    seeded = [e for e in enumerate(progress.entrants, 1) if among is None or e[1] in among]
    order = {
        name: () if statuses.get(name) == "disqualified" else performances[name].values
        for _, name in seeded
    }
    tiebreaks = [criterion.key for criterion in criteria[1:]]
    standings: list[Standing] = []
    for seed, name in sorted(seeded, key=lambda e: order[e[1]], reverse=True):
        tied = standings and order[standings[-1].name] == order[name]
        total, merit = progress.totals[name], performances[name]
        standings.append(
            Standing(
                rank=standings[-1].rank if tied else len(standings) + 1,
                name=name,
                seed=seed,
                points=round_points(merit.points),
                game_points=round_points(total.points),
                wins=total.wins,
                draws=total.draws,
                losses=total.losses,
                forfeits=total.forfeits,
                walkovers=total.walkovers,
                score=total.tidy_score,
                tiebreaks=dict(zip(tiebreaks, merit.values[1:], strict=True)),
                status=statuses.get(name),
                values=merit.values,
            )
        )
    return standings


def _without(matches: Iterable[Match], disqualified: Collection[str]) -> Iterator[Match]:
    for match in matches:
        players = tuple(name for name in match.players if name not in disqualified)
        if players == match.players:
            yield match
        elif players:
            games = match.results if len(players) > 1 else {}
            results = {number: _among(game, players) for number, game in games.items()}
            tallies = {name: Tally() for name in players}
            count_games(results.values(), tallies)
            yield replace(match, players=players, results=results, tallies=tallies)


def _among(game: GameResult, players: Collection[str]) -> GameResult:
    seats = [seat for seat, name in enumerate(game.players) if name in players]
    return GameResult(
        tuple(game.players[seat] for seat in seats),
        tuple(game.ranks[seat] for seat in seats),
        tuple(game.forfeited[seat] for seat in seats),
        game.scores and tuple(game.scores[seat] for seat in seats),
    )


def crosstable(matches: Iterable[Match]) -> dict[tuple[str, str], tuple[float, int]]:
    """For each (bot, opponent) that met: the bot's points against it, and their games."""
    points: dict[tuple[str, str], float] = defaultdict(float)
    games: dict[tuple[str, str], int] = defaultdict(int)
    for match in matches:
        for pair, gained, count in _duels(match):
            points[pair] += gained
            games[pair] += count
    return {pair: (round_points(points[pair]), count) for pair, count in games.items() if count}


def _duels(match: Match) -> Iterator[tuple[tuple[str, str], float, int]]:
    if len(match.players) == 2:
        for bot, other in (match.players, match.players[::-1]):
            yield (bot, other), match.tallies[bot].points, len(match.results)
        return
    for players, ranks, forfeited, _ in match.results.values():
        for a, b in combinations(range(len(players)), 2):
            first, second = score_game((ranks[a], ranks[b]), (forfeited[a], forfeited[b]))
            yield (players[a], players[b]), first.points, 1
            yield (players[b], players[a]), second.points, 1


def head_to_head_results(
    matches: Iterable[Match], level: Mapping[str, float]
) -> tuple[dict[str, float], dict[str, int]]:
    """Each bot's points, and its games, against those on the same `level`."""
    with_a_tie = (m for m in matches if len({level[n] for n in m.players}) < len(m.players))
    points, games = dict.fromkeys(level, 0.0), dict.fromkeys(level, 0)
    for (bot, other), (gained, count) in crosstable(with_a_tie).items():
        if level[bot] == level[other]:
            points[bot] += gained
            games[bot] += count
    return {name: round_points(gained) for name, gained in points.items()}, games
