"""The wrapper round a user's game in a worker.

Every call into the game goes through `call_game`. That turns an exception into a `GameFault` with
the game's file and line, and notes the call for the keeper, which sees an exit, a crash or a hang.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any, TypeVar, cast

from referee.engine.processes.child import GAME_VARIABLE
from referee.engine.processes.keeper import current_watchdog
from referee.errors import GameFault, RefereeError, describe_exception
from referee.games import Dice, Game, IllegalMove, ImpossibleDeal
from referee.games.interface import Deal

T = TypeVar("T")
_Refusal = type[Exception] | tuple[()]


def load_watched(name: str, load: Callable[[], Game], limit_ms: int) -> Game:
    """Load a game in this worker and wrap it. Errors call it `name` until it has loaded."""
    watchdog = current_watchdog()
    assert watchdog, "a user's game only runs in a worker"
    watchdog.set_limit(limit_ms)
    os.environ[GAME_VARIABLE] = str(os.getpid())
    game = call_game(os.fsencode(name), b"", (), load)
    return cast(Game, WatchedGame(game, game.name.encode()))


def unwrap(wrapper: T) -> T:
    """Return the game's own object from the wrapper round a `Game` or a `State`."""
    return cast(T, cast(_Wrapper, wrapper)._inner)


def call_game(game: bytes, method: bytes, refusal: _Refusal, work: Any, *arguments: Any) -> Any:
    """Return `work(*arguments)`, which runs a game's code. It may raise `refusal`.

    The watchdog looks for this function's name in a stack, to see where the game's frames begin.
    """
    watchdog: Any = current_watchdog()
    try:
        watchdog.begin_call(game, method)
        return work(*arguments)
    except BaseException as error:
        if isinstance(error, (RefereeError, refusal)):
            raise
        raise GameFault(f"the game {os.fsdecode(game)} {describe_exception(error)}") from error
    finally:
        watchdog.end_call()


def _watch(method: str, refusal: _Refusal = ()) -> Callable[..., Any]:
    """Make a wrapper's method, which calls the game's method of the same name."""
    label = method.encode()

    def call(self: "_Wrapper", *arguments: object) -> Any:
        return call_game(self._game, label, refusal, getattr(self._inner, method), *arguments)

    return call


class _Wrapper:
    """Has the attributes and class of the object within, so that callers need not know of it."""

    _inner: Any
    _game: bytes  # the game's name

    def __init__(self, inner: object, game: bytes) -> None:
        vars(self).update(_inner=inner, _game=game)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._inner)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._inner, name, value)


class WatchedGame(_Wrapper):
    """Wraps a `Game`, and each `State` that it starts."""

    deal = _watch("deal")
    check_deal = _watch("check_deal", ImpossibleDeal)
    sides = _watch("sides")
    _start = _watch("start", ImpossibleDeal)
    _read_deals = _watch("read_deals", ImpossibleDeal)

    def start(self, *arguments: object) -> "_WatchedState":
        """Start a game, and wrap its state."""
        return _WatchedState(self._start(*arguments), self._game)

    def read_deals(self, text: str, suffix: str) -> Iterator[tuple[int, Deal]]:
        """Yield the deals. The game's method may be a generator, so each step is watched too."""
        deals = iter(self._read_deals(text, suffix))
        while found := call_game(self._game, b"read_deals", ImpossibleDeal, next, deals, None):
            yield found


class _WatchedState(_Wrapper):
    """Wraps a `State`. A method that is missing here would run unwatched."""

    legal = _watch("legal")
    legal_line = _watch("legal_line")
    play = _watch("play", IllegalMove)
    check_move = _watch("check_move", IllegalMove)
    play_tick = _watch("play_tick", IllegalMove)
    view = _watch("view")
    scores = _watch("scores")
    standing = _watch("standing")
    picture = _watch("picture")
    scene = _watch("scene")
    skip = _watch("skip")
    tell = _watch("tell")
    finish = _watch("finish")
    promising_moves = _watch("promising_moves")
    playout_moves = _watch("playout_moves")
    forecast_points = _watch("forecast_points")
    action_names = _watch("action_names")
    numeric_view = _watch("numeric_view")
    _movers = _watch("movers")
    _redeal_unseen = _watch("redeal_unseen")

    # These are read at every move, and a property is several times as quick as `__getattr__`.
    seat = property(lambda self: self._inner.seat)
    events = property(lambda self: self._inner.events)

    def movers(self) -> Iterable[int]:
        """List the movers. The game's method may be a generator, so listing is watched too."""
        return cast(list[int], call_game(self._game, b"movers", (), list, self._movers()))

    def redeal_unseen(self, dice: Dice) -> "_WatchedState | None":
        """Redeal, and wrap the new state if there is one."""
        twin = self._redeal_unseen(dice)
        return None if twin is None else _WatchedState(twin, self._game)

    def __deepcopy__(self, memo: dict[int, Any]) -> "_WatchedState":
        try:
            twin = call_game(self._game, b"__deepcopy__", TypeError, deepcopy, self._inner)
        except TypeError as error:
            raise GameFault(
                f"the game {self._game.decode()} has a State that `copy.deepcopy` cannot copy"
                f" ({error}); give it a `__deepcopy__`"
            ) from None
        return _WatchedState(twin, self._game)
