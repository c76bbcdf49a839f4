"""The process that makes sure nothing outlives the referee.

    referee ── keeper ── worker ── bots

The keeper only waits. When the worker dies, or the referee's end of a pipe closes, as it does
even under SIGKILL, the keeper kills every descendant. It has its own session, so a signal to the
referee's process group does not reach it.
"""

import gc
import os
import select
import signal
import sys
import time
from contextlib import suppress
from typing import NoReturn

from referee.engine.processes import system
from referee.engine.processes.channel import Channel
from referee.errors import RefereeError, explain
from referee.games.guard import guarded
from referee.games.guard.diversion import real_exit

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_reports: int | None = None  # the worker's pipe to its keeper


def report_group(leader: int, running: bool) -> None:
    """Where orphans cannot be adopted, tell the keeper which process groups to kill."""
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
    give_up = time.monotonic() + 10
    while (left := system.children(os.getpid())) and time.monotonic() < give_up:
        kill_trees(left)


def keep(lifeline: int, incoming: int, outgoing: int) -> NoReturn:
    """Become the keeper, and start a worker on the channel."""
    global _reports
    try:
        try:
            _detach([lifeline, incoming, outgoing])
            system.adopt_orphans()
            reports, _reports = os.pipe()
            worker = os.fork()
        except OSError as error:
            Channel(incoming, outgoing).send(explain(error))
            raise
        if worker == 0:
            os.close(lifeline)
            os.close(reports)
            _work(Channel(incoming, outgoing))
        for descriptor in (incoming, outgoing, _reports):
            os.close(descriptor)
        groups = _watch(lifeline, reports)
        for pid in (worker, *(-group for group in groups)):
            signal_process(pid, signal.SIGKILL)
        os.waitpid(worker, 0)
        kill_descendants()
    finally:
        os._exit(0)


def _detach(kept: list[int]) -> None:
    """Leave the referee's session, and let go of its files, its lock and its terminal."""
    os.setsid()
    for number in (*STOP_SIGNALS, signal.SIGPIPE):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, errors="replace", closefd=False)
    for name in os.listdir("/dev/fd"):
        if int(name) > 2 and int(name) not in kept:
            with suppress(OSError):
                os.close(int(name))
    # A keeper that was spawned, not forked, inherited these, and so would every bot.
    for descriptor in kept:
        os.set_inheritable(descriptor, False)


def _watch(lifeline: int, reports: int) -> set[int]:
    """Wait for the referee or the worker to go. Returns the groups still reported running."""
    poller = select.poll()
    poller.register(lifeline, select.POLLIN)
    poller.register(reports, select.POLLIN)
    groups: set[int] = set()
    while reports in dict(poller.poll()) and (news := os.read(reports, 1 << 16)):
        for leader in map(int, news.split()):
            groups.add(leader) if leader > 0 else groups.discard(-leader)
    return groups


def _work(channel: Channel) -> NoReturn:
    """Call the function in the first message, and send back an exception that escapes it."""

    def give_up(error: RefereeError) -> NoReturn:
        try:
            channel.send(error)
        finally:
            _leave()

    try:
        signal.signal(signal.SIGTERM, lambda *_: _leave())
        system.terminate_with_parent()
        system.adopt_orphans()
        gc.set_threshold(50_000)  # a burst of games holds many turns, and makes no garbage
        try:
            function, arguments = channel.receive()
            with guarded(give_up=give_up):
                function(channel, *arguments)
        except BaseException as error:
            give_up(explain(error))
    finally:
        _leave()


def _leave() -> NoReturn:
    try:
        kill_descendants()
    finally:
        real_exit(0)
