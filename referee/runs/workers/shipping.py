"""Sends the files of bots and games to a cluster's machines, which share no disk with this one.

Each machine keeps what it is sent in its cache, in a folder that is named by the source's digest.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from referee.base.cache import cache_subfolder
from referee.base.files import remove_tree, whole_folder
from referee.bots.source import Recipe, Source
from referee.errors import RunError

# A source's files by name: each one's bytes, and whether it is executable.
Contents = Mapping[str, tuple[bytes, bool]]


class SourceInfo(NamedTuple):
    """A `Source` without its files, which are sent only to a machine that asks for them."""

    name: str
    digest: str
    recipe: Recipe
    sample: bool
    python: str
    checked: tuple[str, ...] | None

    @property
    def folder(self) -> Path:
        """Where this machine's cache keeps the files."""
        return cache_subfolder("shipped") / self.digest


def describe_source(source: Source) -> SourceInfo:
    """Describe a source, without its files."""
    return SourceInfo(
        source.name, source.digest, source.recipe, source.sample, source.python, source.checked
    )


def read_contents(source: Source) -> Contents:
    """Read all of a source's files, in order to send them."""
    files = source.files.items()
    return {name: (path.read_bytes(), bool(path.stat().st_mode & 0o111)) for name, path in files}


def unpack(info: SourceInfo, contents: Contents) -> None:
    """Write received files to the cache, or raise `RunError` if they do not match the digest."""
    with whole_folder(info.folder) as draft:
        for name, (data, executable) in contents.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
            (draft / name).chmod(0o755 if executable else 0o644)
        if load_source(info, draft).digest != info.digest:
            raise RunError(f"the files of {info.name} changed while the run was going on")


def is_cached(info: SourceInfo) -> bool:
    """Whether the cache has the source's files as they were sent. A damaged copy is removed."""
    if info.folder.is_dir() and load_source(info, info.folder).digest == info.digest:
        info.folder.touch()
        return True
    remove_tree(info.folder)
    return False


def load_source(info: SourceInfo, folder: Path) -> Source:
    """Rebuild a `Source` from its description and a folder of its files."""
    files = {
        file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()
    }
    return Source(
        info.name,
        info.recipe,
        files,
        sample=info.sample,
        python=info.python,
        checked=info.checked,
    )
