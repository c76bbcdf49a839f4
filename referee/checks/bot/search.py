"""Searches any game for its rare positions, knowing nothing about it but what its seats are told.

Random games seldom go far from the usual. So the game that holds the record for each trait is
kept, and changed a little at a time, in its dice or its moves, to beat that record. A second
record is kept for turns that a seat reaches with no choice on the way, since every bot reaches
those.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from referee.base.seeds import derive
from referee.checks.bot.scripts import OPEN_ENDED, Script, Trait, traits_of
from referee.engine.game_process import in_game_process
from referee.engine.loop import LONGEST_GAME
from referee.engine.position import Position
from referee.games import Dice, Game, Options
from referee.games.sides import sides_of

T = TypeVar("T")

# Effort counts turns and their words, and not time, so that a search repeats exactly.
_TURN_EFFORT = 250
_WORD_EFFORT = 5
_SAMPLE_EFFORT = 2_000_000
_SEARCH_EFFORT = 18_000_000
_TURNS_PAST_PEAK = 6
_MOST_TARGETS = 40


class Target(NamedTuple):
    """A game that takes `trait` to `amount`, if the bot plays along."""

    trait: Trait
    amount: int
    script: Script


class _Chance(NamedTuple):
    """All that decides a game: numbers from 0 to 1 for the deal's dice, and for each move."""

    players: int
    throws: list[float]
    picks: list[float]


class _Key(NamedTuple):
    trait: Trait
    forced: bool  # the seat had no choice on the way


class _Peak(NamedTuple):
    """The most that one game had of a trait."""

    amount: int
    turn: int
    chance: _Chance
    script: Script


class _LoadedDice(Dice):
    """Dice that show `throws`, adding more to that list as they are needed."""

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
def rare_targets(game: Game, options: Options, tables: Sequence[int], seed: str) -> list[Target]:
    """The games most worth playing, with the rarest first."""
    search = _Search(game, options, derive(seed, "rare positions"))
    samples: list[dict[_Key, _Peak]] = []
    while search.effort < _SAMPLE_EFFORT:
        players = (min(tables), max(tables))[len(samples) % 2]
        samples.append(search.play(_Chance(players, [], [])))
    search.improve()

    def commonness(target: Target) -> int:
        keys = _Key(target.trait, True), _Key(target.trait, False)
        return sum(any(k in s and s[k].amount >= target.amount for k in keys) for s in samples)

    forced_first = sorted(search.records.items(), key=lambda item: not item[0].forced)
    targets = [Target(key.trait, peak.amount, peak.script) for key, peak in forced_first]
    return sorted(targets, key=commonness)[:_MOST_TARGETS]


class _Search:
    def __init__(self, game: Game, options: Options, seed: str) -> None:
        self.effort = 0
        self.records: dict[_Key, _Peak] = {}
        self._game, self._options, self._seed = game, options, seed
        self._random = Random(seed)
        self._varied: set[Trait] = set()

    def improve(self) -> None:
        """Share the remaining effort evenly between the records that can be beaten at all."""
        growing = {trait for trait in self._varied if trait[0] in OPEN_ENDED}
        spent = {key: 0 for key in self.records if key.trait in growing}
        while spent and self.effort < _SEARCH_EFFORT:
            key, before = min(spent, key=spent.__getitem__), self.effort
            record = self.records[key]
            self.play(self._changed(record), record.turn + _TURNS_PAST_PEAK)
            spent[key] += self.effort - before

    def play(self, chance: _Chance, most_turns: int = LONGEST_GAME) -> dict[_Key, _Peak]:
        """Play one game, and note any records that it sets."""
        game, (players, throws, picks) = self._game, chance
        deal = game.deal(_LoadedDice(throws, self._random), players, self._options)
        position = Position(game, deal, players, self._options)
        moves: list[str] = []
        has_chosen: set[int] = set()
        sides = sides_of(game, players, self._options)
        events_seen = [0] * len(sides)
        # For turns reached by choice, and then for forced ones: amount, turn and seat.
        highest: tuple[dict[Trait, tuple[int, int, int]], ...] = ({}, {})
        while (seat := position.state.seat) is not None and (turn := len(moves)) < most_turns:
            traits = traits_of(position.state, events_seen[seat], turn + 1)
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
            _Key(trait, bool(forced)): _Peak(amount, turn, chance, scripts[seat])
            for forced, found in enumerate(highest)
            for trait, (amount, turn, seat) in found.items()
        }
        self._note_records(peaks)
        return peaks

    def _note_records(self, peaks: dict[_Key, _Peak]) -> None:
        for key, peak in peaks.items():
            record = self.records.setdefault(key, peak)
            if peak.amount != record.amount:
                self._varied.add(key.trait)
            # An equal takes the record over, which lets the search drift across level ground.
            if peak.amount >= record.amount:
                self.records[key] = peak

    def _changed(self, peak: _Peak) -> _Chance:
        random, (players, throws, picks) = self._random, peak.chance
        throws, picks = throws.copy(), picks.copy()
        for _ in range(random.randint(1, 3)):
            if len(throws) > 1 and random.random() < 0.8:
                a, b = random.sample(range(len(throws)), 2)
                throws[a], throws[b] = throws[b], throws[a]
            else:
                picks[random.randrange(peak.turn + 1)] = random.random()
        return _Chance(players, throws, picks)
