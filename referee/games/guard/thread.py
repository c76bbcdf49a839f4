"""One thread's guard: when it is on, and how it words a game's faults."""

import os
import signal
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import NoReturn

from referee.base.units import parse_time, show_time
from referee.errors import GameFault, InputError, RefereeError, place_in_game, raised_by_game
from referee.games.guard import diversion
from referee.games.guard.last_resort import last_resort
from referee.games.guard.watchdog import Stuck, Watchdog

RULE_TIME = "REFEREE_RULE_TIME"


def rule_time_ms(default: str = "10s") -> int:
    """How long one call into a game may take."""
    with suppress(InputError):
        if limit := parse_time(os.environ.get(RULE_TIME) or default):
            return limit
    raise InputError(f"{RULE_TIME} should be a time from 1ms to a day, such as 30s or 5m")


class ThreadGuard:
    def __init__(self, give_up: Callable[[GameFault], NoReturn] | None) -> None:
        self._give_up = give_up
        self._game = ""  # the latest to be named; until there is one, the guard is off
        self._limit_ms = 0
        self._undo = ExitStack()
        self._watch = ExitStack()

    def running(self, game: str) -> AbstractContextManager[None]:
        if not self._game:
            self._limit_ms = self._limit_ms or rule_time_ms()
            self._undo.enter_context(diversion.diverted(owns_process=bool(self._give_up)))
            if self._give_up:
                self._undo.enter_context(last_resort(self._end_process))
            self._restart_watch()
        self._game = game
        return diversion.output_settled()

    def limit_to(self, limit_ms: int) -> None:
        self._limit_ms = limit_ms
        if self._game:
            self._restart_watch()

    def close(self) -> None:
        with self._undo:
            self._watch.close()

    def _restart_watch(self) -> None:
        self._watch.close()
        watchdog = Watchdog(self._limit_ms, has_last_resort=bool(self._give_up))
        self._watch.enter_context(watchdog.watching())

    def fault(self, error: BaseException) -> GameFault | None:
        """The error for the user, if the game is to blame."""
        if not self._game:
            return None
        place = place_in_game(error)
        if isinstance(error, Stuck):
            return self._too_slow(place)
        if isinstance(error, RefereeError) or not raised_by_game(error):
            return None
        if isinstance(error, SystemExit):
            problem = f"tried to exit, by SystemExit in {place}"
        else:
            problem = f"raised {type(error).__name__} in {place}"
        return GameFault(f"the game {self._game} {problem}: {error}".removesuffix(": "))

    def _too_slow(self, place: str | None) -> GameFault:
        more_minutes = min(self._limit_ms // 10_000 + 1, 24 * 60)
        return GameFault(
            f"the game {self._game} did not return within {show_time(self._limit_ms)};"
            f" it was at {place}. If it is only slow, raise the limit by setting the"
            f" environment variable {RULE_TIME}={more_minutes}m"
        )

    def _end_process(self, number: int | None, place: str) -> NoReturn:
        assert self._give_up
        diversion.flush()
        if number == signal.SIGPROF:
            self._give_up(self._too_slow(place))
        problem = f"crashed with {signal.Signals(number).name}" if number else "tried to exit"
        self._give_up(GameFault(f"the game {self._game} {problem} in {place}"))
