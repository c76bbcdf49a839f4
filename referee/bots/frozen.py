"""Keeps a bot as it was when a run began, while its author goes on editing it.

A bot that runs where it lies may open anything near it, which is too much to copy. So it plays in a
mirror of the folders that lead to it, where its own files are frozen copies and all else is a link.
"""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path

from referee.base.files import cache_subfolder, write_whole
from referee.base.limits import MB
from referee.base.pruning import files_under, remove_tree
from referee.base.text import quoted
from referee.bots.reliance import is_code
from referee.bots.source import Source
from referee.errors import BuildError, InputError, RunError

# Copies are dated to this second, so any file with another date is one that a bot wrote.
_UNTOUCHED = 946_684_800
# In a folder far above a bot, such as /tmp, only so many entries are linked.
_MOST_DISTANT_LINKS = 2000


@dataclass(frozen=True)
class FrozenCopy:
    """A bot's files, kept in `folder`."""

    folder: Path

    def source(self, like: Source) -> Source:
        return replace(like, files={name: self.folder / name for name in like.files}, home=None)

    def keep(self, source: Source) -> None:
        if not _has_digest(self.source(source), source.digest):
            copy = source.copied_to(self.folder)
            if copy.digest != source.digest:
                raise InputError(
                    f"the bot {quoted(source.name)} changed while it was being read; run again"
                )

    def stand_in(self, source: Source, digest: str) -> Source | None:
        """`source` as it was, if it is a sample or differs only in files that it wrote itself."""
        restored = set(source.files) if source.sample else self.written()
        files = {name: path for name, path in source.files.items() if name not in restored}
        files |= {name: self.folder / name for name in restored if (self.folder / name).is_file()}
        earlier = replace(source, files=files)
        return earlier if restored and _has_digest(earlier, digest) else None

    def written(self) -> set[str]:
        """The files in its own folder that the bot has written during the run."""
        with suppress(FileNotFoundError):
            return set(os.fsdecode(self._written_list.read_bytes()).split("\0"))
        return set()

    def note_written(self, names: set[str]) -> None:
        if names:
            write_whole(self._written_list, os.fsencode("\0".join(sorted(names | self.written()))))

    @property
    def _written_list(self) -> Path:
        return self.folder.with_name(f".{self.folder.name}.written")


def _has_digest(source: Source, digest: str) -> bool:
    with suppress(BuildError):
        return source.digest == digest
    return False


@contextmanager
def working_folder(
    out: Path, bots: Sequence[tuple[Source, FrozenCopy]]
) -> Iterator[tuple[Callable[[], Path], list[Source]]]:
    """A way to get a scratch folder, and the bots as they are to be run.

    It is kept out of the run folder, where a tool that follows links would copy the whole disk.
    """
    scratch = cache(lambda: _scratch_folder(out))
    samples = [replace(copy.source(bot), home=copy.folder) for bot, copy in bots if bot.sample]
    others = [(bot, copy) for bot, copy in bots if bot.files and not bot.sample]
    mirror = _Mirror(scratch() / "mirror", others) if others else None
    try:
        yield scratch, samples + (mirror.open() if mirror else [])
    finally:
        if mirror:
            mirror.close()
        if scratch.cache_info().currsize:
            remove_tree(scratch())


def _scratch_folder(out: Path) -> Path:
    """The same one each time, so that a resume clears up after a kill."""
    try:
        return cache_subfolder("runs", sha256(os.fsencode(out.resolve())).hexdigest()[:12])
    except RunError:
        from tempfile import mkdtemp

        return Path(mkdtemp(prefix="referee-"))


class _Mirror:
    def __init__(self, root: Path, bots: Sequence[tuple[Source, FrozenCopy]]) -> None:
        self._root = root
        self._bots = bots
        self._unfinished = root.with_name("unfinished")  # while this exists, no bot has played

    def open(self) -> list[Source]:
        self.close()
        self._unfinished.touch()
        copies = self._copies()
        near = {real.parent for real in copies}
        for bot, copy in self._bots:
            top = _top(bot)
            near |= {top, top.parent}
            near |= {(top / name).parent.resolve() for name in bot.files.keys() - copy.written()}
        folders = near.union(*(folder.parents for folder in near))
        for folder in folders:
            self._image(folder).mkdir(parents=True, exist_ok=True)
        for real, frozen in copies.items():
            shutil.copy(frozen, self._image(real))
            os.utime(self._image(real), (_UNTOUCHED, _UNTOUCHED))
        mirrored = {str(path) for path in (*folders, *copies)}
        for folder in folders:
            self._link_the_rest(folder, mirrored, None if folder in near else _MOST_DISTANT_LINKS)
        self._unfinished.unlink()
        return [self._moved(bot) for bot, _ in self._bots]

    def close(self) -> None:
        """Put what the bots wrote where they meant it to go, and remove the mirror."""
        changed = {
            "/" / Path(image).relative_to(self._root): image.stat().st_mtime
            for image in ([] if self._unfinished.exists() else files_under(self._root))
            if image.stat().st_mtime != _UNTOUCHED
        }
        frozen = self._copies() if changed else {}
        # No bot rewrites its own code. The mirror is damaged, and must not replace the originals.
        if any(real in changed and is_code(copy) for real, copy in frozen.items()):
            changed = {real: changed[real] for real in changed.keys() - frozen.keys()}
        written = [
            real
            for real, when in changed.items()
            if not _would_lose_work(real, self._image(real), when, frozen.get(real))
        ]
        for real in written:
            _put_back(self._image(real), real)
        for bot, copy in self._bots:
            if bot.whole_folder:
                top = _top(bot)
                copy.note_written({str(p.relative_to(top)) for p in written if top in p.parents})
        remove_tree(self._root)

    def _copies(self) -> dict[Path, Path]:
        """From each real file to its frozen copy."""
        copies = {}
        for bot, copy in self._bots:
            top = _top(bot)
            for name in bot.files.keys() - copy.written():
                copies[(top / name).resolve()] = copy.folder / name
        return copies

    def _image(self, path: Path) -> Path:
        return self._root / path.relative_to("/")

    def _link_the_rest(self, folder: Path, mirrored: set[str], most: int | None) -> None:
        with suppress(PermissionError, FileNotFoundError), os.scandir(folder) as entries:
            for entry in islice(entries, most):
                if entry.path in mirrored or entry.name == "__pycache__":
                    continue
                real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                target = f"{self._root}{real}" if real in mirrored else entry.path
                os.symlink(target, f"{self._root}{entry.path}")

    def _moved(self, bot: Source) -> Source:
        top = self._image(_top(bot))
        files = {name: top / name for name in bot.files}
        if bot.whole_folder or bot.home is None:
            return replace(bot, files=files, home=top)
        # It keeps its current folder, so a command must name the copies in full.
        moves = {str(bot.files[name]): str(path) for name, path in files.items()}
        run = bot.recipe.run
        if not bot.recipe.language:
            run = tuple(moves.get(os.path.normpath(bot.home / word), word) for word in run)
        return replace(bot, files=files, recipe=bot.recipe._replace(run=run))


def _top(bot: Source) -> Path:
    """The folder that a bot's files are named from."""
    if bot.whole_folder and bot.home:
        return bot.home.resolve()
    name, path = next(iter(bot.files.items()))
    return path.parents[name.count("/")].resolve()


def _would_lose_work(real: Path, image: Path, written_at: float, frozen: Path | None) -> bool:
    """Whether the author has edited `real` meanwhile, or `image` is only a stump of it."""
    try:
        if real.stat().st_mtime > written_at:
            return True
        if frozen and not filecmp.cmp(real, frozen, shallow=False):
            return True
        return _is_cut_short(image, real)
    except OSError:
        return os.path.exists(real)


def _is_cut_short(part: Path, whole: Path) -> bool:
    if part.stat().st_size >= whole.stat().st_size:
        return False
    with open(part, "rb") as shorter, open(whole, "rb") as longer:
        while block := shorter.read(MB):
            if block != longer.read(len(block)):
                return False
    return True


def _put_back(image: Path, real: Path) -> None:
    """Whole or not at all, since the disk may be full."""
    if real.exists() and not os.access(real, os.W_OK):
        return
    draft = real.with_name(f".draft-{os.getpid()}")
    with suppress(OSError):  # the bot could not have written there either
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(image, draft)
            shutil.copymode(real if real.exists() else image, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
