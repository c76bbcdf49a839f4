"""Near-identical histories of OpenSpiel's games, with what a seat is sent and what it knows.

Two random games of cards never look alike to a player. So each random history gets some twins,
which differ from it in one card or move and follow it as far as the rules allow.
"""

import random
import runpy
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple
from unittest.mock import patch

import pyspiel
from support import ROOT

from referee.engine.position import Position
from referee.engine.transcript import Transcript
from referee.errors import InputError
from referee.games import Dice
from referee.games.catalog import load_game, openspiel_names
from referee.games.openspiel.state import SpielState
from referee.games.options import settle_options
from referee.games.sides import table_sizes

NEEDED_OPTIONS = runpy.run_path(str(ROOT / "benchmarks" / "openspiel.py"))["OPTIONS"]


class Table(NamedTuple):
    """A game, with any options as KEY=VALUE, and its number of players if not the least."""

    name: str
    options: tuple[str, ...] = ()
    players: int | None = None

    def __str__(self):
        return "-".join(filter(None, [self.name, *self.options, str(self.players or "")]))

    def start(self):
        """The position at the first decision."""
        game = load_game(f"openspiel:{self.name}")
        given = [*NEEDED_OPTIONS.get(self.name, ()), *self.options]
        options = settle_options(game.options, dict(each.split("=", 1) for each in given))
        players = self.players or table_sizes(game, options)[0]
        return Position(game, game.deal(Dice("1"), players, options), players, options)


class Moment(NamedTuple):
    """One turn of a seat. Each field covers the game so far, as that seat had it."""

    seat: int
    sent: tuple  # the text of each of its turns
    picture: str  # of this turn alone
    moves: tuple  # its own
    legal: tuple  # OpenSpiel's legal actions at each of its turns
    observations: tuple  # for each of its turns, OpenSpiel's strings at the steps that led to it
    states: tuple  # OpenSpiel's information state at each of its turns, or ''
    tensors: tuple  # the same two as hashed tensors, as far as the game has them


@cache
def supported_games():
    """The name of every game that is not refused."""
    names = []
    for name in openspiel_names():
        try:
            load_game(name)
        except InputError:
            continue
        names.append(name.removeprefix("openspiel:"))
    return names


def is_open(table):
    """Whether OpenSpiel says that the game hides nothing."""
    game = table.start().state.inner.get_game()
    is_perfect = game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    return is_perfect and game.get_parameters().get("fully_obs", True)


def moments_of(table, histories, twins, turns):
    """The turns of so many seeded histories, and of so many twins of each."""
    dice, moments = random.Random(str(table)), []
    for _ in range(histories):
        first = _Chooser(dice)
        found = _played(table, first, turns)
        moments += found
        for _ in range(twins):
            twin = _Chooser(dice, first.chosen, dice.randrange(len(first.chosen) or 1))
            moments += _played(table, twin, len(found))
    return moments


@dataclass
class _Chooser:
    """Picks actions for chance and players alike: as in `model`, except at the step `changed`."""

    dice: random.Random
    model: list = field(default_factory=list)
    changed: int = -1
    chosen: list = field(default_factory=list)

    def __call__(self, legal):
        step = len(self.chosen)
        wanted = self.model[step : step + 1]
        if step == self.changed:
            choices = [action for action in legal if action not in wanted]
        else:
            # Where the change took this card, the one that it put back takes its place.
            wanted += self.model[self.changed : self.changed + 1]
            choices = [action for action in wanted if action in legal][:1]
        self.chosen.append(self.dice.choice(choices or legal))
        return self.chosen[-1]


def _played(table, choose, turns):
    def pick_outcome(state, outcomes):
        return choose([action for action, chance in outcomes if chance > 0])

    with patch.object(SpielState, "_pick_outcome", pick_outcome):
        position = table.start()
        state, wire = position.state, Transcript(position)
        oracle, moments = _Oracle(state.inner), []
        moves, sent = [()] * state.players, [()] * state.players
        while (seat := state.seat) is not None:
            sent[seat] += (wire.turn(seat),)
            known = oracle.known_to(seat)
            moments.append(Moment(seat, sent[seat], state.picture(seat), moves[seat], *known))
            if len(moments) >= turns:
                break
            names = {action: move for move, action in state.actions(seat).items()}
            moves[seat] += (position.play(names[choose(list(names))]),)
    return moments


class _Oracle:
    """Replays a state's history step by step in OpenSpiel alone, and asks what players know."""

    def __init__(self, followed):
        self._followed, self._own = followed, followed.clone()
        self._kind = followed.get_game().get_type()
        self._players = range(followed.num_players())
        # A player watches from the end of the deal, unless where that comes is a secret.
        if "rnr_" in str(followed.get_game()):
            self._own = followed.get_game().new_initial_state()
        self._steps = len(self._own.history())
        self._strings = [[] for _ in self._players]
        self._tensors = [[] for _ in self._players]
        self._turns = [[] for _ in self._players]
        self._observe()

    def known_to(self, seat):
        """The last four fields of a `Moment`, for a seat that is to move."""
        self._catch_up()
        own, kind = self._own, self._kind
        state = own.information_state_string(seat) if kind.provides_information_state_string else ""
        tensors = _changes(self._tensors[seat])
        if kind.provides_information_state_tensor:
            tensors += (hash(tuple(own.information_state_tensor(seat))),)
        legal = tuple(own.legal_actions(seat))
        self._turns[seat].append((legal, _changes(self._strings[seat]), state, tensors))
        del self._strings[seat][:-1], self._tensors[seat][:-1]
        return zip(*self._turns[seat], strict=True)

    def _catch_up(self):
        history = self._followed.history()
        while self._steps < len(history):
            if self._own.is_simultaneous_node():
                self._own.apply_actions(history[self._steps : self._steps + len(self._players)])
                self._steps += len(self._players)
            else:
                self._own.apply_action(history[self._steps])
                self._steps += 1
            self._observe()

    def _observe(self):
        is_hidden = self._kind.information != pyspiel.GameType.Information.PERFECT_INFORMATION
        for seat in self._players:
            if self._kind.provides_observation_string:
                self._strings[seat].append(self._own.observation_string(seat))
            if self._kind.provides_observation_tensor and is_hidden:
                self._tensors[seat].append(hash((*self._own.observation_tensor(seat),)))


def _changes(values):
    """The values without their repeats, since a player need not know how many steps there were."""
    return tuple(value for value, _ in groupby(values))
