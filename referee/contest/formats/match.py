"""One pairing's games, and who won it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.games.scores import round_score
from referee.games.scoring import SeatScore, score_game
from referee.runs.sets import whole_sets

Decider = Literal[
    "points", "extra sets", "forfeits", "score", "seed", "walkover", "disqualification", "bye"
]


class GameResult(NamedTuple):
    """A game, with an item per seat in each field. A walkover has no scores."""

    players: tuple[str, ...]
    ranks: tuple[int, ...]
    forfeited: tuple[bool | str, ...]  # or "resign", which scores alike but is no fault
    scores: tuple[float, ...] | None


class Pairing(NamedTuple):
    """Who meets in match `number` of a round, both counted from 1. One player is a bye."""

    round: int
    number: int
    players: tuple[str, ...]
    slot: str | None  # its place in a bracket
    circle: tuple[str, ...]  # the players as they sit in the first game


class Absence(NamedTuple):
    """A withdrawal or disqualification that took effect in `round`.

    `played` has, by match number, the bot's games of that round that were already over.
    It is None if the round had not begun, so that it is paired without the bot.
    """

    name: str
    disqualified: bool
    round: int
    played: Mapping[int, Collection[int]] | None = None

    def precedes(self, round: int) -> bool:
        return self.round < round or (self.round == round and self.played is None)


class LateEntry(NamedTuple):
    """A bot that joined a stage after it began, and plays from `round` on."""

    name: str
    round: int
    gone: Collection[str] = ()  # those that had left the contest by then


@dataclass(slots=True)
class Tally:
    """One bot's games."""

    points: float = 0.0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    walkovers: int = 0  # of the games above, those that were not played
    scored_games: int = 0  # those that were played, and that nobody forfeited or resigned
    score: float = 0  # over those

    @property
    def tidy_score(self) -> float:
        """Each game's score was rounded, yet three thirds must equal one."""
        return round_score(tidy(self.score))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def count(self, earned: SeatScore, games: int = 1) -> None:
        self.points += earned.points * games
        if earned.result == "win":
            self.wins += games
        elif earned.result == "draw":
            self.draws += games
        else:
            self.losses += games

    def add(self, other: "Tally") -> None:
        self.points += other.points
        self.wins += other.wins
        self.draws += other.draws
        self.losses += other.losses
        self.forfeits += other.forfeits
        self.walkovers += other.walkovers
        self.scored_games += other.scored_games
        self.score = round_score(self.score + other.score)


@dataclass(frozen=True)
class Match:
    """A pairing as far as it has been played. It is over when no game is `due`."""

    round: int
    number: int
    players: tuple[str, ...]
    slot: str | None
    circle: tuple[str, ...]
    results: Mapping[int, GameResult]  # by game number, walkovers included
    due: tuple[int, ...]
    tallies: Mapping[str, Tally]
    winner: str | None
    decided_by: Decider | None

    @property
    def points(self) -> list[float]:
        return [tidy(self.tallies[name].points) for name in self.players]

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def loser(self) -> str:
        """Of a match between two that has a winner."""
        return next(name for name in self.players if name != self.winner)

    @property
    def played(self) -> list[int]:
        """The numbers of the games that really took place."""
        return [number for number, game in self.results.items() if game.scores is not None]


def tidy(points: float) -> float:
    """Points without the noise of adding thirds and sevenths, so that equal totals are equal."""
    return int(points) if points == int(points) else round(points, 6)


def judge(
    pairing: Pairing,
    games: int,
    extra_games: int,
    logged: Mapping[int, GameResult],
    absences: Sequence[Absence],
) -> Match:
    """The state of a match, given its games so far and the rulings on its players."""
    players = pairing.players
    if len(players) == 1:
        return Match(*pairing, {}, (), {players[0]: Tally()}, players[0], "bye")
    scheduled = whole_sets(games, len(players))
    most = scheduled + extra_games
    results: dict[int, GameResult] = {}
    tallies = {name: Tally() for name in players}
    numbers = range(scheduled)
    while True:
        found = _results(pairing, numbers, logged, absences)
        results |= found
        count_games(found.values(), tallies)
        if due := tuple(number for number in numbers if number not in found):
            return Match(*pairing, results, due, tallies, None, None)
        leader = sole_best({name: tidy(tally.points) for name, tally in tallies.items()})
        walkover = any(tally.walkovers for tally in tallies.values())
        if leader is not None or walkover or numbers.stop >= most:
            break
        numbers = range(numbers.stop, numbers.stop + len(players))
    if leader is None:
        return Match(*pairing, results, (), tallies, None, None)
    decider: Decider = "walkover" if walkover else "extra sets" if numbers.start else "points"
    return Match(*pairing, results, (), tallies, leader, decider)


def count_games(games: Iterable[GameResult], tallies: Mapping[str, Tally]) -> None:
    for players, ranks, forfeited, scores in games:
        earned = score_game(ranks, forfeited)
        for seat, name in enumerate(players):
            tally = tallies[name]
            tally.count(earned[seat])
            if scores is None:
                tally.walkovers += 1
            elif any(forfeited):
                tally.forfeits += forfeited[seat] is True
            else:
                tally.scored_games += 1
                tally.score = round_score(tally.score + scores[seat])


def _results(
    pairing: Pairing, numbers: range, logged: Mapping[int, GameResult], absences: Sequence[Absence]
) -> dict[int, GameResult]:
    """Those of the games that are settled, by play or by a walkover."""
    if not absences:
        return {number: logged[number] for number in numbers if number in logged}
    absent = tuple(any(name == ruling.name for ruling in absences) for name in pairing.players)
    ranks = tuple(1 + absent.count(False) if away else 1 for away in absent)
    walkover = GameResult(pairing.players, ranks, absent, None)
    played = set(numbers)
    for absence in absences:
        earlier = {} if absence.precedes(pairing.round) else absence.played or {}
        played.intersection_update(earlier.get(pairing.number, ()))
    return {
        number: logged[number] if number in played else walkover
        for number in numbers
        if number in logged or number not in played
    }


def sole_best(values: Mapping[str, float]) -> str | None:
    best = max(values.values())
    leaders = [name for name, value in values.items() if value == best]
    return leaders[0] if len(leaders) == 1 else None
