"""Tells whether a program that failed may have failed for want of disk space."""

import errno
import os
import re
from collections.abc import Iterable
from pathlib import Path

from referee.base.limits import MB
from referee.errors import RunError

_NO_ROOM = re.compile(
    r"no space left on|dis[ck] quota exceeded|ENOSPC|EDQUOT|disk is full", re.IGNORECASE
)
_FULL_BYTES = MB // 8
# A program that fails often removes what it wrote, so its word is taken while this little is free.
_NEARLY_FULL_BYTES = 1024 * MB


def check_room(folders: Iterable[str | Path], said: str = "") -> None:
    """Raise `RunError` if these, or the temporary folder, are full. `said` is a program's words."""
    complaint = _NO_ROOM.search(said)
    # A user's quota does not show in what the disk has free.
    over_quota = complaint and "quot" in complaint[0].lower()
    least = _NEARLY_FULL_BYTES if complaint else _FULL_BYTES
    temporary = os.environ.get("TMPDIR") or "/tmp"
    # Java, and many a script, use /tmp whatever TMPDIR says.
    others = ["/tmp", os.path.expanduser("~")] if complaint else []
    for folder in (*folders, temporary, *others):
        if over_quota or _has_less_than(least, folder):
            raise full_disk(folder)


def full_disk(folder: str | Path) -> RunError:
    return RunError(
        f"the disk that holds {folder} is full, which is no bot's fault; make room there, or set"
        " REFEREE_CACHE and TMPDIR to folders on another disk, and run the same command again"
    )


def _has_less_than(least: int, folder: str | Path) -> bool:
    from tempfile import TemporaryFile

    try:
        with TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"\n")
        disk = os.statvfs(folder)
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < least
