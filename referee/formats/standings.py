"""Ranks the bots of a stage, with each format's tie-breaks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from referee.formats.match import GameResult, Match, Tally, count_games, tidy
from referee.formats.scoring import score_game


@dataclass(frozen=True)
class Standing:
    """A line of a stage's table.

    `points` are game points in a round robin or gauntlet, match points in a Swiss, and matches
    won in a knockout. `tiebreaks` are the format's, by name, in the order that they apply.
    """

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
    score: int
    tiebreaks: Mapping[str, float]
    status: str | None = None  # "withdrawn" or "disqualified"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Merit(NamedTuple):
    """What a format makes of one bot. Higher `order` ranks higher."""

    order: tuple[float, ...]
    points: float
    tiebreaks: dict[str, float]


def ranked(
    entrants: Sequence[str],
    merits: Mapping[str, Merit],
    totals: Mapping[str, Tally],
    statuses: Mapping[str, str],
) -> list[Standing]:
    """Competition ranks. Bots that nothing separates are listed by seed."""
    order = {
        name: () if statuses.get(name) == "disqualified" else merits[name].order
        for name in entrants
    }
    standings: list[Standing] = []
    for seed, name in sorted(enumerate(entrants, 1), key=lambda e: order[e[1]], reverse=True):
        tied = standings and order[standings[-1].name] == order[name]
        total = totals[name]
        standings.append(
            Standing(
                rank=standings[-1].rank if tied else len(standings) + 1,
                name=name,
                seed=seed,
                points=tidy(merits[name].points),
                game_points=tidy(total.points),
                wins=total.wins,
                draws=total.draws,
                losses=total.losses,
                forfeits=total.forfeits,
                walkovers=total.walkovers,
                score=total.score,
                tiebreaks=merits[name].tiebreaks,
                status=statuses.get(name),
            )
        )
    return standings


def total_tallies(entrants: Iterable[str], matches: Iterable[Match]) -> dict[str, Tally]:
    totals = {name: Tally() for name in entrants}
    for match in matches:
        for name, tally in match.tallies.items():
            totals[name].add(tally)
    return totals


def counting(matches: Iterable[Match], disqualified: Collection[str]) -> Iterator[Match]:
    """The matches with disqualified bots struck out. A bot left alone has had a bye."""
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
    return {pair: (tidy(points[pair]), count) for pair, count in games.items() if count}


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


def league_merits(matches: Sequence[Match], totals: Mapping[str, Tally]) -> dict[str, Merit]:
    """Game points, then points among the bots level on those, then total score."""
    points = {name: tidy(total.points) for name, total in totals.items()}
    with_a_tie = (m for m in matches if len({points[n] for n in m.players}) < len(m.players))
    among_equals = dict.fromkeys(totals, 0.0)
    for (bot, other), (gained, _) in crosstable(with_a_tie).items():
        if points[bot] == points[other]:
            among_equals[bot] += gained
    return {
        name: _merit(points[name], head_to_head=among_equals[name], score=total.score)
        for name, total in totals.items()
    }


def swiss_merits(matches: Sequence[Match], totals: Mapping[str, Tally]) -> dict[str, Merit]:
    """Match points, then Buchholz, Sonneborn-Berger and game points."""
    points, buchholz, berger = (dict.fromkeys(totals, 0.0) for _ in range(3))
    meetings = []
    for match in matches:
        if match.due:
            continue
        if match.is_bye:
            points[match.players[0]] += 1
            continue
        share = 1 / (len(match.players) - 1)
        earned = list(zip(match.players, match.points, strict=True))
        for bot, own in earned:
            for other, theirs in earned:
                if other != bot:
                    # Two bots that forfeit every game have not earned a draw.
                    result = 1 if own > theirs else 0.5 if own == theirs > 0 else 0
                    points[bot] += share * result
                    meetings.append((bot, other, share, result))
    for bot, other, share, result in meetings:
        buchholz[bot] += share * points[other]
        berger[bot] += share * result * points[other]
    return {
        name: _merit(
            points[name],
            buchholz=buchholz[name],
            sonneborn_berger=berger[name],
            game_points=total.points,
        )
        for name, total in totals.items()
    }


def _merit(points: float, **tiebreaks: float) -> Merit:
    tiebreaks = {name: tidy(value) for name, value in tiebreaks.items()}
    return Merit((tidy(points), *tiebreaks.values()), points, tiebreaks)
