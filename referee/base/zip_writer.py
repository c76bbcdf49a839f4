"""Writes a zip whose bytes depend only on the names and contents of its files."""

import io
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from referee.base.text import well_formed


class Member(NamedTuple):
    """A file in a zip."""

    name: str
    content: bytes
    is_executable: bool = False

    @classmethod
    def of_file(cls, name: str, path: Path) -> Self:
        """Read a file, which is to have this name in the zip."""
        return cls(well_formed(name), path.read_bytes(), os.access(path, os.X_OK))


def zip_bytes(members: Iterable[Member], compress: bool = True, comment: bytes = b"") -> bytes:
    """Return a zip of these files, in the order of their names and with no times or owners."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for member in sorted(members):
            entry = ZipInfo(member.name)
            entry.external_attr = (stat.S_IFREG | (0o755 if member.is_executable else 0o644)) << 16
            archive.writestr(entry, member.content, ZIP_DEFLATED if compress else ZIP_STORED)
    return buffer.getvalue()
