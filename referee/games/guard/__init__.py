"""Runs third-party games so that printing, exiting and looping harm nothing. See docs/games.md.

A command or a worker is `guarded` from start to end, and pays nothing until it loads such a game.
The API shares its process with the caller, so there only the game's own work is guarded.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

from referee.errors import GameFault
from referee.games.guard.thread import ThreadGuard, rule_time_ms

__all__ = ["guarded", "rule_time_ms"]

# By process too: a forked worker must neither use its parent's guard nor undo it.
_guards: dict[tuple[int, int], ThreadGuard] = {}


@contextmanager
def guarded(
    game: str | None = None,
    *,
    limit_ms: int | None = None,
    give_up: Callable[[GameFault], NoReturn] | None = None,
) -> Iterator[None]:
    """Raise `GameFault` for whatever a game does wrong within.

    Naming a `game` turns the guard on. That, and `limit_ms`, last until the outermost one ends.
    The owner of a process gives `give_up`, to report a fault that cannot be raised, and exit.
    """
    key = os.getpid(), threading.get_ident()
    with ExitStack() as leaving:
        if (guard := _guards.get(key)) is None:
            guard = _guards[key] = ThreadGuard(give_up)
            leaving.callback(_guards.pop, key)
            leaving.callback(guard.close)
        if limit_ms:
            guard.limit_to(limit_ms)
        if game:
            leaving.enter_context(guard.running(game))
        try:
            yield
        except BaseException as error:
            if fault := guard.fault(error):
                raise fault from error
            raise
