"""What Linux tells about processes, mostly through /proc, with a plainer answer on other systems.

Setting REFEREE_PORTABLE=1 selects the plainer answers on Linux too.
"""

import os
import resource
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

LINUX = sys.platform == "linux" and not os.environ.get("REFEREE_PORTABLE")

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_KCMP_CALLS, _KCMP_VM = {"x86_64": 312, "aarch64": 272}, 1
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_NS_PER_JIFFY = 10**9 // os.sysconf("SC_CLK_TCK")
# Totals come in whole jiffies, so the difference between two can be this much too high.
_JIFFY_ERROR_NS = 40_000_000
_LISTS_CHILDREN = LINUX and os.path.exists(f"/proc/self/task/{os.getpid()}/children")
_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
_READ_SIZE = 4096
_SHORT_FILE = 448  # bytes; a larger buffer comes from a slower allocator
_MOST_KEPT_OPEN = min(96, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 10)
# Places in what `stat` returns. The CPU times are a process's own and its dead children's.
_STATE, _PARENT, _GROUP, _CPU_TIMES, _THREADS, _PAGES = 0, 1, 2, slice(11, 15), 17, 21


class Usage(NamedTuple):
    """What some processes and their descendants have used so far."""

    groups: dict[int, int]  # each process's group
    threads: dict[str, tuple[int, int]]  # each thread's ns on a core, and ns waiting for one
    total_ns: int = 0  # on a core, to the nearest jiffy, with threads and children that have gone
    resident: int = 0  # bytes
    runnable: bool = False  # a process was running, or waiting to
    taken_ns: int = 0  # when this was read, by `perf_counter_ns`

    def cpu_since(self, before: "Usage") -> int:
        """Return the nanoseconds on a core since an earlier reading."""
        ran = sum(ns - before.threads.get(tid, (0, 0))[0] for tid, (ns, _) in self.threads.items())
        return max(ran, self.total_ns - before.total_ns - _JIFFY_ERROR_NS)

    def demand_since(self, before: "Usage") -> tuple[int, int]:
        """Return the most that one thread has run and waited, and the most that one has waited."""
        wanted = kept_waiting = 0
        for thread, (ran, waited) in self.threads.items():
            ran_before, waited_before = before.threads.get(thread, (0, 0))
            wanted = max(wanted, ran - ran_before + waited - waited_before)
            kept_waiting = max(kept_waiting, waited - waited_before)
        return wanted, kept_waiting


NO_USAGE = Usage({}, {})

_kept_open: dict[str, int] = {}  # descriptors, by their paths below /proc


def read_proc(path: str) -> bytes:
    """Read a file below /proc. It is empty if its process has gone."""
    try:
        descriptor = os.open(f"/proc/{path}", os.O_RDONLY)
    except _GONE:
        return b""
    try:
        data = piece = os.read(descriptor, _READ_SIZE)
        while len(piece) > _READ_SIZE // 2:  # a shorter piece is the last
            piece = os.read(descriptor, _READ_SIZE)
            data += piece
        return data
    except _GONE:
        return b""
    finally:
        os.close(descriptor)


def _reread_proc(path: str) -> bytes:
    """Read a short file below /proc, and keep it open for the next time.

    A watched turn reads about ten of these, and opening one costs far more than reading it.
    """
    try:
        if (descriptor := _kept_open.get(path)) is None:
            if len(_kept_open) >= _MOST_KEPT_OPEN:
                close_proc_files()
            descriptor = _kept_open[path] = os.open(f"/proc/{path}", os.O_RDONLY)
        if len(data := os.pread(descriptor, _SHORT_FILE, 0)) < _SHORT_FILE:
            return data
    except ProcessLookupError:
        close_proc_files()
    except _GONE:
        return b""
    return read_proc(path)


def close_proc_files() -> None:
    """Close the files that were kept open. Call it once a process has gone.

    An open file stays with its process, even after another process has taken the same number.
    """
    while _kept_open:
        os.close(_kept_open.popitem()[1])


os.register_at_fork(after_in_child=close_proc_files)


def _list_proc(folder: str) -> list[str]:
    try:
        return os.listdir(f"/proc/{folder}")
    except _GONE:
        return []


def stat(task: int | str) -> list[bytes]:
    """Return the fields of /proc/TASK/stat from the state onwards, or none if it has gone."""
    return _reread_proc(f"{task}/stat").rpartition(b")")[2].split(None, _PAGES + 1)


def children(pid: int, threads: Iterable[int | str] = (), often: bool = False) -> list[int]:
    """Return the processes that these threads of a process started, or by default its first.

    With `often`, the files that list them are kept open until `close_proc_files`.
    """
    if _LISTS_CHILDREN:
        read = _reread_proc if often else read_proc
        lists = [read(f"{pid}/task/{thread}/children") for thread in threads or [pid]]
        return [*map(int, b" ".join(lists).split())]
    pids = filter(str.isdigit, _list_proc("")) if LINUX else ()
    return [int(other) for other in pids if stat(other)[_PARENT : _PARENT + 1] == [b"%d" % pid]]


def usage(roots: Iterable[int]) -> Usage:
    """Measure these processes and all their descendants."""
    if not LINUX:
        return _usage_by_group(set(roots))
    groups: dict[int, int] = {}
    threads: dict[str, tuple[int, int]] = {}
    jiffies = pages = 0
    runnable = False
    waiting = list(roots)
    while waiting:
        pid = waiting.pop()
        if pid in groups or not (fields := stat(pid)):
            continue
        groups[pid] = int(fields[_GROUP])
        jiffies += sum(map(int, fields[_CPU_TIMES]))
        runnable |= fields[_STATE] == b"R"
        own = [str(pid)] if int(fields[_THREADS]) == 1 else _list_proc(f"{pid}/task")
        for thread in own:
            if times := _reread_proc(f"{pid}/task/{thread}/schedstat").split():
                threads[f"{pid}/task/{thread}"] = int(times[0]), int(times[1])
        if fields[_STATE] == b"Z" and own[1:]:
            # The first thread has exited, so only the others show the memory.
            fields = stat(f"{pid}/task/{own[1]}") or fields
        pages += int(fields[_PAGES])
        waiting += children(pid, own, often=True)
    now = time.perf_counter_ns()
    return Usage(groups, threads, jiffies * _NS_PER_JIFFY, pages * _PAGE_BYTES, runnable, now)


_last_listing: tuple[float, list[list[int]]] = (-1.0, [])


def _usage_by_group(leaders: set[int]) -> Usage:
    """Measure memory alone, with `ps`, which is too slow to run more than a few times a second."""
    global _last_listing
    if time.monotonic() - _last_listing[0] > 0.25:
        listing = ""
        with suppress(OSError):
            command = ["ps", "-A", "-o", "pid=,pgid=,rss="]
            listing = subprocess.run(command, capture_output=True, text=True).stdout
        _last_listing = time.monotonic(), [[*map(int, row.split())] for row in listing.splitlines()]
    rows = [row for row in _last_listing[1] if row[1] in leaders]
    return Usage({pid: group for pid, group, _ in rows}, {}, 0, 1024 * sum(row[2] for row in rows))


def wants_a_core(thread: str) -> bool:
    """Whether one of `Usage.threads` is running, or waiting to."""
    return stat(thread)[:1] == [b"R"]


def own_wait_ns() -> int:
    """Return how long this process has waited for a core, in all."""
    times = _reread_proc("self/schedstat").split() if LINUX else []
    return int(times[1]) if times else 0


def memory_over(used: Usage, limit: int) -> bool:
    """Whether processes hold more than `limit` bytes, counting shared pages once."""
    if used.resident <= limit or not LINUX or len(used.groups) == 1:
        return used.resident > limit
    # Shares grow as processes exit, so one reading can count a page more than once.
    return all(_proportional_bytes(used.groups) > limit for _ in range(2))


def _proportional_bytes(pids: Iterable[int]) -> int:
    """Add up the memory of processes, with each shared page divided among its sharers."""
    total = 0
    for pid in map(_living_thread, pids):
        if _borrows_memory(pid):
            continue
        if share := read_proc(f"{pid}/smaps_rollup").partition(b"\nPss:")[2]:
            total += 1024 * int(share.split()[0])
        elif fields := stat(pid):
            total += _PAGE_BYTES * int(fields[_PAGES])
    return total


def _living_thread(pid: int) -> int:
    """Return a thread that shows the process's memory, as the first does not once it has exited."""
    others = _list_proc(f"{pid}/task")[1:] if stat(pid)[:1] == [b"Z"] else []
    return int(others[0]) if others else pid


def _borrows_memory(pid: int) -> bool:
    """Whether a process is between vfork and exec, when it shows its parent's memory as its own."""
    import ctypes

    call, fields = _KCMP_CALLS.get(os.uname().machine), stat(pid)
    if call is None or not fields:
        return False
    arguments = map(ctypes.c_long, (call, pid, int(fields[_PARENT]), _KCMP_VM, 0, 0))
    return bool(ctypes.CDLL(None).syscall(*arguments) == 0)


def closed_by_descendants(ancestor: int, pipe: int) -> bool:
    """Whether a process has descendants, and surely none of them has this pipe open."""
    name = f"pipe:[{os.fstat(pipe).st_ino}]"
    try:
        # One look could miss a descriptor as it moves.
        return all(_closed_by_all(children(ancestor), name) for _ in range(3))
    except OSError:  # a process is hidden, or has just changed
        return False


def _closed_by_all(pids: list[int], name: str) -> bool:
    return bool(pids) and not any(name in _open_files(pid) for pid in pids)


def _open_files(pid: int) -> Iterator[str]:
    """Yield the open files of a process and its descendants, with its stdin and stdout first."""
    threads = os.listdir(f"/proc/{pid}/task")
    for thread in threads:
        folder = f"/proc/{pid}/task/{thread}/fd"
        for number in os.listdir(folder):
            yield os.readlink(f"{folder}/{number}")
    for child in children(pid, threads):
        yield from _open_files(child)


def environment_of(pid: int) -> list[bytes]:
    """Return the variables that a process was started with, each as NAME=VALUE."""
    return read_proc(f"{pid}/environ").split(b"\0") if LINUX else []


def boot_id() -> bytes:
    """Return a value that changes whenever the machine restarts."""
    return read_proc("sys/kernel/random/boot_id") if LINUX else b""


def adopt_orphans() -> None:
    """Become the parent of every descendant whose own parent exits."""
    if LINUX:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def terminate_with_parent() -> None:
    """Ask to be sent SIGTERM when this process's parent dies."""
    if LINUX:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


@cache
def load_prctl() -> Callable[..., int]:
    """Return Linux's `prctl`. Call this before a fork, so that no child has to load it again."""
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
    return prctl


def _prctl(option: int, value: int) -> None:
    load_prctl()(option, value, 0, 0, 0)


def readable(descriptor: int, seconds: float) -> bool:
    """Wait that long, at most, for something to read or for the other end to close."""
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(1000 * seconds))


def await_exit(pid: int, seconds: float) -> None:
    """Wait for a child to exit, for `seconds` at most. It may return early."""
    if LINUX:
        with suppress(AttributeError, OSError):
            handle = os.pidfd_open(pid)
            readable(handle, seconds)
            os.close(handle)
            return
    time.sleep(min(seconds, 0.001))
