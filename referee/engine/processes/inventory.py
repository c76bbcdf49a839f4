"""The files that a command relies on, so that a failure can be told from their loss."""

import marshal
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from referee.base.cache import cache_folder
from referee.errors import RunError

_NOT_STARTED = (126, 127)  # how a shell, or `env`, exits when it cannot start a program

_Stamps = dict[str, tuple[int, ...] | None]


class WatchedFiles:
    """`fixed` files must stay as they are now. A bot may write to `writable` ones."""

    def __init__(self, fixed: Iterable[str | Path], writable: Iterable[str | Path] = ()) -> None:
        search_path = filter(os.path.isabs, os.get_exec_path())
        # As bytes, since it goes to every worker and is seldom read.
        self._stamps = marshal.dumps((_stamps(fixed), _stamps(writable), _stamps(search_path)))

    def check(self, status: int | None = None) -> None:
        """Raise `RunError` if any is lost. `status` is that of the program that failed."""
        fixed, writable, search_path = marshal.loads(self._stamps)
        for path, stamp in _stamps([*fixed, *writable]).items():
            if stamp is None or stamp != fixed.get(path, stamp):
                raise lost_file(path, "has changed" if stamp else "has gone")
        for folder, stamp in _stamps(search_path if status in _NOT_STARTED else ()).items():
            if stamp != search_path[folder]:
                raise lost_file(f"a program in {folder}", "has gone")


def lost_file(path: str | Path, how: str = "has gone") -> RunError:
    if Path(path).is_relative_to(cache_folder()):
        advice = "keep other programs out of the cache, and run the same command again to mend it"
    else:
        advice = "put it back, or install it again, and run the same command again"
    return RunError(f"{path} {how} while referee was using it, so no bot is blamed; {advice}")


def _stamps(paths: Iterable[str | Path]) -> _Stamps:
    stamps: _Stamps = dict.fromkeys(map(str, paths))
    for path in stamps:
        with suppress(OSError):
            now = os.stat(path)
            stamps[path] = now.st_size, now.st_mtime_ns, now.st_mode
    return stamps
