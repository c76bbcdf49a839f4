"""Lets several commands take turns at one league, so that a bot can join while it is playing.

A command that finds the league busy locks a file, and waits. The one that is playing sees that
lock and stops. It plays the rest of its games once the newcomer has finished.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

_WAITING_FILE = ".waiting"


def is_busy(out: Path) -> bool:
    """Return whether another command is writing to the run in `out`."""
    return _is_locked(out)


@contextmanager
def asking_for_turn(out: Path) -> Iterator[None]:
    """Ask the command that is playing to stop, for as long as this context lasts."""
    with open(out / _WAITING_FILE, "ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def let_others_in(out: Path) -> None:
    """Wait until no command is asking for a turn."""
    with open(out / _WAITING_FILE, "ab") as file:
        fcntl.flock(file, fcntl.LOCK_SH)


class EndOfTurn(Event):
    """Counts as set once the caller's own `stop` is, or another command asks for a turn."""

    def __init__(self, out: Path, stop: Event | None) -> None:
        super().__init__()
        self._waiting, self._stop = out / _WAITING_FILE, stop
        self.gave_way = False

    def is_set(self) -> bool:
        if self._stop and self._stop.is_set():
            self.gave_way = False
            return True
        self.gave_way = self.gave_way or _is_locked(self._waiting)
        return self.gave_way


def _is_locked(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False
