"""Keeps a game from the process's stdout and stdin, and from ending it.

These belong to the whole process, so they are diverted from when the first thread needs it until
the last has done.
"""

import io
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NoReturn, TextIO

from referee.base.files import fill_standard_descriptors
from referee.games.guard.watchdog import game_call

real_exit = os._exit  # for the referee, which may have to leave from within a game's call
_MOST_HEARD = 100
_heard: dict[int, io.StringIO] = {}  # by thread
_replaced_streams: list[TextIO] = []  # dropping one would close the stderr that it wraps
# `print` keeps no reference to its stream, so freeing one that another thread is using would crash.
_retired: deque[object] = deque(maxlen=64)


class _SharedStream:
    """Stands in for a standard stream: it is one stream to a game, and another to anyone else."""

    def __init__(self, for_game: TextIO, for_others: TextIO, owns_process: bool) -> None:
        self.owner = threading.get_ident() if owns_process else None
        self.for_game = for_game
        self.for_others = for_others

    def _chosen(self) -> TextIO:
        # In a process of the referee's own, a thread that prints is one that a game started.
        is_game = self.owner not in (None, threading.get_ident()) or game_call(sys._getframe())
        return self.for_game if is_game else self.for_others

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def write(self, text: str) -> int:
        stream, heard = self._chosen(), _heard.get(threading.get_ident())
        if stream is self.for_game and heard and heard.tell() < _MOST_HEARD:
            heard.write(text)
        try:
            return stream.write(text)
        except ValueError:  # another thread may have just ended the diversion, and closed it
            return self._chosen().write(text)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")


class _Diversion:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.undo = ExitStack()


_diversions: dict[int, _Diversion] = {}  # by process, so that a forked one starts afresh


@contextmanager
def diverted(owns_process: bool) -> Iterator[None]:
    shared = _diversions.setdefault(os.getpid(), _Diversion())
    with shared.lock:
        if not shared.users:
            shared.undo = _divert(owns_process)
        shared.users += 1
    try:
        yield
    finally:
        with shared.lock:
            shared.users -= 1
            if not shared.users:
                shared.undo.close()


@contextmanager
def overheard(copy: io.StringIO) -> Iterator[None]:
    """Also keep in `copy` the start of what a guarded game prints on this thread."""
    _heard[threading.get_ident()] = copy
    try:
        yield
    finally:
        del _heard[threading.get_ident()]


@contextmanager
def output_settled() -> Iterator[None]:
    """Afterwards, write out what a game left in buffers, and take back a replaced stdout."""
    stdout = sys.stdout
    try:
        yield
    finally:
        if sys.stdout is not stdout:
            _replaced_streams.append(sys.stdout)
            sys.stdout = stdout
        flush()


def flush(*streams: TextIO | None) -> None:
    """Write out these streams, stderr, and all that C's `printf` is holding."""
    for stream in filter(None, [*streams, sys.stderr]):
        with suppress(OSError, ValueError):
            stream.flush()
    _c_library().fflush(None)


@cache
def _c_library() -> Any:
    import ctypes

    return ctypes.CDLL(None)


def _divert(owns_process: bool) -> ExitStack:
    fill_standard_descriptors()
    with ExitStack() as undo:
        undo.enter_context(_moved("stdout", 1, 2, sys.stderr, owns_process))
        empty = io.TextIOWrapper(io.BytesIO())
        if owns_process:
            with open(os.devnull) as nothing:
                undo.enter_context(_moved("stdin", 0, nothing.fileno(), empty, owns_process))
        else:  # a program that calls the API may have read ahead, so its descriptor 0 stays
            undo.enter_context(_installed("stdin", _SharedStream(empty, sys.stdin, owns_process)))
        undo.callback(setattr, os, "_exit", os._exit)
        os._exit = _exit_unless_game(os.getpid())
        return undo.pop_all()


@contextmanager
def _moved(
    name: str, descriptor: int, to: int, for_game: TextIO, owns_process: bool
) -> Iterator[None]:
    """Point a standard descriptor elsewhere, while its stream in `sys` leads where it did.

    Another thread may print at any step, so the stream is replaced first and put back last.
    """
    stream = original = getattr(sys, name)
    with ExitStack() as undo:
        kept = os.dup(descriptor)
        undo.callback(os.close, kept)
        if _is_on(stream, descriptor):
            file = open(kept, "wb" if descriptor else "rb", closefd=False)  # noqa: SIM115
            by_line = bool(stream.line_buffering) or getattr(stream, "write_through", False)
            stream = io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=by_line)
            undo.enter_context(stream)
        undo.enter_context(_installed(name, _SharedStream(for_game, stream, owns_process)))
        flush(original)
        os.dup2(to, descriptor)
        undo.callback(os.dup2, kept, descriptor)
        undo.callback(flush, original)
        yield


def _is_on(stream: TextIO, descriptor: int) -> bool:
    with suppress(OSError, ValueError):
        return isinstance(stream, io.TextIOWrapper) and stream.fileno() == descriptor
    return False


@contextmanager
def _installed(name: str, shared: _SharedStream) -> Iterator[None]:
    original = getattr(sys, name)
    # The terminal's width is asked of `sys.__stdout__`.
    names = [name, f"__{name}__"] if getattr(sys, f"__{name}__") is original else [name]
    for each in names if original else ():
        setattr(sys, each, shared)
    try:
        yield
    finally:
        shared.for_others = original  # someone may have kept it
        _retired.append(shared)
        for each in names:
            setattr(sys, each, original)


def _exit_unless_game(pid: int) -> Any:
    def exit_now(status: int) -> NoReturn:
        # A process that the game has forked may end as it likes.
        if os.getpid() == pid and game_call(sys._getframe()):
            raise SystemExit(status)
        real_exit(status)

    return exit_now
