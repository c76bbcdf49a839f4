"""The user's cache folder: where it is, and clearing out what has not been used for a while.

docs/reference/bots.md gives the rule. A process prunes only when no other is using the cache.
"""

import fcntl
import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from referee.base.files import files_under, remove_tree
from referee.errors import RunError

_DAY_SECONDS = 24 * 60 * 60
_UNUSED_SECONDS = 30 * _DAY_SECONDS
_MOST_BYTES = 2 << 30
_KEPT = ("builds", "archives", "shipped")
# The cache may be a folder that holds other things, so only names of our own making are removed.
_ENTRY = r"[0-9a-f]{12}|[0-9a-f]{32}|[0-9a-f]{64}"
_LEFTOVER = r"draft-[a-z0-9_]{8}|[0-9a-f]{64}\.[0-9a-f]{8}"

_held: set[tuple[int, int]] = set()  # lock files, by device and inode
_holding = threading.Lock()


def cache_folder() -> Path:
    """Return where builds are kept: `REFEREE_CACHE`, or `referee` in the user's cache."""
    if chosen := os.environ.get("REFEREE_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "referee"


def cache_subfolder(*names: str) -> Path:
    """Make a folder in the cache, and keep others from pruning until this process ends."""
    cache = cache_folder()
    folder = cache.joinpath(*names)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        hold_cache(cache)
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RunError(
            f"cannot keep builds in {cache}: {error.strerror};"
            " set REFEREE_CACHE to a folder that you can write"
        ) from None
    return folder


def hold_cache(cache: Path) -> None:
    """Keep other processes from pruning until this one ends. If it is alone, it prunes first."""
    with _holding, suppress(OSError):
        with suppress(FileNotFoundError):
            if _identity(os.stat(cache / ".in-use")) in _held:
                return
        lock = os.open(cache / ".in-use", os.O_RDWR | os.O_CREAT, 0o666)
        _held.add(_identity(os.fstat(lock)))
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _prune(cache)
        fcntl.flock(lock, fcntl.LOCK_SH)


def _identity(file: os.stat_result) -> tuple[int, int]:
    return file.st_dev, file.st_ino


def _prune(cache: Path) -> None:
    """Remove abandoned drafts and, once a day, the entries that are too old or too many."""
    for leftover in _entries_named(cache, ("playing", "archives", "shipped"), _LEFTOVER):
        remove_tree(leftover)
    now, last_time = time.time(), cache / ".pruned"
    if last_time.exists() and abs(now - last_time.stat().st_mtime) < _DAY_SECONDS:
        return
    room = _MOST_BYTES
    entries = [
        (now - entry.stat().st_mtime, entry) for entry in _entries_named(cache, _KEPT, _ENTRY)
    ]
    for unused, entry in sorted(entries):
        if unused < _UNUSED_SECONDS and room >= 0:
            room -= sum(file.stat().st_size for file in files_under(entry))
        if unused >= _UNUSED_SECONDS or (room < 0 and unused > _DAY_SECONDS):
            remove_tree(entry)
    last_time.touch()


def _entries_named(cache: Path, kinds: tuple[str, ...], pattern: str) -> Iterator[Path]:
    """Yield what is in these subfolders of the cache under a name that fits `pattern`."""
    for kind in kinds:
        with suppress(OSError):
            yield from (
                path for path in (cache / kind).iterdir() if re.fullmatch(pattern, path.name)
            )
