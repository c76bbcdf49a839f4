"""The process that watches a worker, and makes sure that nothing outlives the referee.

    referee ── keeper ── worker ── bots

When the worker dies, or the referee's end of a pipe closes, as it does even under SIGKILL, the
keeper kills every descendant. It has its own session, so a signal to the referee's process group
does not reach it. If a user's game ends or hangs the worker, the keeper tells the referee so.
"""

import gc
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from referee.engine.processes import system
from referee.engine.processes.channel import Channel
from referee.engine.processes.watchdog import DUMP_SIGNAL, Watchdog
from referee.errors import explain

# What a worker runs: a function, and the arguments that follow the channel.
Task = tuple[Callable[..., None], tuple[Any, ...]]

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_SECONDS_TO_DUMP = 2
_reports: int | None = None  # the worker's pipe to its keeper
_watchdog: Watchdog | None = None
_on_leaving: list[Callable[[], None]] = []


def report_group(leader: int, running: bool) -> None:
    """Tell the keeper of a process group to kill, on a system where it cannot adopt orphans."""
    if _reports is not None and not system.LINUX:
        os.write(_reports, b"%d\n" % (leader if running else -leader))


def signal_process(pid: int, number: int) -> None:
    """Signal a process, or for a negative `pid` a group, unless it has gone."""
    try:  # noqa: SIM105 - `suppress` shows in the cost of a slow bot's move
        os.kill(pid, number)
    except (ProcessLookupError, PermissionError):
        pass


def kill_trees(roots: list[int]) -> None:
    """Kill children of this process with all their descendants, and reap those that have died."""
    groups = system.usage(roots).groups
    # Killing a group also catches a process that forks faster than the tree can be read.
    for group in set(groups.values()) & groups.keys() - {os.getpgrp()}:
        signal_process(-group, signal.SIGKILL)
    for pid in {*groups, *roots}:
        signal_process(pid, signal.SIGKILL)
    for pid in roots:
        system.await_exit(pid, 0.1)
        with suppress(ChildProcessError):
            os.waitpid(pid, os.WNOHANG)


def kill_descendants() -> None:
    """Kill every process below this one. It gives up after ten seconds."""
    give_up = time.monotonic() + 10
    while (left := system.children(os.getpid())) and time.monotonic() < give_up:
        kill_trees(left)


def current_watchdog() -> Watchdog | None:
    """Return the watchdog of this worker, or None if this process is not a worker."""
    return _watchdog


def on_leaving(tidy: Callable[[], None]) -> None:
    """Have this worker call a function as it ends, unless it is killed."""
    _on_leaving.append(tidy)


def keep(lifeline: int, incoming: int, outgoing: int, task: Task | None = None) -> NoReturn:
    """Become the keeper, and start a worker on the channel.

    The worker runs `task`, or without one the task in the first message.
    """
    global _reports, _watchdog
    channel = Channel(incoming, outgoing)
    _on_leaving.clear()  # they are those of the worker that this process was forked from
    try:
        try:
            _detach([lifeline, incoming, outgoing])
            system.adopt_orphans()
            reports, _reports = os.pipe()
            _watchdog = Watchdog(wake=_reports)
            worker = os.fork()
        except OSError as error:
            channel.send(explain(error))
            raise
        if worker == 0:
            os.close(lifeline)
            os.close(reports)
            _work(channel, task)
        os.close(incoming)
        os.close(_reports)
        groups = _wait(lifeline, reports, _watchdog)
        if _watchdog.is_overdue:
            signal_process(worker, DUMP_SIGNAL)
            system.readable(reports, _SECONDS_TO_DUMP)
        for pid in (worker, *(-group for group in groups)):
            signal_process(pid, signal.SIGKILL)
        if fault := _watchdog.find_fault(status=os.waitpid(worker, 0)[1]):
            with suppress(EOFError):
                channel.send(fault)
        os.close(outgoing)
        kill_descendants()
    finally:
        os._exit(0)


def _detach(kept: list[int]) -> None:
    """Leave the referee's session, and let go of its files, its lock and its terminal.

    From here on stdin is empty and stdout leads to stderr, so a game can use either harmlessly.
    """
    os.setsid()
    for number in (*STOP_SIGNALS, signal.SIGPIPE):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2, 1)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, errors="replace", closefd=False)
    for name in os.listdir("/dev/fd"):
        if int(name) > 2 and int(name) not in kept:
            with suppress(OSError):
                os.close(int(name))
    # A keeper that was spawned, not forked, inherited these, and so would every bot.
    for descriptor in kept:
        os.set_inheritable(descriptor, False)


def _wait(lifeline: int, reports: int, watchdog: Watchdog) -> set[int]:
    """Wait until the referee or the worker goes, or a game hangs. Return the groups to kill."""
    poller = select.poll()
    poller.register(lifeline, select.POLLIN)
    poller.register(reports, select.POLLIN)
    groups: set[int] = set()
    while not watchdog.is_overdue:
        ready = dict(poller.poll(watchdog.interval_ms))
        if not ready:
            watchdog.look()
        elif reports in ready and (news := os.read(reports, 1 << 16)):
            for leader in map(int, news.split()):
                groups.add(leader) if leader > 0 else groups.discard(-leader)
        else:
            break
    return groups


def _work(channel: Channel, task: Task | None) -> NoReturn:
    """Be the worker: run the task, and send back any exception that escapes it."""
    try:
        signal.signal(signal.SIGTERM, lambda *_: _leave())
        system.terminate_with_parent()
        system.adopt_orphans()
        gc.set_threshold(50_000)  # a burst of games holds many turns, and makes no garbage
        try:
            function, arguments = task or channel.receive()
            function(channel, *arguments)
        except BaseException as error:
            flush_output()
            channel.send(explain(error))
    finally:
        _leave()


def flush_output() -> None:
    """Write out what a user's game has printed, and Python or C's `printf` is still holding."""
    if _watchdog and _watchdog.interval_ms:
        import ctypes

        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # the game may have closed or replaced it
                stream.flush()
        ctypes.CDLL(None).fflush(None)


def _leave() -> NoReturn:
    """End the worker and all that it started."""
    try:
        assert _watchdog
        _watchdog.end_call()  # to be told to stop within a call is not the game's fault
        kill_descendants()
        flush_output()
        for tidy in _on_leaving:
            tidy()
    finally:
        os._exit(0)
