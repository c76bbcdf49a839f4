"""Says what happened when a game's C code exits, crashes or spins, where no exception can reach.

Python is not safe to run in a C signal handler, but the process is about to end in any case.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from traceback import walk_stack
from typing import NoReturn

from referee.errors import last_place


@contextmanager
def last_resort(give_up: Callable[[int | None, str], NoReturn]) -> Iterator[None]:
    """`give_up` takes the signal, or None for an exit, and the place in the game's code."""
    import ctypes

    libc = ctypes.CDLL(None)
    libc.signal.argtypes = ctypes.c_int, ctypes.c_void_p
    libc.signal.restype = ctypes.c_void_p
    pid, thread = os.getpid(), threading.get_ident()

    def blame_game(number: int | None) -> None:
        stack = list(walk_stack(sys._current_frames().get(thread)))
        if os.getpid() == pid and (place := last_place(reversed(stack))):
            give_up(number, place)

    def on_signal(number: int) -> None:
        if number != signal.SIGPROF:
            libc.signal(number, None)
        blame_game(number)
        if number != signal.SIGPROF:
            os.kill(os.getpid(), number)

    for_c = ctypes.CFUNCTYPE(None, ctypes.c_int)
    signal_handler, exit_handler = for_c(on_signal), for_c(lambda _: blame_game(None))
    with ExitStack() as undo:
        for number in (signal.SIGPROF, signal.SIGSEGV, signal.SIGABRT):
            undo.callback(libc.signal, number, libc.signal(number, signal_handler))
        # Only glibc is known to let a handler be taken back, as it must be before Python ends.
        if hasattr(libc, "gnu_get_libc_version"):
            libc["__cxa_atexit"](exit_handler, None, exit_handler)
            undo.callback(libc["__cxa_finalize"], exit_handler)
        yield
