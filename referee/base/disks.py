"""Tells whether a program that failed may have failed for want of disk space."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

from referee.base.units import MB
from referee.errors import RunError

# A program that fails often removes what it wrote, so a disk counts as full before its last byte.
_LEAST_FREE = 32 * MB
# A user's quota does not show in what the disk has free. Only writing finds it.
_TRIAL_WRITE = MB


def check_room(folders: Iterable[str | Path]) -> None:
    """Raise `RunError` if one of these folders, or the temporary folder, is on a full disk.

    Only the disk is asked. A program's output never counts, since any entrant could fake it.
    """
    for folder in (*folders, os.environ.get("TMPDIR") or "/tmp"):
        if _is_full(folder):
            raise full_disk(folder)


def full_disk(folder: str | Path) -> RunError:
    """The error that stops a run because the disk that holds `folder` is full."""
    return RunError(
        f"the disk that holds {folder} is full, which is no bot's fault; make room there, or set"
        " REFEREE_CACHE and TMPDIR to folders on another disk, and run the same command again"
    )


def _is_full(folder: str | Path) -> bool:
    from tempfile import TemporaryFile

    try:
        disk = os.statvfs(folder)
        with TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_TRIAL_WRITE))
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _LEAST_FREE
