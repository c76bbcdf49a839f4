"""Bots and file games on their way to a machine that shares no disk with this one."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from referee.base.cache import cache_subfolder
from referee.base.files import remove_tree, whole_folder
from referee.bots.source import Recipe, Source
from referee.errors import RunError

# Each file's name, and its content and whether it is executable.
Contents = Mapping[str, tuple[bytes, bool]]


class Label(NamedTuple):
    """A source without its files, which are sent only to a machine that asks for them."""

    name: str
    digest: str
    recipe: Recipe
    sample: bool
    python: str
    checked: tuple[str, ...] | None

    @property
    def folder(self) -> Path:
        return cache_subfolder("shipped") / self.digest


def label_of(source: Source) -> Label:
    return Label(
        source.name, source.digest, source.recipe, source.sample, source.python, source.checked
    )


def contents_of(source: Source) -> Contents:
    files = source.files.items()
    return {name: (path.read_bytes(), bool(path.stat().st_mode & 0o111)) for name, path in files}


def unpack(label: Label, contents: Contents) -> None:
    with whole_folder(label.folder) as draft:
        for name, (data, executable) in contents.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
            (draft / name).chmod(0o755 if executable else 0o644)
        if arrived(label, draft).digest != label.digest:
            raise RunError(f"the files of {label.name} changed while the run was going on")


def is_here(label: Label) -> bool:
    """Whether the cache has its files as they were sent. Damaged ones are removed."""
    if label.folder.is_dir() and arrived(label, label.folder).digest == label.digest:
        label.folder.touch()
        return True
    remove_tree(label.folder)
    return False


def arrived(label: Label, folder: Path) -> Source:
    files = {
        file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()
    }
    return Source(
        label.name,
        label.recipe,
        files,
        sample=label.sample,
        python=label.python,
        checked=label.checked,
    )
