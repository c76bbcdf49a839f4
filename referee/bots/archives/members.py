"""Reads the files of an untrusted zip, tar or folder, in bounded memory however it was made."""

import errno
import os
import stat
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from functools import partial
from importlib import import_module
from io import FileIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from referee.base.cache import cache_subfolder
from referee.base.junk import is_in_junk
from referee.base.text import printable, quote
from referee.base.textfile import decode_text
from referee.base.units import MB
from referee.bots.archives.zip_names import find_misread_name, is_in_code_page, zip_name
from referee.bots.file_kinds import is_document, is_report
from referee.bots.source import LARGEST_BOT
from referee.errors import RefereeError, RunError

MOST_MEMBERS = 200_000  # with those that are passed over, such as a virtual environment's
MOST_SECONDS = 60
TOO_LARGE = (
    "unpacks to more than 256 MB; leave out data and build output that the bot does not need"
)
TOO_MANY = "holds too many files; leave out libraries and build output"

_CHUNK = 1 << 16
_MOST_SEARCHED = 200  # files of a zip, for the names that they mention
_ENCRYPTED = 0x1  # among a zip member's flags
_DEFLATE64 = 9
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_UNSUPPORTED = {b"Rar!": "RAR", b"7z\xbc\xaf": "7z", b"\x28\xb5\x2f\xfd": "Zstandard"}
_MACHINES_FAULTS = {
    errno.ENOSPC,
    errno.EDQUOT,
    errno.EFBIG,
    errno.EIO,
    errno.EMFILE,
    errno.ENFILE,
    errno.ENOMEM,
}


class Member(NamedTuple):
    """A file or a link in an archive or folder. A link's content is its target."""

    name: str
    size: int
    mode: int
    chunks: Callable[[], Iterable[bytes]]

    def head(self, size: int = MB) -> bytes:
        """Return the first `size` bytes of the content, or as many as can be read."""
        return b"".join(self.first_chunks(size))

    def first_chunks(self, size: int) -> Iterator[bytes]:
        """Yield what `head` returns, a chunk at a time."""
        with suppress(Unreadable):
            # Chunks are counted too, since a stream may yield empty ones for ever.
            for _, chunk in zip(range(size // 256 + 4), self.chunks(), strict=False):
                yield chunk[:size]
                if (size := size - len(chunk)) <= 0:
                    break


class Unreadable(Exception):
    """An archive or folder cannot be read. The message is worded to follow its name."""


class Deadline:
    """A limit on the time to unpack, in processor time so that a busy machine costs nothing."""

    def __init__(self) -> None:
        self._end = time.thread_time() + MOST_SECONDS

    def check(self) -> None:
        """Raise `Unreadable` if the time has run out."""
        if time.thread_time() > self._end:
            raise Unreadable(f"takes over {MOST_SECONDS} s to unpack; hand in an ordinary zip")


def is_machines_fault(error: BaseException) -> bool:
    """Whether an error comes from the machine, such as a full disk, and not from a bad file."""
    return isinstance(error, OSError) and error.errno in _MACHINES_FAULTS


@contextmanager
def archive_members(path: Path, name: str) -> Iterator[list[Member]]:
    """Open an archive and yield its files.

    Its content decides what kind it is, since people rename archives.
    """
    with ExitStack() as stack:
        with _reading("is not a zip or tar that can be read"):
            start = stack.enter_context(open(path, "rb")).read(512)
            members = _list_members(path, name, start, stack)
        yield members


def path_members(path: Path, enters: Callable[[Path], bool]) -> Iterator[Member]:
    """Yield a file, or each file in a folder, named from the folder above.

    It looks only in folders for which `enters` is true, and follows no link.
    """
    waiting, seen = [(path.name, path)], 0
    with _reading("cannot be read"):
        while waiting:
            name, path = waiting.pop()
            if (seen := seen + 1) > MOST_MEMBERS:
                raise Unreadable(TOO_MANY)
            status = path.lstat()
            if stat.S_ISLNK(status.st_mode):
                yield _link_member(name, os.readlink(path))
            elif stat.S_ISREG(status.st_mode):
                chunks = partial(_file_chunks, partial(path.open, "rb"), name)
                yield Member(name, status.st_size, status.st_mode, chunks)
            elif stat.S_ISDIR(status.st_mode) and enters(path):
                inside = sorted(os.listdir(path), reverse=True)
                waiting += [(f"{name}/{child}", path / child) for child in inside]


@contextmanager
def _reading(problem: str) -> Iterator[None]:
    """Turn any error into `Unreadable`, since libraries raise all kinds for damaged data."""
    try:
        yield
    except (Unreadable, RefereeError):
        raise
    except ImportError as error:
        module = (error.name or "").lstrip("_")
        raise Unreadable(
            f"needs the module {module}, which this Python lacks; hand in an ordinary zip"
        ) from None
    except Exception as error:
        if is_machines_fault(error):
            raise
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise Unreadable(f"{problem} ({printable(cause[:100])}); hand it in again") from None


def _list_members(path: Path, name: str, start: bytes, stack: ExitStack) -> list[Member]:
    """List an archive's files by its first bytes, `start`. `stack` keeps it open."""
    for mark, kind in _UNSUPPORTED.items():
        if start.startswith(mark):
            raise Unreadable(f"is a {kind} archive; referee reads zip and tar, so hand in a zip")
    if _is_tar(start):
        return _tar_members(stack.enter_context(_BoundedFile(path, _CHUNK)))
    if module := next((m for mark, m in _COMPRESSIONS.items() if start.startswith(mark)), None):
        if path.stat().st_size > LARGEST_BOT:
            raise Unreadable(TOO_LARGE)
        with _BoundedFile(path, MB) as packed, import_module(module).open(packed) as stream:
            plain = stack.enter_context(_decompress(stream))
        if _is_tar(os.pread(plain.fileno(), 512, 0)):
            return _tar_members(plain)
        plain.lift_bounds()
        chunks = partial(iter, partial(plain.read, _CHUNK), b"")
        return [Member(Path(name).stem, os.fstat(plain.fileno()).st_size, 0, chunks)]
    archive = stack.enter_context(open_zip(path))
    files = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
    members = [zip_member(archive, info) for info in files]
    _check_names([zip_name(info) for info in files if is_in_code_page(info)], members)
    return members


def _check_names(in_code_page: list[str], members: list[Member]) -> None:
    """Refuse a zip whose bot would not find one of its own files, rather than let it forfeit."""
    names = [name for name in in_code_page if not (is_in_junk(name) or is_report(name))]
    if not names:
        return
    small = (member for member in members if member.size < MB and not is_document(member.name))
    heads = ((member.name, member.head(_CHUNK)) for member in islice(small, _MOST_SEARCHED))
    code = ((name, decode_text(head)) for name, head in heads if b"\0" not in head)
    every = [member.name for member in members if not is_in_junk(member.name)]
    if wanted := find_misread_name(names[:_MOST_SEARCHED], every, code):
        raise Unreadable(
            f"does not say which encoding its file names are in, so {quote(wanted)} cannot be"
            " found; give the files ASCII names, or zip them with UTF-8 names"
        )


def _link_member(name: str, target: str) -> Member:
    return Member(name, 0, stat.S_IFLNK, lambda: [os.fsencode(target)])


def _file_chunks(opener: Callable[[], Any], name: str) -> Iterator[bytes]:
    with _reading(f"holds {quote(name)}, which cannot be read"), opener() as file:
        yield from iter(partial(file.read, _CHUNK), b"")


class _BoundedFile(FileIO):
    """A file that limits the size and time of reads while an archive's index is read.

    The libraries would read an index whole, whatever size it claims, or skip padding for ever.
    """

    def __init__(self, file: Path | int, largest_read: int) -> None:
        super().__init__(file)
        self._largest_read = largest_read
        self._room = 256 * MB
        self._deadline: Deadline | None = Deadline()

    def read(self, size: int | None = -1) -> bytes:
        """Read as usual, or raise `Unreadable` if that passes a bound."""
        if self._deadline:
            self._deadline.check()
            rest = os.fstat(self.fileno()).st_size - self.tell()
            size = rest if size is None or size < 0 else min(size, rest)
            self._room -= size
            if size > self._largest_read or self._room < 0:
                raise Unreadable(TOO_MANY)
        return super().read(size)

    def lift_bounds(self) -> None:
        """Allow any read from now on, since the index has been read."""
        self._deadline = None


def _is_tar(start: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(start, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def _decompress(stream: IO[bytes]) -> _BoundedFile:
    """Write a compressed stream out to a scratch file, and return that for reading."""
    deadline = Deadline()
    with _scratch_file() as plain:
        while chunk := stream.read(_CHUNK):
            deadline.check()
            plain.write(chunk)
            if plain.tell() > 2 * LARGEST_BOT:
                raise Unreadable(TOO_LARGE)
        plain.seek(0)
        return _BoundedFile(os.dup(plain.fileno()), _CHUNK)


def _scratch_file() -> IO[bytes]:
    try:
        return TemporaryFile(dir=cache_subfolder("archives"))
    except OSError as error:
        raise unwritable_cache(error) from None


def unwritable_cache(error: OSError) -> RunError:
    """Return the error for a cache that cannot take an archive's files."""
    return RunError(
        f"cannot unpack into {cache_subfolder()}: {error.strerror};"
        " make room there, or set REFEREE_CACHE to another folder"
    )


def _tar_members(file: _BoundedFile) -> list[Member]:
    tar, members = tarfile.TarFile(fileobj=file), []
    for count, info in enumerate(tar):
        if count >= MOST_MEMBERS or len(tar.pax_headers) > 100:
            raise Unreadable(TOO_MANY)
        if info.issym():
            members.append(_link_member(info.name, info.linkname))
        elif info.islnk():
            to_top = "../" * os.path.normpath(info.name).count("/")
            members.append(_link_member(info.name, os.path.join(to_top, info.linkname)))
        elif info.isfile():
            chunks = partial(_file_chunks, partial(tar.extractfile, info), info.name)
            members.append(Member(info.name, info.size, info.mode & 0o777, chunks))
    file.lift_bounds()
    return members


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """Open a zip, or raise `Unreadable` if it is damaged or its index is huge."""
    with ExitStack() as stack:
        with _reading("is not a zip that can be read"):
            file = stack.enter_context(_BoundedFile(path, 32 * MB))
            archive = zipfile.ZipFile(file)
        file.lift_bounds()
        yield archive


def zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    """Return one file of an open zip. Nothing is expanded until its content is read."""
    chunks = partial(_zip_chunks, archive, info)
    return Member(zip_name(info), info.file_size, info.external_attr >> 16, chunks)


def _zip_chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yield a zip member's content, and check its size and checksum.

    zipfile would expand bzip2 and LZMA with no bound, so it is asked only for the packed bytes.
    """
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable("needs a password; zip it without one")
    as_stored = copy(info)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, info.compress_size
    del as_stored.CRC
    size = checksum = 0
    with _reading("is not a zip that can be read"), archive.open(as_stored) as packed:
        for chunk in _expand(packed, info.compress_type):
            size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
            if size > info.file_size:
                break
            yield chunk
        if (size, checksum) != (info.file_size, info.CRC):
            raise zipfile.BadZipFile(f"{quote(info.filename)} is damaged")


def _expand(packed: IO[bytes], method: int) -> Iterator[bytes]:
    """Yield the content of packed bytes, in pieces of bounded size."""

    def pieces(size: int) -> Iterator[bytes]:
        return iter(partial(packed.read, size), b"")

    # A piece of either kind of Deflate expands to 16 MB at most.
    if method == zipfile.ZIP_STORED:
        yield from pieces(_CHUNK)
    elif method == zipfile.ZIP_DEFLATED:
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        yield from (inflater.decompress(piece) for piece in pieces(1 << 14) if not inflater.eof)
    elif method == _DEFLATE64:
        yield from map(import_module("inflate64").Inflater().inflate, pieces(512))
    elif method == zipfile.ZIP_BZIP2:
        yield from _drain(import_module("bz2").BZ2Decompressor(), pieces(_CHUNK))
    elif method == zipfile.ZIP_LZMA:
        lzma = import_module("lzma")
        decompressor = lzma.LZMADecompressor(lzma.FORMAT_ALONE)
        properties, unknown_size = packed.read(9)[4:], b"\xff" * 8
        decompressor.decompress(properties + unknown_size)
        yield from _drain(decompressor, pieces(_CHUNK))
    else:
        raise Unreadable(f"uses the rare zip method {method}; zip it again with the usual settings")


def _drain(decompressor: Any, pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Feed a bzip2 or LZMA decompressor, and yield its output a chunk at a time."""
    while not decompressor.eof:
        piece = next(pieces, None) if decompressor.needs_input else b""
        if piece is None:
            return
        yield decompressor.decompress(piece, _CHUNK)
