"""Asks the disk whether a failure is the machine's fault: is it full, or has a file gone?

Each check raises `RunError`, which stops a run and costs no bot a game. A program's output never
counts, since any entrant could fake it.
"""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

from referee.base.cache import cache_folder
from referee.base.units import MB
from referee.errors import RunError

# A program that fails often removes what it wrote, so a disk counts as full before its last byte.
_LEAST_FREE = 32 * MB
# A user's quota does not show in what the disk has free. Only writing finds it.
_TEST_WRITE = MB


def check_room(folders: Iterable[str | Path]) -> None:
    """Raise `RunError` if one of these folders, or the temporary folder, is on a full disk."""
    for folder in (*folders, os.environ.get("TMPDIR") or "/tmp"):
        if _is_full(folder):
            raise full_disk(folder)


def check_files_exist(paths: Iterable[str | Path]) -> None:
    """Raise `RunError` if one of these files has gone."""
    for path in paths:
        if not os.path.exists(path):
            raise lost_file(path)


class WatchedFiles:
    """Files that must stay as they are now, judged by their size, date and permissions."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._stamps = {str(path): _stamp(path) for path in paths}

    def check(self) -> None:
        """Raise `RunError` if one of the files has changed or gone."""
        check_files_exist(self._stamps)
        for path, stamp in self._stamps.items():
            if _stamp(path) != stamp:
                raise lost_file(path, "has changed")


def full_disk(folder: str | Path) -> RunError:
    """Return the error that stops a run because the disk that holds `folder` is full."""
    return RunError(
        f"the disk that holds {folder} is full, which is no bot's fault; make room there, or set"
        " REFEREE_CACHE and TMPDIR to folders on another disk, and run the same command again"
    )


def lost_file(path: str | Path, how: str = "has gone") -> RunError:
    """Return the error that stops a run because a file that it was using has gone or changed."""
    if Path(path).is_relative_to(cache_folder()):
        advice = "keep other programs out of the cache, and run the same command again to fix it"
    else:
        advice = "put it back, or install it again, and run the same command again"
    return RunError(f"{path} {how} while referee was using it, so no bot is blamed; {advice}")


def _is_full(folder: str | Path) -> bool:
    from tempfile import TemporaryFile

    try:
        disk = os.statvfs(folder)
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(_TEST_WRITE))
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _LEAST_FREE


def _stamp(path: str | Path) -> tuple[int, ...] | None:
    try:
        now = os.stat(path)
    except OSError:
        return None
    return now.st_size, now.st_mtime_ns, now.st_mode
