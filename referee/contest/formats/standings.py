"""A stage's standings: adding up its matches, ranking its bots, and explaining ties."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from referee.contest.formats.match import GameResult, LateEntry, Match, Regrade, count_games
from referee.games.scoring import score_game
from referee.runs.tally import Tally, round_points


class Criterion(NamedTuple):
    """A figure that bots are ranked by. More is better."""

    key: str  # its name in JSON
    title: str  # the heading of its column
    short_title: str
    words: str  # completes "level on" and "ahead on"
    is_share: bool = False  # True for a fraction, which is shown as a percentage


GAME_POINTS = Criterion("points", "Points", "Points", "game points")
SEED = Criterion("seed", "Seed", "Seed", "seeding, as no tie-break separates them")
_MOST_NAMED = 8


class Performance(NamedTuple):
    """How well one bot has done, as its stage's format measures it."""

    points: float
    values: tuple[float, ...]  # one for each of the format's criteria


@dataclass(frozen=True)
class Progress:
    """A stage so far, which is all that a format needs to pair and rank."""

    entrants: Sequence[str]  # in seeding order
    matches: Sequence[Match]  # as played
    statuses: Mapping[str, str]  # "withdrawn" or "disqualified", for each bot that has left
    late: Sequence[LateEntry] = ()  # these bots come last in `entrants`
    regrades: Sequence[Regrade] = ()

    @cached_property
    def present(self) -> list[str]:
        """The entrants that have not withdrawn or been disqualified, in seeding order."""
        return [name for name in self.entrants if name not in self.statuses]

    @cached_property
    def counting(self) -> Sequence[Match]:
        """The matches that count, without those that a regrade replaced.

        Disqualified bots are struck out. A bot that is left alone in a match has had a bye.
        """
        disqualified = {name for name, status in self.statuses.items() if status == "disqualified"}
        matches = latest_matches(self.matches) if self.regrades else self.matches
        return list(_strike_out(matches, disqualified)) if disqualified else matches

    @cached_property
    def totals(self) -> dict[str, Tally]:
        """Each entrant's tally over the matches that count."""
        totals = {name: Tally() for name in self.entrants}
        for match in self.counting:
            for name, tally in match.tallies.items():
                if name in totals:  # a baseline plays, but is not an entrant
                    totals[name].add(tally)
        return totals


@dataclass(frozen=True)
class Standing:
    """One bot's line in a stage's standings. The format defines `points` and `tiebreaks`."""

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
    values: tuple[float, ...]  # one for each of the format's criteria
    group: str | None = None

    @property
    def games(self) -> int:
        """The number of games, walkovers included."""
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float | None:
        """The game points per game, or None before the first game."""
        return self.game_points / self.games if self.games else None

    def to_json(self) -> dict[str, Any]:
        """Return the line as `--json` prints it."""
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
    """Rank the entrants by their performances, best first, with disqualified bots last.

    Bots that no criterion separates share a rank, as in 1, 2, 2, 4, and are listed by seed. With
    `among`, only those bots are ranked.
    """
    statuses = progress.statuses
    seeds = [e for e in enumerate(progress.entrants, 1) if among is None or e[1] in among]
    order = {
        name: () if statuses.get(name) == "disqualified" else performances[name].values
        for _, name in seeds
    }
    tiebreaks = [criterion.key for criterion in criteria[1:]]
    standings: list[Standing] = []
    for seed, name in sorted(seeds, key=lambda e: order[e[1]], reverse=True):
        tied = standings and order[standings[-1].name] == order[name]
        total, performance = progress.totals[name], performances[name]
        standings.append(
            Standing(
                rank=standings[-1].rank if tied else len(standings) + 1,
                name=name,
                seed=seed,
                points=round_points(performance.points),
                game_points=round_points(total.points),
                wins=total.wins,
                draws=total.draws,
                losses=total.losses,
                forfeits=total.forfeits,
                walkovers=total.walkovers,
                score=total.rounded_score,
                tiebreaks=dict(zip(tiebreaks, performance.values[1:], strict=True)),
                status=statuses.get(name),
                values=performance.values,
            )
        )
    return standings


def latest_matches(matches: Iterable[Match]) -> list[Match]:
    """Return only the last match of each pairing. In a benchmark, it replaces any earlier one."""
    return list({match.players: match for match in matches}.values())


def _strike_out(matches: Iterable[Match], disqualified: Collection[str]) -> Iterator[Match]:
    """Yield the matches as if the disqualified bots had never been in them."""
    for match in matches:
        players = tuple(name for name in match.players if name not in disqualified)
        if players == match.players:
            yield match
        elif players:
            games = match.results if len(players) > 1 else {}
            results = {number: _keep_players(game, players) for number, game in games.items()}
            tallies = {name: Tally() for name in players}
            count_games(results.values(), tallies)
            yield replace(match, players=players, results=results, tallies=tallies)


def _keep_players(game: GameResult, players: Collection[str]) -> GameResult:
    """Cut a game's result down to these players."""
    seats = [seat for seat, name in enumerate(game.players) if name in players]
    return GameResult(
        tuple(game.players[seat] for seat in seats),
        tuple(game.ranks[seat] for seat in seats),
        tuple(game.forfeited[seat] for seat in seats),
        game.scores and tuple(game.scores[seat] for seat in seats),
    )


def crosstable(matches: Iterable[Match]) -> dict[tuple[str, str], tuple[float, int]]:
    """Map each (bot, opponent) that met to the bot's points against it and their games."""
    points: dict[tuple[str, str], float] = defaultdict(float)
    games: dict[tuple[str, str], int] = defaultdict(int)
    for match in matches:
        for pair, gained, count in _pairwise_results(match):
            points[pair] += gained
            games[pair] += count
    return {pair: (round_points(points[pair]), count) for pair, count in games.items() if count}


def _pairwise_results(match: Match) -> Iterator[tuple[tuple[str, str], float, int]]:
    """Yield (bot, opponent), points and games. A larger table counts as a game for each pair."""
    if len(match.players) == 2:
        for bot, other in (match.players, match.players[::-1]):
            yield (bot, other), match.tallies[bot].points, len(match.results)
        return
    for players, ranks, forfeited, *_ in match.results.values():
        for a, b in combinations(range(len(players)), 2):
            first, second = score_game((ranks[a], ranks[b]), (forfeited[a], forfeited[b]))
            yield (players[a], players[b]), first.points, 1
            yield (players[b], players[a]), second.points, 1


def mean(total: float, count: int) -> float:
    """Return a total divided by its count, or 0 if that is 0."""
    return total / count if count else 0.0


def head_to_head_results(
    matches: Iterable[Match], level: Mapping[str, float]
) -> tuple[dict[str, float], dict[str, int]]:
    """Return each bot's points, and its games, against the bots with the same `level`."""
    with_a_tie = (m for m in matches if len({level[n] for n in m.players}) < len(m.players))
    points, games = dict.fromkeys(level, 0.0), dict.fromkeys(level, 0)
    for (bot, other), (gained, count) in crosstable(with_a_tie).items():
        if level[bot] == level[other]:
            points[bot] += gained
            games[bot] += count
    return {name: round_points(gained) for name, gained in points.items()}, games


class CutTie(NamedTuple):
    """A tie for the last place that advances, which a tie-break or the seeding decided."""

    advancing: Sequence[str]
    eliminated: Sequence[str]
    level_on: Criterion
    decided_by: Criterion  # between the last bot in and the first one out
    group: str | None = None

    @property
    def level(self) -> list[str]:
        """All the bots in the tie, best first."""
        return [*self.advancing, *self.eliminated]

    @property
    def in_words(self) -> str:
        """A sentence that names the bots and says what separated them."""
        names = self.level
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
        where = f" in group {self.group}" if self.group else ""
        return (
            f"Tie at the cut{where}: {', '.join(names[:-1])} and {names[-1]}"
            f" are level on {self.level_on.words}; {self.advancing[-1]} advances"
            f" ahead of {self.eliminated[0]} on {self.decided_by.words}."
        )

    def to_json(self) -> dict[str, Any]:
        """Return the tie as `--json` prints it."""
        return {
            "level": self.level,
            "advancing": list(self.advancing),
            "decided_by": self.decided_by.key,
            "reason": self.in_words,
        }


def deciding_criterion(
    above: Standing, below: Standing, criteria: Sequence[Criterion]
) -> Criterion:
    """Return the first criterion on which two bots differ, or `SEED` if there is none.

    Neither bot may be disqualified.
    """
    compared = zip(criteria, above.values, below.values, strict=True)
    return next((criterion for criterion, own, theirs in compared if own != theirs), SEED)


def tie_at_cut(
    lines: Sequence[Standing], places: int, criteria: Sequence[Criterion]
) -> CutTie | None:
    """Return the tie for the last of `places`, or None if the main criterion decided it."""
    if places >= len(lines):
        return None
    last_in, first_out = lines[places - 1], lines[places]
    decided_by = deciding_criterion(last_in, first_out, criteria)
    if decided_by == criteria[0]:
        return None

    def level(side: Sequence[Standing]) -> list[str]:
        return [line.name for line in side if line.values[0] == last_in.values[0]]

    return CutTie(
        level(lines[:places]), level(lines[places:]), criteria[0], decided_by, last_in.group
    )
