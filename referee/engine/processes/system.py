"""Every Linux-only call, each with a plainer answer for other systems.

Setting REFEREE_PORTABLE=1 selects the plainer answers on Linux too.
"""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from referee.engine.processes import proc

LINUX = sys.platform == "linux" and not os.environ.get("REFEREE_PORTABLE")

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_KCMP_CALLS, _KCMP_VM = {"x86_64": 312, "aarch64": 272}, 1
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_NS_PER_TICK = 10**9 // os.sysconf("SC_CLK_TCK")
_LISTS_CHILDREN = LINUX and os.path.exists(f"/proc/self/task/{os.getpid()}/children")
_OFTEN_SHARED_NAMESPACES = ("time", "user")

_claims: list[ExitStack] = []


class Usage(NamedTuple):
    """What some processes and their descendants have used so far."""

    groups: dict[int, int]  # each process's group
    threads: dict[str, tuple[int, int]]  # each thread's ns on a core, and ns waiting for one
    total_ns: int = 0  # on a core, to the nearest tick, with threads and children that have gone
    resident: int = 0
    runnable: bool = False
    taken_ns: int = 0  # when this was read, by `perf_counter_ns`
    members: Mapping[int, list[str]] = {}  # each process's threads, by their paths in /proc
    cpu_clock_ns: int | None = None


NO_USAGE = Usage({}, {})


def _prctl(option: int, value: int) -> None:
    import ctypes

    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def adopt_orphans() -> None:
    """Become the parent of every descendant whose own parent exits."""
    if LINUX:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def terminate_with_parent() -> None:
    if LINUX:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def children(pid: int, threads: Iterable[int | str] = (), again: bool = False) -> list[int]:
    """`again` if they will be asked for often, until the next `proc.close_kept`."""
    if _LISTS_CHILDREN:
        read = proc.reread if again else proc.read
        lists = [read(f"/proc/{pid}/task/{thread}/children") for thread in threads or [pid]]
        return [*map(int, b" ".join(lists).split())]
    pids = filter(str.isdigit, proc.listed("/proc")) if LINUX else ()
    return [int(other) for other in pids if proc.stat(other)[1:2] == [b"%d" % pid]]


def usage(roots: Iterable[int], before: Usage = NO_USAGE) -> Usage:
    """An earlier reading saves listing the threads of a process that still has the same ones."""
    if not LINUX:
        return _usage_by_group(set(roots))
    groups: dict[int, int] = {}
    threads: dict[str, tuple[int, int]] = {}
    members = {}
    ticks = pages = 0
    runnable = False
    waiting = list(roots)
    while waiting:
        pid = waiting.pop()
        if pid in groups or not (stat := proc.stat(pid)):
            continue
        groups[pid] = int(stat[2])
        ticks += int(stat[11]) + int(stat[12]) + int(stat[13]) + int(stat[14])
        runnable |= stat[0] == b"R"
        own = before.members.get(pid) or [f"{pid}/task/{pid}"]
        if len(own) != int(stat[17]) or not _add_times(own, threads):
            own = [f"{pid}/task/{tid}" for tid in proc.listed(f"/proc/{pid}/task")]
            _add_times(own, threads)
        members[pid] = own
        if stat[0] == b"Z" and own[1:]:
            # The first thread has exited, so only the others show the memory.
            stat = proc.stat(own[1]) or stat
        pages += int(stat[21])
        if _LISTS_CHILDREN:
            for thread in own:
                waiting += map(int, proc.reread(f"/proc/{thread}/children").split())
        else:
            waiting += children(pid)
    total, resident, now = ticks * _NS_PER_TICK, pages * _PAGE_BYTES, time.perf_counter_ns()
    return Usage(groups, threads, total, resident, runnable, now, members, cpu_clock_ns(groups))


def cpu_clock_ns(pids: Iterable[int]) -> int | None:
    """Their time on a core, for far less than `usage` costs. None if any of them has gone."""
    total = 0
    try:
        for pid in pids:
            total += time.clock_gettime_ns(~pid << 3 | 2)  # as clock_getcpuclockid numbers it
    except OSError:
        return None
    return total


def _add_times(own: list[str], threads: dict[str, tuple[int, int]]) -> bool:
    """False if any of them has gone."""
    are_there = True
    for thread in own:
        if times := proc.reread(f"/proc/{thread}/schedstat").split():
            threads[thread] = int(times[0]), int(times[1])
        else:
            are_there = False
    return are_there


def wants_a_core(thread: str) -> bool:
    """Whether one of `Usage.threads` is running, or waiting to."""
    return proc.reread(f"/proc/{thread}/stat").rpartition(b")")[2][:2] == b" R"


_last_listing: tuple[float, list[list[int]]] = (-1.0, [])


def _usage_by_group(leaders: set[int]) -> Usage:
    """Memory alone, from `ps`, which is too slow to run more than a few times a second."""
    global _last_listing
    if time.monotonic() - _last_listing[0] > 0.25:
        listing = ""
        with suppress(OSError):
            command = ["ps", "-A", "-o", "pid=,pgid=,rss="]
            listing = subprocess.run(command, capture_output=True, text=True).stdout
        _last_listing = time.monotonic(), [[*map(int, row.split())] for row in listing.splitlines()]
    rows = [row for row in _last_listing[1] if row[1] in leaders]
    return Usage({pid: group for pid, group, _ in rows}, {}, 0, 1024 * sum(row[2] for row in rows))


def memory_over(used: Usage, limit: int) -> bool:
    """Whether processes hold more than `limit` bytes, counting shared pages once."""
    if used.resident <= limit or not LINUX or len(used.groups) == 1:
        return used.resident > limit
    # Shares grow as processes exit, so one reading can count a page more than once.
    return all(_proportional_bytes(used.groups) > limit for _ in range(2))


def _proportional_bytes(pids: Iterable[int]) -> int:
    total = 0
    for pid in map(_living_thread, pids):
        if _borrows_memory(pid):
            continue
        if share := proc.read(f"/proc/{pid}/smaps_rollup").partition(b"\nPss:")[2]:
            total += 1024 * int(share.split()[0])
        elif stat := proc.stat(pid):
            total += _PAGE_BYTES * int(stat[21])
    return total


def _living_thread(pid: int) -> int:
    """A thread that shows the process's memory, which the first does not once it has exited."""
    others = proc.listed(f"/proc/{pid}/task")[1:] if proc.stat(pid)[:1] == [b"Z"] else []
    return int(others[0]) if others else pid


def _borrows_memory(pid: int) -> bool:
    """Whether a process is between vfork and exec, when it shows its parent's memory as its own."""
    import ctypes

    call, stat = _KCMP_CALLS.get(os.uname().machine), proc.stat(pid)
    if call is None or not stat:
        return False
    arguments = map(ctypes.c_long, (call, pid, int(stat[1]), _KCMP_VM, 0, 0))
    return bool(ctypes.CDLL(None).syscall(*arguments) == 0)


def own_wait_ns() -> int:
    """How long this process has waited for a core."""
    times = proc.reread("/proc/self/schedstat").split() if LINUX else []
    return int(times[1]) if times else 0


def boot_id() -> bytes:
    return proc.read("/proc/sys/kernel/random/boot_id") if LINUX else b""


def environment_of(pid: int) -> list[bytes]:
    return proc.read(f"/proc/{pid}/environ").split(b"\0") if LINUX else []


def readable(descriptor: int, seconds: float) -> bool:
    """Wait that long, at most, for something to read or for the other end to close."""
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(1000 * seconds))


def await_exit(pid: int, seconds: float) -> None:
    """Return as soon as a child has exited, and within `seconds`. It may return early."""
    if LINUX:
        with suppress(AttributeError, OSError):
            handle = os.pidfd_open(pid)
            readable(handle, seconds)
            os.close(handle)
            return
    time.sleep(min(seconds, 0.001))


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0) if LINUX else range(os.cpu_count() or 1))


def pin(cores: Iterable[int]) -> None:
    """Keep this process, and those it starts, on these cores."""
    if LINUX:
        with suppress(OSError):
            os.sched_setaffinity(0, cores)


def claim(core: int, place: int) -> bool:
    """Take one of a core's places until this process ends. False if another process has it."""
    if not LINUX:
        return True
    import errno
    from _socket import AF_UNIX, socket  # `socket` itself takes longer to import than a short game

    with ExitStack() as held:
        try:
            token = held.enter_context(closing(socket(AF_UNIX)))
            token.bind(f"\0referee-core-{core}-{place}")
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                return False
        # A socket's name is seen in one network namespace alone. Containers may share no folder
        # either, but the file of a namespace that they have in common is one file to them all.
        for namespace in _OFTEN_SHARED_NAMESPACES:
            with suppress(OSError):
                file = os.open(f"/proc/self/ns/{namespace}", os.O_RDONLY)
                held.callback(os.close, file)
                if not _is_first_to_lock(file, core << 16 | place):
                    return False
        _claims.append(held.pop_all())
    return True


def _is_first_to_lock(file: int, byte: int) -> bool:
    """A read-only file takes only shared locks, so take one and then look for another's."""
    import fcntl
    import struct

    flock = struct.Struct("hhqqi4x")
    fcntl.fcntl(file, fcntl.F_OFD_SETLK, flock.pack(fcntl.F_RDLCK, os.SEEK_SET, byte, 1, 0))
    other = fcntl.fcntl(file, fcntl.F_OFD_GETLK, flock.pack(fcntl.F_WRLCK, os.SEEK_SET, byte, 1, 0))
    return bool(flock.unpack(other)[0] == fcntl.F_UNLCK)
