"""Unpacks a stranger's archive: within its folder, within a size, and with no special files."""

import errno
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from contextlib import suppress
from hashlib import file_digest
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO

from referee.base.files import cache_subfolder, whole_folder
from referee.base.text import quoted
from referee.bots.source import LARGEST_BOT, MOST_FILES
from referee.errors import BuildError

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # among a zip member's flags


class _Unpacker:
    def __init__(self, folder: Path, label: str) -> None:
        self._folder = folder
        self._label = label
        self._room = LARGEST_BOT
        self._entries = 0

    def place(self, name: str) -> Path:
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if ".." in parts or (parts and (parts[0].startswith("/") or parts[0].endswith(":"))):
            raise self.refusal(f"holds {quoted(name)}, which is outside its folder")
        self._entries += 1
        if self._entries > MOST_FILES:
            raise self.refusal(f"holds more than {MOST_FILES:,} files")
        return self._folder.joinpath(*parts)

    def reserve(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise self.refusal("unpacks to more than 256 MB")

    def write(self, path: Path, content: IO[bytes], mode: int) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "wb") as file:
                file.write(head := content.read(4))
                shutil.copyfileobj(content, file)
        except (FileExistsError, NotADirectoryError, IsADirectoryError):
            raise self.refusal(f"has a file and a folder at {quoted(path.name)}") from None
        except OSError as error:
            if error.errno in (None, errno.ENAMETOOLONG, errno.EINVAL):
                raise self.refusal(f"cannot be unpacked: {error.strerror or error}") from None
            raise
        # An archive made on Windows has no run bits.
        path.chmod(0o755 if mode & 0o111 or head.startswith((b"#!", b"\x7fELF")) else 0o644)

    def refusal(self, problem: str) -> BuildError:
        return BuildError(f"{self._label} {problem}")


def unzipped(archive: Path) -> Path:
    """The cached folder that holds an archive's files."""
    with open(archive, "rb") as file:
        folder = cache_subfolder("archives") / file_digest(file, "sha256").hexdigest()[:32]
    if not folder.is_dir():
        with whole_folder(folder) as draft:
            _unzip(archive, _Unpacker(draft, archive.name))
    return folder


def _unzip(archive: Path, unpacker: _Unpacker) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = [(member, unpacker.place(_name_of(member))) for member in zipped.infolist()]
            # zipfile stops reading a member at its stated size, so that can be trusted.
            unpacker.reserve(sum(member.file_size for member, _ in members))
            for member, path in members:
                mode = member.external_attr >> 16
                if stat.S_ISLNK(mode):
                    raise unpacker.refusal(f"holds a link, {quoted(member.filename)}; zip the file")
                if member.flag_bits & _ENCRYPTED:
                    raise unpacker.refusal("needs a password; zip it without one")
                if not member.filename.endswith(("/", "\\")):
                    with zipped.open(member) as content:
                        unpacker.write(path, content, mode)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LZMAError) as error:
        raise unpacker.refusal(f"is not a zip that can be read: {error}") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def untar(stream: BinaryIO, folder: Path, label: str) -> None:
    """Unpack what a sandboxed build made."""
    unpacker = _Unpacker(folder, label)
    links = []
    try:
        with tarfile.open(fileobj=stream, mode="r:") as tar:
            for member in tar:
                path = unpacker.place(member.name)
                if member.issym():
                    links.append((path, member.linkname))
                elif (member.isfile() or member.islnk()) and (content := tar.extractfile(member)):
                    unpacker.reserve(content.seek(0, os.SEEK_END))
                    content.seek(0)
                    unpacker.write(path, content, member.mode)
    except (tarfile.TarError, KeyError, ValueError, RecursionError) as error:
        raise unpacker.refusal(f"cannot be read: {error}") from None
    # Links come last, so nothing is written through one. Only the sandbox ever follows them.
    for path, target in links:
        if path.parent.resolve() == folder.resolve() / path.parent.relative_to(folder):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(target)
