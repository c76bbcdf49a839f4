"""Reads files in /proc, any of which may vanish with its process."""

import os
import resource

_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
_PIECE = 4096
_SHORT = 448  # bytes; a larger buffer comes from a slower allocator
_MOST_KEPT = min(96, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 10)

_kept: dict[str, int] = {}  # descriptors, by path


def read(path: str) -> bytes:
    """A file, or nothing if its process has gone."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except _GONE:
        return b""
    try:
        data = piece = os.read(descriptor, _PIECE)
        while len(piece) > _PIECE // 2:
            piece = os.read(descriptor, _PIECE)
            data += piece
        return data
    except _GONE:
        return b""
    finally:
        os.close(descriptor)


def reread(path: str) -> bytes:
    """As `read`, for a short file that will be wanted again: opening it is most of the cost."""
    try:
        if (descriptor := _kept.get(path)) is None:
            if len(_kept) >= _MOST_KEPT:
                close_kept()
            descriptor = _kept[path] = os.open(path, os.O_RDONLY)
        if len(data := os.pread(descriptor, _SHORT, 0)) < _SHORT:
            return data
    except ProcessLookupError:
        close_kept()  # they stay with a process that has gone, even once another has its number
    except _GONE:
        return b""
    return read(path)


def close_kept() -> None:
    while _kept:
        os.close(_kept.popitem()[1])


os.register_at_fork(after_in_child=close_kept)


def listed(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except _GONE:
        return []


def stat(task: int | str) -> list[bytes]:
    """The fields of /proc/TASK/stat from the state to the resident pages, and then the rest."""
    return reread(f"/proc/{task}/stat").rpartition(b")")[2].split(None, 22)
