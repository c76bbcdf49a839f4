"""Finds out from /proc whether a sandboxed program still has its end of a pipe.

bubblewrap keeps a copy of a program's input and output, so the pipe itself cannot tell.
"""

import os
from collections.abc import Iterator

from referee.engine.processes import system


def closed_below(init: int, pipe: int) -> bool:
    """Whether `init` has descendants, and surely none has the pipe open."""
    name = f"pipe:[{os.fstat(pipe).st_ino}]"
    try:
        # One look could miss a descriptor as it moves.
        return all(_closed_by_all(system.children(init), name) for _ in range(3))
    except OSError:  # a process is hidden, or has just changed
        return False


def _closed_by_all(pids: list[int], name: str) -> bool:
    return bool(pids) and not any(name in _open_files(pid) for pid in pids)


def _open_files(pid: int) -> Iterator[str]:
    """Of a process and its descendants. The usual ones come first, which ends a search early."""
    threads = os.listdir(f"/proc/{pid}/task")
    for thread in threads:
        folder = f"/proc/{pid}/task/{thread}/fd"
        for number in os.listdir(folder):
            yield os.readlink(f"{folder}/{number}")
    for child in system.children(pid, threads):
        yield from _open_files(child)
