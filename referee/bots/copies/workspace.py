"""Gives each bot outside the sandbox a copy of itself to play in, and keeps what it writes there.

The copies are in the cache and not in the run's folder, because they hold links to the author's
folders, and a tool that follows links would copy the whole disk with the run.
"""

import fcntl
import json
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from referee.base.cache import cache_folder, cache_subfolder
from referee.base.disks import check_room, lost_file
from referee.base.files import files_under, new_output_folder, remove_tree, write_whole
from referee.base.text import address, unique_address
from referee.bots.copies.neighbours import copy_among_neighbours, is_link_to_a_neighbour
from referee.bots.runnable import is_code
from referee.bots.source import Source, stamp_of
from referee.errors import BuildError, GameFault, RunError

WRITTEN_FOLDER = "written"
# In a run's folder while it plays. It names the scratch folder, for a resume after a kill.
POINTER_FILE = ".playing"
_PLAYING = "playing"
_ABOVE = "_parent_"  # stands for `..` in the path of a file that was written above the bot
# A callback, which is given a bot's name and the folder that now holds what it wrote.
OnKept = Callable[[str, Path], None]


def describe_writes(name: str, folder: Path | str) -> str:
    """Return the message that tells the user where the files that a bot wrote are."""
    return f"The files that {name} wrote are in {folder}"


def folder_name(source: Source) -> str:
    """Return the name of the folder for what one version of a bot writes. No two bots share one."""
    name = source.name if address(source.name) == source.name else unique_address(source.name)
    return f"{name}-{source.digest[:12]}"


class Workspaces:
    """The copies that one command's bots play in. On closing, what they wrote goes to `keep_in`.

    By default that is a new folder in referee-out/. With `in_place`, a bot that can run in its
    author's own folder does so, and needs no copy.
    """

    def __init__(
        self,
        keep_in: Path | None = None,
        on_kept: OnKept = lambda *_: None,
        in_place: bool = False,
    ) -> None:
        self.keep_in, self._on_kept, self._in_place = keep_in, on_kept, in_place
        self._scratch: Path | None = None
        self._lock: int | None = None
        self._opening = threading.Lock()  # bots are built in several threads
        self._placed: dict[str, Source] = {}
        self._builds: dict[str, Path] = {}

    def place(self, source: Source) -> Source:
        """Copy a bot that has a `home` among other files, and return it as it is to be run."""
        assert source.home
        for path, stamp in source.nearby.watched.items():
            if stamp_of(Path(path)) != stamp:
                raise BuildError(
                    f"{path} has changed since this version joined; name the bot again"
                )
        is_authors = self._in_place and not source.home.is_relative_to(cache_folder())
        if is_authors or (not source.files and source.home.is_dir()):
            return source
        if (name := folder_name(source)) not in self._placed:
            with self._filling(source) as root:
                self._placed[name] = placed = copy_among_neighbours(source, source.home, root)
                self._begin(source, root, placed.home or root)
        return self._placed[name]

    def copy_build(self, source: Source, build: Path) -> Path:
        """Copy a cached build for a bot that has no files near it, and return the copy's folder."""
        if (name := folder_name(source)) not in self._builds:
            with self._filling(source) as root:
                self._builds[name] = shutil.copytree(build, root / "bot", symlinks=True)
                self._begin(source, root, self._builds[name])
        return self._builds[name]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close(damaged=isinstance(error, RunError) and not isinstance(error, GameFault))

    def close(self, damaged: bool = False) -> None:
        """Keep what the bots wrote, and remove the copies. Their processes must have ended."""
        scratch, self._scratch = self._scratch, None
        self._placed, self._builds = {}, {}
        try:
            if scratch:
                self._clear(scratch, damaged)
        finally:
            if self._lock is not None:
                os.close(self._lock)
                self._lock = None

    @contextmanager
    def _filling(self, source: Source) -> Iterator[Path]:
        """Yield an empty folder for one bot's copy. A failure to fill it is the machine's fault."""
        with self._opening:
            if self._scratch is None:
                self._scratch = self._new_scratch()
                self._lock = _try_lock(self._scratch)
        root = self._scratch / folder_name(source) / "root"
        try:
            root.mkdir(parents=True)
            yield root
        except OSError as error:
            check_room([self._scratch])
            raise lost_file(
                error.filename or f"a file of {source.name}", "was not copied"
            ) from None

    def _new_scratch(self) -> Path:
        return temporary_folder("draft-")  # the cache prunes these, but not a run's

    def _begin(self, source: Source, root: Path, home: Path) -> None:
        """Note what is there before the bot has run."""
        files = {file.path: _file_state(file) for file in files_under(root)}
        start = {"name": source.name, "home": str(home), "files": files}
        write_whole(root.with_name("start.json"), json.dumps(start))

    def _clear(self, scratch: Path, damaged: bool) -> None:
        for workspace in sorted(scratch.glob("*/start.json")):
            self._keep_writes(workspace.parent, damaged)
        remove_tree(scratch)

    def _keep_writes(self, workspace: Path, damaged: bool) -> None:
        """Move out the files that one bot wrote. A `damaged` copy's are set apart from the rest."""
        try:
            start = json.loads((workspace / "start.json").read_bytes())
        except ValueError:  # a power cut emptied it, so every file is kept
            start, damaged = {"name": workspace.name, "home": workspace / "root", "files": {}}, True
        root = workspace / "root"
        written = [
            file.path
            for file in files_under(root, links=True)
            if start["files"].get(file.path) != _file_state(file)
            and not (file.is_symlink() and is_link_to_a_neighbour(file.path, root))
        ]
        if not written:
            return
        self.keep_in = self.keep_in or new_output_folder(WRITTEN_FOLDER)
        folder = self.keep_in / workspace.name
        if damaged:
            apart = (folder.with_name(f"{folder.name}-stopped-{number}") for number in count(1))
            folder = next(path for path in apart if not path.exists())
        for file in written:
            parts = Path(os.path.relpath(file, start["home"])).parts
            _move(file, folder.joinpath(*(_ABOVE if part == ".." else part for part in parts)))
        self._on_kept(start["name"], folder)


class RunWorkspaces(Workspaces):
    """The copies that a run's bots play in.

    A bot gets back what it wrote before the run was stopped, or even killed.
    """

    def __init__(self, out: Path, on_kept: OnKept) -> None:
        super().__init__(out / WRITTEN_FOLDER, on_kept)
        self._out, self._pointer = out, out / POINTER_FILE

    def __enter__(self) -> Self:
        with suppress(FileNotFoundError):
            name = self._pointer.read_text("utf-8", "replace")
            scratch = cache_folder() / _PLAYING / name
            # A copy of a run that is still playing must leave that run's bots alone.
            if re.fullmatch(r"run-\w{8}", name) and (lock := _try_lock(scratch)) is not None:
                self._scratch, self._lock = scratch.resolve(), lock
        self.close()
        return self

    def close(self, damaged: bool = False) -> None:
        super().close(damaged)
        self._pointer.unlink(missing_ok=True)

    def _new_scratch(self) -> Path:
        scratch = temporary_folder("run-")
        write_whole(self._pointer, scratch.name)
        return scratch

    def _begin(self, source: Source, root: Path, home: Path) -> None:
        earlier = self._out / WRITTEN_FOLDER / folder_name(source)
        for file in files_under(earlier):
            parts = Path(file.path).relative_to(earlier).parts
            place = home.joinpath(*(".." if part == _ABOVE else part for part in parts))
            _put_back(Path(file.path), Path(os.path.normpath(place)), root)
        super()._begin(source, root, home)


class ThrowawayWorkspaces(Workspaces):
    """Copies whose writes are dropped, so that a bot learns nothing from a test game."""

    def _keep_writes(self, workspace: Path, damaged: bool) -> None:
        pass


def temporary_folder(prefix: str) -> Path:
    """Make a scratch folder in the cache, or else in TMPDIR, since a script needs no cache."""
    parent = None
    with suppress(RunError):
        parent = cache_subfolder(_PLAYING)
    return Path(mkdtemp(prefix=prefix, dir=parent)).resolve()


def _try_lock(folder: Path) -> int | None:
    """Lock a folder and return the descriptor, or None if another process has the lock."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def _file_state(file: os.DirEntry[str]) -> list[int]:
    """Return numbers that change whenever a file is written or replaced."""
    now = file.stat(follow_symlinks=False)
    return [now.st_ino, now.st_size, now.st_mtime_ns]


def _move(file: str, target: Path) -> None:
    """Move a file whole or not at all, since `target` may be on another disk that is full."""
    draft = target.with_name(f".draft-{os.getpid()}")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(file, draft)
    draft.replace(target)


def _put_back(file: Path, place: Path, root: Path) -> None:
    """Give a bot back a file that it wrote earlier.

    It never goes over the bot's code, which the hash stands for, or through a link to an original.
    """
    is_ours = place.parent.resolve().is_relative_to(root)
    if is_ours and not place.is_dir() and not (place.exists() and is_code(place)):
        place.parent.mkdir(parents=True, exist_ok=True)
        place.unlink(missing_ok=True)
        shutil.copy2(file, place)
