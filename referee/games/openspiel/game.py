"""Loads an OpenSpiel game as a `Game`, and refuses those that cannot be refereed."""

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
from referee.games import Dice, TeamGame
from referee.games.interface import Deal, check_deal_keys
from referee.games.openspiel import PREFIX
from referee.games.openspiel.parameters import FILE_REASON, options_for, parameters_for
from referee.games.openspiel.state import SpielState, SpielTicks
from referee.games.options import Options

VERSION: str = pyspiel.__version__

_GameType = pyspiel.GameType
_LOAD_ERRORS = (RuntimeError, ValueError, TypeError, IndexError, MemoryError)


def names() -> list[str]:
    """The names of all of OpenSpiel's games, including those that cannot be played here."""
    _register_python_games()
    return sorted(pyspiel.registered_names())


def _register_python_games() -> None:
    """Add the games that are written in Python, which are slow to load and so left until needed."""
    import_module("open_spiel.python.games")


class SpielGame(TeamGame):
    """One of OpenSpiel's games. A deal is a seed for its chance, or is empty if it has none.

    Every seat is a side of its own. It is a `TeamGame` only because `sides` lets the options rule
    out some numbers of players.
    """

    def __init__(self, name: str) -> None:
        kind = _find_game_type(name)
        self.name = PREFIX + kind.short_name
        self.description = kind.long_name
        self._defaults = kind.parameter_specification
        # A game that is not `default_loadable` must be given every parameter.
        self._required = {} if kind.default_loadable else self._defaults
        # A game that wraps another is checked later, once the options say which one it wraps.
        if "game" not in self._defaults or kind.max_num_players < 2:
            _check_playable(self.name, kind)
        if "filename" in self._defaults:
            raise InputError(f"{self.name} cannot be played: it {FILE_REASON}")
        self.players = range(max(2, kind.min_num_players), kind.max_num_players + 1)
        self.options = options_for(self._defaults)

    def __reduce__(self) -> tuple[type["SpielGame"], tuple[str]]:
        """Pickle it by name, so that another process registers it if it is written in Python."""
        return SpielGame, (self.name.removeprefix(PREFIX),)

    def sides(self, players: int, options: Options) -> list[int]:
        return list(range(players)) if players in self._games_by_players(options) else []

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        game = self._games_by_players(options)[players]
        is_deterministic = game.get_type().chance_mode == _GameType.ChanceMode.DETERMINISTIC
        if is_deterministic and "seed" not in self._defaults and not game.max_chance_outcomes():
            return {}
        return {"seed": f"{dice.below(2**128):032x}"}

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        deal = check_deal_keys(deal, self.deal(Dice(""), players, options))
        return {key: str(value) for key, value in deal.items()}

    def start(self, deal: Deal, players: int, options: Options) -> SpielState:
        game, seed = self._games_by_players(options)[players], deal.get("seed", "")
        if "seed" in self._defaults:
            given = {**game.get_parameters(), "seed": Dice(f"{seed} game").below(2**31)}
            game = _load(self.name, given)
        has_ticks = game.get_type().dynamics == _GameType.Dynamics.SIMULTANEOUS
        return (SpielTicks if has_ticks else SpielState)(game, seed)

    def _games_by_players(self, options: Options) -> dict[int, Any]:
        """The loaded OpenSpiel game for each number of players that these options allow."""
        try:
            parameters = json.dumps({**self._required, **parameters_for(self._defaults, options)})
        except _LOAD_ERRORS as error:
            raise _load_error(self.name, error) from None
        return _load_for_each_size(self.name, parameters, self.players)


def _find_game_type(name: str) -> Any:
    """Find the `pyspiel.GameType` with this name, or raise `InputError` with advice."""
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
    """Raise `InputError`, with the reason, if games of this type cannot be refereed."""
    if kind.dynamics == _GameType.Dynamics.MEAN_FIELD:
        reason = "it is a mean field game, of a crowd and not of players"
    elif kind.max_num_players < 2:
        reason = "it is for one player"
    elif kind.chance_mode == _GameType.ChanceMode.SAMPLED_STOCHASTIC:
        reason = "its chance is sampled inside the game, so no deal can fix it"
    elif kind.short_name == "chat_game":  # its type wrongly says that its chance is explicit
        reason = "the same deal gives other text in each process, so its games do not repeat"
    else:
        return
    raise InputError(f"{name} cannot be played: {reason}")


@lru_cache(maxsize=16)
def _load_for_each_size(name: str, parameters: str, sizes: range) -> dict[int, Any]:
    """Load the game for each number of players in `sizes` that it accepts.

    OpenSpiel tells which numbers those are only by failing to load the others. `parameters` is
    JSON, so that it can be a key of the cache.
    """
    given, tables = json.loads(parameters), {}
    try:
        game = _load(name, given)
    except _LOAD_ERRORS as error:
        raise _load_error(name, error) from None
    _check_playable(name, game.get_type())
    if "players" in game.get_type().parameter_specification:
        with _silence_stderr():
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
    game.new_initial_state()  # some games check their parameters only here
    return game


def _load_error(name: str, error: Exception) -> InputError:
    said = " ".join(str(error).split())
    return InputError(f"{name} does not load with these options; OpenSpiel says {quote(said, 300)}")


@contextmanager
def _silence_stderr() -> Iterator[None]:
    """Discard what is written to stderr meanwhile, since OpenSpiel prints each error it raises."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
