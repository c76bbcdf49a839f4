"""Interrupts a call into a game that does not return.

It looks at the stack now and then, so a move costs nothing, and a wait for a bot or a person,
which is outside any such call, is never counted.
"""

import select
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import NoReturn

from referee.errors import frames_in_game

_LOOKS = 20  # within the time limit
_overdue: dict[int, FrameType] = {}  # the call that is being stopped, by thread


def game_call(frame: FrameType | None) -> FrameType | None:
    """The call into a game that `frame` is part of, if there is one."""
    stack = list(walk_stack(frame)) if frame else []
    return next((found for found, _ in frames_in_game(reversed(stack))), None)


class Stuck(BaseException):
    """Not an `Exception`, so that a game's own handlers let it through."""

    def __del__(self) -> None:
        # If a bare `except` has swallowed it, it is raised again at the next line.
        call, frame = _overdue.get(threading.get_ident()), sys._getframe().f_back
        if call and frame and game_call(frame) is call:
            frame.f_trace = _raise_stuck
            sys.settrace(lambda *_: None)


def _raise_stuck(*_: object) -> NoReturn:
    raise Stuck


class Watchdog:
    """Raises `Stuck` in the thread that made it, once one call into a game has taken `limit_ms`."""

    def __init__(self, limit_ms: int, has_last_resort: bool) -> None:
        self._spin_seconds = limit_ms / 1000 + 1 if has_last_resort else 0
        self._interval = limit_ms / 1000 / _LOOKS
        self._thread = threading.get_ident()
        self._call: FrameType | None = None
        self._looks = 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        # A signal also ends a wait, but only the main thread takes one, and it has one alarm.
        is_main = threading.current_thread() is threading.main_thread()
        can_signal = is_main and not any(signal.getitimer(signal.ITIMER_REAL))
        try:
            with self._by_signal() if can_signal else self._by_thread():
                yield
        finally:
            _overdue.pop(self._thread, None)

    def _is_overdue(self, frame: FrameType | None) -> bool:
        # Counting looks, not time, forgives a pause of the whole machine.
        call = game_call(frame)
        if call is not self._call:
            self._call, self._looks = call, 0
        elif select.select([], [2], [], 0)[1]:  # or else a pager may be holding up its printing
            self._looks += 1
        if call is None or self._looks < _LOOKS:
            return False
        _overdue[self._thread] = call
        return True

    @contextmanager
    def _by_signal(self) -> Iterator[None]:
        looking = threading.Lock()

        def look(_: int, frame: FrameType | None) -> None:
            self._expect_look_within(self._spin_seconds)
            # Under a short limit, the next alarm can come in the middle of a look.
            if not looking.locked():
                with looking:
                    if self._is_overdue(frame):
                        raise Stuck

        handler = signal.signal(signal.SIGALRM, look)
        signal.setitimer(signal.ITIMER_REAL, self._interval, self._interval)
        self._expect_look_within(self._spin_seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
            self._expect_look_within(0)

    def _expect_look_within(self, cpu_seconds: float) -> None:
        """C code that spins lets no look happen. Then SIGPROF comes, for `last_resort`."""
        if self._spin_seconds:
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds, cpu_seconds)

    @contextmanager
    def _by_thread(self) -> Iterator[None]:
        import ctypes

        done = threading.Event()

        def look() -> None:
            while not done.wait(self._interval):
                if self._is_overdue(sys._current_frames().get(self._thread)):
                    thread = ctypes.c_ulong(self._thread)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stuck))

        looker = threading.Thread(target=look, daemon=True)
        looker.start()
        try:
            yield
        finally:
            done.set()
            looker.join()
