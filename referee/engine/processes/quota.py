"""The CPU quota of this process's control groups, in cgroup v1 and v2."""

import os
import re
from collections.abc import Iterator
from pathlib import Path


def core_quota(proc: Path = Path("/proc/self")) -> int | None:
    """The cores' worth of time that the strictest group allows, if any sets a limit."""
    return min(filter(None, map(_quota_of, _groups(proc))), default=None)


def _groups(proc: Path) -> Iterator[Path]:
    """The folders of this process's groups, and of those above them that are mounted."""
    own = {}  # by the type of file system
    for _, controllers, group in (line.split(":", 2) for line in _lines(proc / "cgroup")):
        if not controllers or "cpu" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = Path(group)
    for line in _lines(proc / "mountinfo"):
        mount, _, file_system = line.partition(" - ")
        if path := own.get(file_system.partition(" ")[0]):
            root, point = map(_unescaped, mount.split(" ")[3:5])
            # A container may be shown only its own group, under a name that is not the host's.
            below = path.relative_to(root) if path.is_relative_to(root) else Path()
            yield from (point / step for step in (below, *below.parents))


def _quota_of(group: Path) -> int | None:
    files = ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    match [word for file in files for line in _lines(group / file) for word in line.split()]:
        case [quota, period] if quota.isdigit():
            return max(1, int(quota) // int(period))
    return None


def _unescaped(path: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path))


def _lines(file: Path) -> list[str]:
    try:
        return os.fsdecode(file.read_bytes()).splitlines()
    except OSError:
        return []
