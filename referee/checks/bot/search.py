"""Searches any game for rare positions, using only what its seats are sent.

Random games seldom reach an extreme, so the search climbs hills. For each trait it keeps the game
that holds the record, and makes small changes to that game's dice or moves to try to beat it.

A second record is kept for *forced* turns, which a seat reaches without ever having had a choice.
They are the most useful, since every bot reaches them whatever it plays.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from referee.base.seeds import derive
from referee.checks.bot.scripts import OPEN_ENDED, Script, Trait, measure_traits
from referee.engine.game_process import in_game_process
from referee.engine.loop import LONGEST_GAME
from referee.engine.position import Position
from referee.games import Dice, Game
from referee.games.options import Options
from referee.games.sides import sides_of

T = TypeVar("T")

# The search's budget counts turns and their words, and not time, so that it repeats exactly.
_TURN_EFFORT = 250
_WORD_EFFORT = 5
_SAMPLE_EFFORT = 2_000_000  # spent first, on random games
_SEARCH_EFFORT = 18_000_000  # the whole budget
_TURNS_PAST_PEAK = 6  # how far a changed game is played beyond the turn of its record
_MOST_TARGETS = 40


class Target(NamedTuple):
    """A script that takes `trait` to `amount`, if the bot makes the script's moves."""

    trait: Trait
    amount: int
    script: Script


class _Choices(NamedTuple):
    """Everything that decides a game, as numbers from 0 to 1 that the search can change."""

    players: int
    throws: list[float]  # one for each use of the deal's dice
    picks: list[float]  # one for each turn, which selects among the legal moves


class _RecordKey(NamedTuple):
    """What a record is kept for."""

    trait: Trait
    forced: bool  # the seat had only one legal move at each of its earlier turns


class _Peak(NamedTuple):
    """The highest amount of a trait in one game, with its turn and the means to replay the game."""

    amount: int
    turn: int
    choices: _Choices
    script: Script


class _LoadedDice(Dice):
    """Dice that give the numbers in `throws`, and append random ones to it when those run out."""

    def __init__(self, throws: list[float], random: Random) -> None:
        super().__init__("")
        self._numbers, self._random, self._used = throws, random, 0

    def _next(self) -> float:
        if self._used == len(self._numbers):
            self._numbers.append(self._random.random())
        self._used += 1
        return self._numbers[self._used - 1]

    def below(self, limit: int) -> int:
        return min(int(self._next() * limit), limit - 1)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())


@in_game_process
def find_rare_targets(
    game: Game, options: Options, tables: Sequence[int], seed: str
) -> list[Target]:
    """Search for scripts that reach extreme positions, and list them with the rarest first."""
    search = _Search(game, options, derive(seed, "rare positions"))
    samples: list[dict[_RecordKey, _Peak]] = []
    while search.effort < _SAMPLE_EFFORT:
        players = (min(tables), max(tables))[len(samples) % 2]
        samples.append(search.play(_Choices(players, [], [])))
    search.improve()

    def commonness(target: Target) -> int:
        """How many of the random games went as far as the target does."""
        keys = _RecordKey(target.trait, True), _RecordKey(target.trait, False)
        return sum(any(k in s and s[k].amount >= target.amount for k in keys) for s in samples)

    forced_first = sorted(search.records.items(), key=lambda item: not item[0].forced)
    targets = [Target(key.trait, peak.amount, peak.script) for key, peak in forced_first]
    return sorted(targets, key=commonness)[:_MOST_TARGETS]


class _Search:
    """A search in progress: the record for each trait, and the effort spent so far."""

    def __init__(self, game: Game, options: Options, seed: str) -> None:
        self.effort = 0
        self.records: dict[_RecordKey, _Peak] = {}
        self._game, self._options, self._seed = game, options, seed
        self._random = Random(seed)
        self._varied: set[Trait] = set()  # the traits whose peaks differ between games

    def improve(self) -> None:
        """Spend the rest of the budget evenly on the records that look as if they can be beaten."""
        growing = {trait for trait in self._varied if trait[0] in OPEN_ENDED}
        spent = {key: 0 for key in self.records if key.trait in growing}
        while spent and self.effort < _SEARCH_EFFORT:
            key, before = min(spent, key=spent.__getitem__), self.effort
            record = self.records[key]
            self.play(self._mutate(record), record.turn + _TURNS_PAST_PEAK)
            spent[key] += self.effort - before

    def play(self, choices: _Choices, most_turns: int = LONGEST_GAME) -> dict[_RecordKey, _Peak]:
        """Play the game that `choices` decides, note any new records, and return its peaks."""
        game, (players, throws, picks) = self._game, choices
        deal = game.deal(_LoadedDice(throws, self._random), players, self._options)
        position = Position(game, deal, players, self._options)
        moves: list[str] = []
        has_chosen: set[int] = set()
        sides = sides_of(game, players, self._options)
        events_seen = [0] * len(sides)
        # Each trait's highest (amount, turn, seat): first in unforced turns, then in forced ones.
        highest: tuple[dict[Trait, tuple[int, int, int]], ...] = ({}, {})
        while (seat := position.state.seat) is not None and (turn := len(moves)) < most_turns:
            traits = measure_traits(position.state, events_seen[seat], turn + 1)
            events_seen[seat] = len(position.state.events)
            so_far = highest[seat not in has_chosen]
            for trait, amount in traits.items():
                if trait not in so_far or amount > so_far[trait][0]:
                    so_far[trait] = amount, turn, seat
            if len(legal := position.state.legal()) > 1:
                has_chosen.add(seat)
            if turn == len(picks):
                picks.append(self._random.random())
            moves.append(position.play(legal[int(picks[turn] * len(legal))]))
            words = sum(amount for (kind, _), amount in traits.items() if kind == "most")
            self.effort += _TURN_EFFORT + _WORD_EFFORT * words
        self.effort += 4 * _TURN_EFFORT
        scripts = [Script(sides, seat, self._seed, deal, moves) for seat in range(len(sides))]
        peaks = {
            _RecordKey(trait, bool(forced)): _Peak(amount, turn, choices, scripts[seat])
            for forced, found in enumerate(highest)
            for trait, (amount, turn, seat) in found.items()
        }
        self._note_records(peaks)
        return peaks

    def _note_records(self, peaks: dict[_RecordKey, _Peak]) -> None:
        for key, peak in peaks.items():
            record = self.records.setdefault(key, peak)
            if peak.amount != record.amount:
                self._varied.add(key.trait)
            # A tie takes the record too, so that the search can cross a plateau.
            if peak.amount >= record.amount:
                self.records[key] = peak

    def _mutate(self, peak: _Peak) -> _Choices:
        """Copy a peak's choices with a few changes, each a swap of two throws or one new move."""
        random, (players, throws, picks) = self._random, peak.choices
        throws, picks = throws.copy(), picks.copy()
        for _ in range(random.randint(1, 3)):
            if len(throws) > 1 and random.random() < 0.8:
                a, b = random.sample(range(len(throws)), 2)
                throws[a], throws[b] = throws[b], throws[a]
            else:
                picks[random.randrange(peak.turn + 1)] = random.random()
        return _Choices(players, throws, picks)
