"""Counts the cores that a run may use, and gives each worker its own.

A worker's bots share its cores with it, because waking a process on another core costs several
times a whole move.
"""

import errno
import fcntl
import os
import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from referee.engine.processes import system
from referee.errors import InputError

_MOST_SHARERS = 256
_OFTEN_SHARED_NAMESPACES = ("time", "user")

_claims: list[ExitStack] = []  # held open until this process ends


def games_at_once(jobs: int | None, cores_per_game: int) -> int:
    """Return how many games to play at once: `jobs`, or as many as there are cores for."""
    available = len(_usable_cores())
    if cores_per_game > available:
        raise InputError(f"a game cannot have {cores_per_game} cores: {available} can be used here")
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {jobs}")
    return jobs or max(1, min(available, core_quota() or available) // cores_per_game)


def take_cores(wanted: int) -> None:
    """Move to the cores that the fewest other workers, of any run, have taken."""
    if not system.LINUX:
        return
    usable = _usable_cores()
    taken: list[int] = []
    for sharers in range(_MOST_SHARERS):
        for core in usable:
            if core not in taken and claim(core, sharers):
                taken.append(core)
                if len(taken) == min(wanted, len(usable)):
                    _pin(taken)
                    return
    _pin(usable[:wanted])


def _usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0) if system.LINUX else range(os.cpu_count() or 1))


def _pin(cores: Iterable[int]) -> None:
    """Keep this process, and those that it starts, on these cores."""
    with suppress(OSError):
        os.sched_setaffinity(0, cores)


def claim(core: int, place: int) -> bool:
    """Take one of a core's places until this process ends. False if another process has it.

    A core's first worker takes place 0, its second place 1, and so on.
    """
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
    """Lock one byte of a file, and say whether nobody else has locked it.

    A read-only file takes only shared locks, so this takes one and then looks for another's.
    """
    flock = struct.Struct("hhqqi4x")
    fcntl.fcntl(file, fcntl.F_OFD_SETLK, flock.pack(fcntl.F_RDLCK, os.SEEK_SET, byte, 1, 0))
    other = fcntl.fcntl(file, fcntl.F_OFD_GETLK, flock.pack(fcntl.F_WRLCK, os.SEEK_SET, byte, 1, 0))
    return bool(flock.unpack(other)[0] == fcntl.F_UNLCK)


def core_quota(proc: Path = Path("/proc/self")) -> int | None:
    """Return the cores' worth of time that the strictest cgroup allows, if any sets a limit."""
    return min(filter(None, map(_quota_of, _cgroup_folders(proc))), default=None)


def _cgroup_folders(proc: Path) -> Iterator[Path]:
    """Yield the folders of this process's cgroups, v1 or v2, and of those mounted above them."""
    own = {}  # by the type of file system
    for _, controllers, group in (line.split(":", 2) for line in _lines(proc / "cgroup")):
        if not controllers or "cpu" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = Path(group)
    for line in _lines(proc / "mountinfo"):
        mount, _, file_system = line.partition(" - ")
        kind, options = file_system.partition(" ")[0], file_system.rpartition(" ")[2].split(",")
        if (path := own.get(kind)) and (kind == "cgroup2" or "cpu" in options):
            root, point = map(_unescape, mount.split(" ")[3:5])
            # A container may be shown only its own group, under a name that is not the host's.
            below = path.relative_to(root) if path.is_relative_to(root) else Path()
            yield from (point / step for step in (below, *below.parents))


def _quota_of(group: Path) -> int | None:
    files = ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    match [word for file in files for line in _lines(group / file) for word in line.split()]:
        case [quota, period] if quota.isdigit():
            return max(1, int(quota) // int(period))
    return None


def _unescape(path: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path))


def _lines(file: Path) -> list[str]:
    try:
        return os.fsdecode(file.read_bytes()).splitlines()
    except OSError:
        return []
