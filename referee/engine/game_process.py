"""Finds games, and keeps a user's game out of the referee's own process.

A built-in game is simply imported, and an outside game's YAML file is only read. A user's Python
game may print, exit, crash or hang, so it only runs in workers. A worker that plays games loads it
for itself. In the referee's process, `find_game` gives a `RemoteGame`, which passes each call to a
worker of its own: the game's process. That process ends when nothing refers to the `RemoteGame`.

A call there and back takes far longer than a move. So a function that steps through whole games
is marked `@in_game_process`, and runs there as one call.
"""

import copyreg
import os
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, fields
from functools import partial, wraps
from itertools import count
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar, cast
from weakref import WeakValueDictionary, finalize

from referee.base.text import pick
from referee.engine.processes.channel import Channel
from referee.engine.processes.keeper import current_watchdog, flush_output
from referee.engine.processes.watchdog import rule_time_ms
from referee.engine.processes.worker import Worker, call_in_worker
from referee.engine.watched_game import WatchedGame, load_watched
from referee.errors import InputError, explain
from referee.games import (
    Dice,
    Game,
    IllegalMove,
    ImpossibleDeal,
    Option,
    SimultaneousState,
    State,
    TeamGame,
    catalog,
)
from referee.games.catalog import GameReference, GameSource
from referee.games.identity import Origin, StandIn
from referee.games.interface import Deal
from referee.games.options import Options

P = ParamSpec("P")
T = TypeVar("T")

_OTHER_KINDS = (
    "\nA game may also be a Python file (my_game.py), a YAML file that names another program as its"
    " judge or runner (my_game.yaml), or one of OpenSpiel's (openspiel:NAME)."
)

# The stand-ins that are in use, so that finding a game again starts no second process.
_stand_ins: WeakValueDictionary[tuple[int, GameSource, int], "RemoteGame"] = WeakValueDictionary()


def find_game(reference: GameReference | Path, base: Path = Path()) -> Game:
    """Return the game that the user named: an installed name, or a file under `base`."""
    if isinstance(reference, Game):
        return reference
    return _open_game(find_source(reference, base))


def installed_game(name: str, limit_ms: int | None = None) -> Game:
    """Return the game of this name. It is never a file, so a log cannot run a stranger's code.

    `limit_ms` is for one call into the game, in place of the environment's limit.
    """
    return _open_game(_installed_source(name), limit_ms)


def find_source(reference: str | Path, base: Path = Path()) -> GameSource:
    """Find what to load for the game that the user named, without running any of it."""
    if catalog.is_game_file(str(reference)):
        return catalog.read_game_file(base / os.path.expanduser(reference))
    return _installed_source(str(reference), _OTHER_KINDS)


def _installed_source(name: str, hint: str = "") -> str:
    name = catalog.installed_name(name, hint)
    entry_point = catalog.entry_points().get(name)
    if entry_point and pick(name, catalog.BUILT_IN_GAMES) and not current_watchdog():
        note = f"{name} is the installed game in {entry_point.module}, not the built-in one"
        warnings.warn(catalog.GameReplaced(note), stacklevel=1)
    return name


def _open_game(source: GameSource, limit_ms: int | None = None) -> Game:
    if catalog.is_built_in(source) or (isinstance(source, catalog.GameFile) and source.is_yaml):
        return catalog.load_game(source)
    limit_ms = limit_ms or rule_time_ms()
    if current_watchdog():
        return load_watched(str(source), partial(catalog.load_game, source), limit_ms)
    key = os.getpid(), source, limit_ms  # a fork of the caller must not share its pipes
    if (game := _stand_ins.get(key)) is None:
        process = _GameProcess(source, limit_ms)
        game = _stand_ins[key] = _make_stand_in(process.call(_describe_own_game), process)
    return game


def openspiel_games() -> tuple[list[Game], dict[str, str]]:
    """Return those of OpenSpiel's games that can be played, and the reason for each other one."""
    limit_ms = rule_time_ms()
    playable, refused = call_in_worker(_describe_openspiel_games)
    processes = (_GameProcess(each.attributes["name"], limit_ms) for each in playable)
    return list(map(_make_stand_in, playable, processes)), refused


def in_game_process(function: Callable[P, T]) -> Callable[P, T]:
    """Make a module-level function run in the game's process whenever it is given a `RemoteGame`.

    Its other arguments and its result are then copies, so it must return all that it changes.
    A relative path leads from the folder that was current when the game was found.
    """

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for argument in (*args, *kwargs.values()):
            if isinstance(argument, RemoteGame):
                return cast(T, argument.process.call(run, *args, **kwargs))
        return function(*args, **kwargs)

    return run


# In the referee's process


@dataclass
class _Handle:
    """Names an object, such as a `State`, which the game's process holds while the handle lives."""

    number: int


class _GameProcess:
    """The worker that holds one game. It starts at the first call, and again after it has ended."""

    def __init__(self, source: GameSource, limit_ms: int) -> None:
        self._arguments = source, limit_ms
        self._worker: Worker | None = None
        self._lock = threading.Lock()
        self._handles = count()
        self._released: list[int] = []

    def call(self, function: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:
        """Call a module-level function there. A `RemoteGame` arrives as the game itself."""
        with self._lock:
            if self._worker is None:
                self._worker = Worker(_serve, *self._arguments)
                self._finalizer = finalize(self, self._worker.close)
            released = [self._released.pop() for _ in range(len(self._released))]
            try:
                self._worker.send((function, args, kwargs, released))
                result, error = self._worker.receive()
            except BaseException:  # it has died, or its answer would be taken for the next one's
                self.close()
                raise
        if error is None:
            return result
        try:
            raise error
        finally:
            del error  # or its traceback and this frame would keep each other, and the process

    def close(self) -> None:
        """End the process now, and with it any states that it holds."""
        worker, self._worker = self._worker, None
        if worker:
            self._finalizer.detach()
            worker.close(at_once=True)

    def new_handle(self) -> _Handle:
        """Return a handle for one more object."""
        handle = _Handle(next(self._handles))
        finalize(handle, self._released.append, handle.number)
        return handle


class _Description(NamedTuple):
    """All that a stand-in knows of a game without asking."""

    attributes: dict[str, Any]  # such as `name` and `options`
    bases: tuple[type, ...]  # `TeamGame`, and any built-in game, if it extends them
    origin: Origin


class RemoteGame(StandIn):
    """Stands in for a user's game in the referee's process."""

    def __init__(self, description: _Description, process: _GameProcess) -> None:
        vars(self).update(description.attributes)
        self.origin = description.origin
        self.process = process
        self._known_sides: dict[object, Sequence[int]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _game_in_this_worker, (catalog.reference_to(self),)

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        deal, used_dice = self.process.call(_deal, dice, players, dict(options))
        vars(dice).update(vars(used_dice))
        return cast(Deal, deal)

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        return cast(Deal, self.process.call(_ask, "check_deal", deal, players, dict(options)))

    def sides(self, players: int, options: Options) -> Sequence[int]:
        """Do what `TeamGame.sides` does. Answers are remembered, since a run asks for each game."""
        key = players, *options.items()
        if key not in self._known_sides:
            self._known_sides[key] = self.process.call(_ask, "sides", players, dict(options))
        return self._known_sides[key]

    def read_deals(self, text: str, suffix: str) -> Iterator[tuple[int, Deal]]:
        handle = self.process.new_handle()
        self.process.call(_open_deals, handle, text, suffix)
        while found := self.process.call(_next_deal, handle):
            yield found

    def start(self, deal: Deal, players: int, options: Options) -> State:
        handle = self.process.new_handle()
        has_ticks, shown = self.process.call(_start, handle, deal, players, dict(options))
        kind = _RemoteSimultaneousState if has_ticks else _RemoteState
        return kind(self.process, handle, shown)


def _make_stand_in(description: _Description, process: _GameProcess) -> RemoteGame:
    kind = type(RemoteGame.__name__, (RemoteGame, *description.bases), {})
    return cast(RemoteGame, kind(description, process))


def _forward(method: str) -> Any:
    """Make a method of `_RemoteState`, which calls the real state's method of that name."""
    return lambda self, *arguments: self.call(method, *arguments)


class _RemoteState(State):
    """Stands in for a user's `State`. Each call brings its attributes up to date."""

    def __init__(self, process: _GameProcess, handle: _Handle, shown: dict[str, Any]) -> None:
        self._process, self._handle = process, handle
        self.events = []
        self._update(shown)

    def call(self, method: str, *arguments: object) -> Any:
        """Call a method of the real state, once it has the attributes that the referee sets."""
        known = self.seat, self.forfeited, len(self.events)
        result, shown = self._process.call(_step, self._handle, *known, method, arguments)
        self._update(shown)
        return result

    def _update(self, shown: dict[str, Any]) -> None:
        self.events += shown.pop("new_events")
        vars(self).update(shown)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return cast(Self, self._copy(None))

    def redeal_unseen(self, dice: Dice) -> Self | None:
        return self._copy(dice)

    def _copy(self, dice: Dice | None) -> Self | None:
        """Have the real state copied, or with `dice` redealt, and return a stand-in for that."""
        handle, known = self._process.new_handle(), (self.seat, self.forfeited)
        shown, used_dice = self._process.call(_copy, self._handle, handle, *known, dice)
        if dice:
            vars(dice).update(vars(used_dice))
        return type(self)(self._process, handle, shown) if shown else None

    legal = _forward("legal")
    legal_line = _forward("legal_line")
    play = _forward("play")
    view = _forward("view")
    scores = _forward("scores")
    standing = _forward("standing")
    picture = _forward("picture")
    scene = _forward("scene")
    skip = _forward("skip")
    tell = _forward("tell")
    finish = _forward("finish")
    promising_moves = _forward("promising_moves")
    playout_moves = _forward("playout_moves")
    forecast_points = _forward("forecast_points")
    action_names = _forward("action_names")
    numeric_view = _forward("numeric_view")


class _RemoteSimultaneousState(SimultaneousState, _RemoteState):  # type: ignore[misc]
    """Stands in for a user's `SimultaneousState`."""

    movers = _forward("movers")
    check_move = _forward("check_move")
    play_tick = _forward("play_tick")


# In the game's process

_game: Any = None
_held: dict[int, Any] = {}  # by the number of a handle


def _serve(channel: Channel, source: GameSource, limit_ms: int) -> None:
    """Load the game, and answer each call with its result and its error."""
    global _game
    _game = _open_game(source, limit_ms)
    for function, args, kwargs, released in channel:
        for number in released:
            _held.pop(number, None)
        answer: tuple[object, Exception | None]
        try:
            answer = function(*args, **kwargs), None
        # These two are made again, since the game may have raised a subclass of its own.
        except IllegalMove as error:
            answer = None, IllegalMove(str(error))
        except ImpossibleDeal as error:
            answer = None, ImpossibleDeal(str(error), error.key, error.line)
        except OSError as error:
            answer = None, error
        except Exception as error:
            answer = None, explain(error)
        flush_output()
        channel.send(answer)


def _game_in_this_worker(reference: GameReference) -> Game:
    """Return what a `RemoteGame` becomes when it is sent to a worker."""
    return cast(Game, _game) if _game else find_game(reference)


def _reduce_watched(game: Any) -> tuple[Any, ...]:
    """Say how a worker's game is sent to another worker, which loads it for itself."""
    return find_game, (catalog.reference_to(game),)


copyreg.pickle(WatchedGame, _reduce_watched)


def _describe_own_game() -> _Description:
    return _describe(_game)


def _describe_openspiel_games() -> tuple[list[_Description], dict[str, str]]:
    playable, refused = [], {}
    for name in catalog.openspiel_names():
        try:
            playable.append(_describe(_open_game(name)))
        except InputError as error:
            refused[name] = str(error)
    return playable, refused


def _describe(game: Game) -> _Description:
    """Describe a game with no class that only a process which has loaded it could import."""
    attributes = {name: getattr(game, name) for name in Game.__annotations__}
    attributes["ending_words"] = dict(game.ending_words)
    attributes["options"] = tuple(map(_portable_option, game.options))
    packages = tuple(f"referee.games.{name}" for name in catalog.BUILT_IN_GAMES)
    classes = game.__class__.__mro__
    bases = tuple(
        each for each in classes if each is TeamGame or each.__module__.startswith(packages)
    )
    return _Description(attributes, bases, catalog.origin_of(game))


def _portable_option(option: Option) -> Option:
    if type(option).__module__.startswith("referee."):
        return option
    return Option(*(getattr(option, field.name) for field in fields(Option)))


def _ask(method: str, *arguments: object) -> object:
    return getattr(_game, method)(*arguments)


def _deal(dice: Dice, players: int, options: Options) -> tuple[Deal, Dice]:
    return _game.deal(dice, players, options), dice


def _open_deals(handle: _Handle, text: str, suffix: str) -> None:
    _held[handle.number] = _game.read_deals(text, suffix)


def _next_deal(handle: _Handle) -> object:
    return next(_held[handle.number], None)


def _start(handle: _Handle, *arguments: object) -> tuple[bool, dict[str, Any]]:
    state = _held[handle.number] = _game.start(*arguments)
    return isinstance(state, SimultaneousState), _shown(state, 0)


def _copy(
    handle: _Handle, new: _Handle, seat: int | None, forfeited: set[int], dice: Dice | None
) -> tuple[dict[str, Any] | None, Dice | None]:
    state = _held[handle.number]
    state.seat, state.forfeited = seat, forfeited
    twin = _held[new.number] = state.redeal_unseen(dice) if dice else deepcopy(state)
    return None if twin is None else _shown(twin, 0), dice


def _step(
    handle: _Handle,
    seat: int | None,
    forfeited: set[int],
    events_known: int,
    method: str,
    arguments: tuple[object, ...],
) -> tuple[object, dict[str, Any]]:
    state = _held[handle.number]
    state.seat, state.forfeited = seat, forfeited
    result = getattr(state, method)(*arguments)
    if method in ("legal", "scores"):
        result = list(result)
    elif method == "standing":
        result = _as_numbers(list(result), forfeited)
    return result, _shown(state, events_known)


def _as_numbers(standing: list[Any], forfeited: set[int]) -> list[Any]:
    """Turn a standing, whose values may be of any class, into numbers in the same order."""
    if all(isinstance(value, Real) for value in standing):
        return standing
    playing = {seat: value for seat, value in enumerate(standing) if seat not in forfeited}
    order = sorted(playing.values())
    return [order.index(playing[seat]) if seat in playing else 0 for seat in range(len(standing))]


def _shown(state: State, events_known: int) -> dict[str, Any]:
    shown = {name: getattr(state, name) for name in ("players", "seat", "reason", "forfeited")}
    return shown | {"new_events": state.events[events_known:]}
