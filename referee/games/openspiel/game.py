"""Which of OpenSpiel's games can be played, and at which tables."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from typing import Any

import pyspiel

from referee.base.text import nearest, pick, plural, quote
from referee.errors import InputError
from referee.games import Deal, Dice, Options, TeamGame
from referee.games.interface import with_keys
from referee.games.openspiel import PREFIX
from referee.games.openspiel.parameters import FILE_REASON, options_for, parameters_for
from referee.games.openspiel.state import SpielState, SpielTicks

VERSION: str = pyspiel.__version__

_Kind = pyspiel.GameType
_LOAD_ERRORS = (RuntimeError, ValueError, TypeError, IndexError, MemoryError)


def names() -> list[str]:
    _register_python_games()
    return sorted(pyspiel.registered_names())


def _register_python_games() -> None:
    """Only when they are wanted: they take several times as long to load as all the rest."""
    import_module("open_spiel.python.games")


class SpielGame(TeamGame):
    """A `TeamGame` only so that its options may rule out tables: every seat is its own side."""

    def __init__(self, name: str) -> None:
        kind = _kind_named(name)
        self.name = PREFIX + kind.short_name
        self.description = kind.long_name
        self._defaults = kind.parameter_specification
        # Without defaults of its own, a game insists on being given each parameter.
        self._always = {} if kind.default_loadable else self._defaults
        # One that wraps another game is judged when it has been given that game.
        if "game" not in self._defaults or kind.max_num_players < 2:
            _check_playable(self.name, kind)
        if "filename" in self._defaults:
            raise InputError(f"{self.name} cannot be played: it {FILE_REASON}")
        self.players = range(max(2, kind.min_num_players), kind.max_num_players + 1)
        self.options = options_for(self._defaults)

    def __reduce__(self) -> tuple[type["SpielGame"], tuple[str]]:
        """Another process looks it up afresh, which registers it if it is written in Python."""
        return SpielGame, (self.name.removeprefix(PREFIX),)

    def sides(self, players: int, options: Options) -> list[int]:
        return list(range(players)) if players in self._by_players(options) else []

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        game = self._by_players(options)[players]
        is_certain = game.get_type().chance_mode == _Kind.ChanceMode.DETERMINISTIC
        if is_certain and "seed" not in self._defaults and not game.max_chance_outcomes():
            return {}
        return {"seed": f"{dice.below(2**128):032x}"}

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        deal = with_keys(deal, self.deal(Dice(""), players, options))
        return {key: str(value) for key, value in deal.items()}

    def start(self, deal: Deal, players: int, options: Options) -> SpielState:
        game, seed = self._by_players(options)[players], deal.get("seed", "")
        if "seed" in self._defaults:
            given = {**game.get_parameters(), "seed": Dice(f"{seed} game").below(2**31)}
            game = _load(self.name, given)
        has_ticks = game.get_type().dynamics == _Kind.Dynamics.SIMULTANEOUS
        return (SpielTicks if has_ticks else SpielState)(game, seed)

    def _by_players(self, options: Options) -> dict[int, Any]:
        try:
            parameters = json.dumps({**self._always, **parameters_for(self._defaults, options)})
        except _LOAD_ERRORS as error:
            raise _refusal(self.name, error) from None
        return _tables(self.name, parameters, self.players)


def _kind_named(name: str) -> Any:
    if not pick(name, pyspiel.registered_names()):
        _register_python_games()
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    if found := pick(name, kinds):
        return kinds[found]
    if "(" in name:
        advice = "give its parameters as options, with --option KEY=VALUE"
    elif close := nearest(name, kinds):
        advice = f"did you mean {PREFIX}{close}?"
    else:
        advice = "`referee games openspiel` lists them"
    raise InputError(f"OpenSpiel has no game {quote(name)}; {advice}")


def _check_playable(name: str, kind: Any) -> None:
    if kind.dynamics == _Kind.Dynamics.MEAN_FIELD:
        reason = "it is a mean field game, of a crowd and not of players"
    elif kind.max_num_players < 2:
        reason = "it is for one player"
    elif kind.chance_mode == _Kind.ChanceMode.SAMPLED_STOCHASTIC:
        reason = "its chance is sampled inside the game, so no deal can fix it"
    elif kind.short_name == "chat_game":  # which declares its chance to be explicit
        reason = "the same deal gives other text in each process, so its games do not repeat"
    else:
        return
    raise InputError(f"{name} cannot be played: {reason}")


@lru_cache(maxsize=16)
def _tables(name: str, parameters: str, sizes: range) -> dict[int, Any]:
    """The loaded game for each number of players. OpenSpiel tells which will do only by failing."""
    given, tables = json.loads(parameters), {}
    try:
        game = _load(name, given)
    except _LOAD_ERRORS as error:
        raise _refusal(name, error) from None
    _check_playable(name, game.get_type())
    if "players" in game.get_type().parameter_specification:
        with _quiet():
            for players in sizes:
                with suppress(*_LOAD_ERRORS):
                    sized = _load(name, {**given, "players": players})
                    if sized.num_players() == players:
                        tables[players] = sized
    if not tables and game.num_players() not in sizes:
        for_whom = plural(game.num_players(), "player")
        raise InputError(f"{name} cannot be played: with these options it is for {for_whom}")
    return tables or {game.num_players(): game}


def _load(name: str, parameters: dict[str, Any]) -> Any:
    game = pyspiel.load_game(name.removeprefix(PREFIX), parameters)
    game.new_initial_state()  # where some games first look at their parameters
    return game


def _refusal(name: str, error: Exception) -> InputError:
    said = " ".join(str(error).split())
    return InputError(f"{name} does not load with these options; OpenSpiel says {quote(said, 300)}")


@contextmanager
def _quiet() -> Iterator[None]:
    """OpenSpiel prints every error as well as raising it."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
