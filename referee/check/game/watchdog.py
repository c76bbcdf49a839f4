"""Interrupts a rule that never returns."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOOKS = 10


class Stuck(BaseException):
    """Not an `Exception`, so that a game's own handlers let it through."""


@contextmanager
def watchdog(progress: Callable[[], object], seconds: float) -> Iterator[None]:
    """Raise `Stuck` in the running code once `progress()` has stood still for `seconds`.

    Only the main thread takes signals, so any other runs unwatched.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    last, looks = progress(), 0

    def look(*_: object) -> None:
        # Counting looks, not time, forgives a pause of the whole machine.
        nonlocal last, looks
        now = progress()
        last, looks = now, looks + 1 if now == last else 0
        if looks >= _LOOKS:
            looks = 0
            raise Stuck

    handler = signal.signal(signal.SIGALRM, look)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds / _LOOKS, seconds / _LOOKS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)
