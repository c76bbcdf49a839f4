"""The files and folders of a download, the same whether it is zipped or unpacked."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from referee.base.junk import is_in_junk
from referee.base.text import to_nfc, well_formed
from referee.bots.archives.members import MOST_MEMBERS, Member, open_zip, path_members, zip_member
from referee.bots.archives.unpack import may_hold_a_bot

_LONGEST_LINE = 1 << 16


class Item(ABC):
    """A file or folder in a download."""

    name: str
    is_folder: bool

    @abstractmethod
    def children(self) -> Sequence["Item"]:
        """Return what a folder holds, without hidden files and junk."""

    @abstractmethod
    def members(self) -> list[Member]:
        """Return this file, or the files in this folder. Each name starts with the item's own."""

    def text(self, size: int) -> str:
        """Return the first `size` bytes of a file that the platform wrote, which is in UTF-8."""
        members = [] if self.is_folder else self.members()
        return members[0].head(size).decode("utf-8-sig", "replace") if members else ""

    def text_blocks(self, size: int) -> Iterator[str]:
        """Yield what `text` returns, in blocks of whole lines. An endless line loses its middle."""
        rest = b""
        for member in [] if self.is_folder else self.members()[:1]:
            for chunk in member.first_chunks(size):
                lines, end, rest = (rest[:_LONGEST_LINE] + chunk).rpartition(b"\n")
                yield (lines + end).decode("utf-8-sig", "replace").replace("\r\n", "\n")
        yield rest.decode(errors="replace")


class DiskItem(Item):
    """An item of a download that has been unpacked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = to_nfc(well_formed(path.name))
        self.is_folder = os.path.isdir(path) and not os.path.islink(path)

    def children(self) -> Sequence[Item]:
        return _disk_items(self.path) if self.is_folder else []

    def members(self) -> list[Member]:
        return list(path_members(self.path, may_hold_a_bot))


class ZipItem(Item):
    """An item of a download that is still zipped."""

    def __init__(self, name: str, members: list[Member]) -> None:
        self.name = name
        self.is_folder = any(member.name != name for member in members)
        self._members = members

    def children(self) -> Sequence[Item]:
        return _zip_items([m._replace(name=m.name.partition("/")[2]) for m in self._members])

    def members(self) -> list[Member]:
        return [member for member in self._members if not member.name.endswith("/")]


@contextmanager
def items_in(path: Path) -> Iterator[Sequence[Item]]:
    """Yield the items at the top of a folder or zip. Nothing is unpacked until it is asked for."""
    if path.is_dir():
        yield _disk_items(path)
        return
    with open_zip(path) as archive:
        members = [zip_member(archive, info) for info in archive.infolist()]
        yield _zip_items([m._replace(name=to_nfc(m.name.replace("\\", "/"))) for m in members])


def _disk_items(folder: Path) -> list[Item]:
    with suppress(OSError), os.scandir(folder) as found:
        names = sorted(child.name for child in islice(found, MOST_MEMBERS))
        return [DiskItem(folder / name) for name in names if _is_shown(name)]
    return []


def _zip_items(members: list[Member]) -> list[Item]:
    by_top: dict[str, list[Member]] = {}
    for member in members:
        name = member.name.lstrip("/").removeprefix("./")
        by_top.setdefault(name.partition("/")[0], []).append(member._replace(name=name))
    return [ZipItem(name, by_top[name]) for name in sorted(by_top) if _is_shown(name)]


def _is_shown(name: str) -> bool:
    return bool(name) and not name.startswith(".") and not is_in_junk(name)
