"""One match of a contest: its games so far, the walkovers that rulings bring, and its winner."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.games.scores import round_score
from referee.games.scoring import score_game
from referee.runs.sets import whole_sets
from referee.runs.tally import Tally, round_points

# What decided a match.
Decider = Literal[
    "points", "extra sets", "forfeits", "score", "seed", "walkover", "disqualification", "bye"
]


class GameResult(NamedTuple):
    """How one game ended. Each tuple has an item for each side."""

    players: tuple[str, ...]
    ranks: tuple[int, ...]
    forfeited: tuple[bool | str, ...]  # or "resign", which loses too but is not a fault
    scores: tuple[float, ...] | None  # None for a walkover
    deal: int = 0  # this checksum and the next show which sets repeat each other
    moves: int = 0


class Pairing(NamedTuple):
    """A scheduled match: who meets in match `number` of a round, both counted from 1.

    A single player has a bye.
    """

    round: int
    number: int
    players: tuple[str, ...]
    slot: str | None  # its place in a bracket
    circle: tuple[str, ...]  # the players as they sit in the first game


class Absence(NamedTuple):
    """A withdrawal or disqualification that took effect in `round`.

    `played` maps the number of each of the bot's matches in that round to the games that were
    already over, which still count. It is None if the round had not begun, and the round is then
    paired without the bot.
    """

    name: str
    disqualified: bool
    round: int
    played: Mapping[int, Collection[int]] | None = None

    def precedes(self, round: int) -> bool:
        """Whether the bot had already left when this round was paired."""
        return self.round < round or (self.round == round and self.played is None)


class LateEntry(NamedTuple):
    """A bot that joined a stage after it began, and plays from `round` on."""

    name: str
    round: int
    gone: Collection[str] = ()  # the bots that had left the contest by then


class Regrade(NamedTuple):
    """A bot that plays a benchmark's matches again, in a round of its own."""

    name: str
    round: int
    played: Mapping[int, Collection[int]]  # by number, the games of the matches that it replaces


@dataclass(frozen=True)
class Match:
    """A pairing with its results so far. It is over when no game is `due`."""

    round: int
    number: int
    players: tuple[str, ...]
    slot: str | None
    circle: tuple[str, ...]
    results: Mapping[int, GameResult]  # by game number, walkovers included
    due: tuple[int, ...]  # the numbers of the games still to be played
    tallies: Mapping[str, Tally]
    winner: str | None
    decided_by: Decider | None

    @property
    def points(self) -> list[float]:
        """Each player's game points, in the order of `players`."""
        return [round_points(self.tallies[name].points) for name in self.players]

    @property
    def is_bye(self) -> bool:
        """Whether the match has only one player, who wins without playing."""
        return len(self.players) == 1

    @property
    def loser(self) -> str:
        """The player that did not win. Use it only on a decided match between two."""
        return next(name for name in self.players if name != self.winner)

    @property
    def played(self) -> list[int]:
        """The numbers of the games that were really played, which leaves out walkovers."""
        return [number for number, game in self.results.items() if game.scores is not None]


def judge_match(
    pairing: Pairing,
    games: int,
    next_length: Callable[[Match], int],
    logged: Mapping[int, GameResult],
    absences: Sequence[Absence],
) -> Match:
    """Work out a match's tallies, the games still due and any winner.

    `logged` holds its finished games by number, and `absences` the rulings on its players. Once it
    has had its `games`, it goes on for as long as `next_length` asks for more, unless it has had a
    walkover.
    """
    players = pairing.players
    if len(players) == 1:
        return Match(*pairing, {}, (), {players[0]: Tally()}, players[0], "bye")
    results: dict[int, GameResult] = {}
    tallies = {name: Tally() for name in players}
    numbers = range(whole_sets(games, len(players)))
    was_tied = False
    while True:
        found = _finished_games(pairing, numbers, logged, absences)
        results |= found
        count_games(found.values(), tallies)
        if due := tuple(number for number in numbers if number not in found):
            return Match(*pairing, results, due, tallies, None, None)
        leader = sole_best({name: round_points(tally.points) for name, tally in tallies.items()})
        walkover = any(tally.walkovers for tally in tallies.values())
        decider: Decider = "walkover" if walkover else "extra sets" if was_tied else "points"
        match = Match(*pairing, results, (), tallies, leader, None if leader is None else decider)
        if walkover or (length := next_length(match)) <= numbers.stop:
            return match
        numbers, was_tied = range(numbers.stop, length), leader is None


def count_games(games: Iterable[GameResult], tallies: Mapping[str, Tally]) -> None:
    """Add each game to the tallies of its players."""
    for players, ranks, forfeited, scores, *_ in games:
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


def _finished_games(
    pairing: Pairing, numbers: range, logged: Mapping[int, GameResult], absences: Sequence[Absence]
) -> dict[int, GameResult]:
    """Return those of the numbered games that have a result, from play or by walkover."""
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
    """Return the name with the highest value, or None if that value is shared."""
    best = max(values.values())
    leaders = [name for name, value in values.items() if value == best]
    return leaders[0] if len(leaders) == 1 else None
