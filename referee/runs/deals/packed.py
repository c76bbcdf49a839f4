"""Opens a file of deals that may be zipped or gzipped, as opening books are published."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from tempfile import SpooledTemporaryFile
from typing import IO

from referee.base.junk import is_junk
from referee.base.text import quote
from referee.base.textfile import open_limited
from referee.base.units import MB
from referee.errors import InputError

LARGEST_FILE = 256 * MB
LARGEST_PGN = 2048 * MB  # most of it is tags, which are not kept
PACKED_SUFFIXES = (".zip", ".gz")
_UNPACKED_IN_MEMORY = 16 * MB  # more than this goes to a temporary file
_EXPORT = "export its lines as PGN, or use an EPD book"
# Binary files that people try, by suffix: what each is, and what to do about it.
_UNREADABLE = {
    ".bin": ("a Polyglot book", _EXPORT),
    ".ctg": ("a ChessBase book", _EXPORT),
    ".cbh": ("a ChessBase database", _EXPORT),
    ".abk": ("an Arena book", _EXPORT),
    **{
        suffix: (f"a {suffix} archive", "unpack it first")
        for suffix in (".7z", ".rar", ".xz", ".bz2", ".zst", ".tar", ".tgz", *PACKED_SUFFIXES)
    },
}


def unpacked_name(path: Path) -> Path:
    """Return a path without the suffix of its packing, so that `a.epd.zip` gives `a.epd`."""
    return path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path


@contextmanager
def open_deals(path: Path, own_suffixes: tuple[str, ...]) -> Iterator[tuple[IO[bytes], str]]:
    """Open a file of deals, unpacked, and give it with the suffix of what it holds.

    A file with one of the game's `own_suffixes` is given as it is.
    """
    suffix = path.suffix.lower()
    with ExitStack() as held:
        limit = _size_limit(path.name)
        file = held.enter_context(open_limited(path, str(path), "a file of deals", limit))
        if suffix in PACKED_SUFFIXES and suffix not in own_suffixes:
            packed, file = file, held.enter_context(SpooledTemporaryFile(_UNPACKED_IN_MEMORY))
            suffix = _unpack(packed, file, path, own_suffixes)
        if suffix in _UNREADABLE and suffix not in own_suffixes and _is_binary(file):
            kind, advice = _UNREADABLE[suffix]
            raise InputError(f"{path} holds {kind}, which referee cannot read; {advice}")
        yield file, suffix


def _is_binary(file: IO[bytes]) -> bool:
    start = file.read(4096)
    file.seek(0)
    return any(byte < 9 for byte in start)


def _size_limit(name: str) -> int:
    return LARGEST_PGN if name.lower().endswith(".pgn") else LARGEST_FILE


def _unpack(file: IO[bytes], into: IO[bytes], path: Path, own_suffixes: tuple[str, ...]) -> str:
    """Unpack a gzipped file, or the one file of deals in a zip, and return its suffix."""
    import gzip
    import zipfile

    content: IO[bytes] | gzip.GzipFile
    try:
        if path.suffix.lower() == ".gz":
            name, content = path.stem, gzip.GzipFile(fileobj=file)
        else:
            archive = zipfile.ZipFile(file)
            name = _only_book(archive.namelist(), path, own_suffixes)
            # The library bounds what it unpacks at a time only for these two methods.
            if archive.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
                raise RuntimeError("it has an unusual kind of compression; unzip it first")
            content = archive.open(name)
        limit = _size_limit(name)
        while into.tell() < limit and into.write(content.read(MB)):
            pass
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot unpack {path}: {error}") from None
    if into.tell() >= limit:
        raise InputError(f"{path} is too large: unpacked, it must be under {limit // MB} MB")
    into.seek(0)
    return PurePath(name).suffix.lower()


def _only_book(names: list[str], path: Path, own_suffixes: tuple[str, ...]) -> str:
    """Pick a zip's one file with a suffix of the game's, or else its one file of any kind."""
    files = [n for n in names if not n.endswith("/") and not any(map(is_junk, n.split("/")))]
    books = [name for name in files if name.lower().endswith(own_suffixes)] or files
    if len(books) != 1:
        found = ", ".join(map(quote, books[:3])) + (", …" if books[3:] else "") or "no file"
        raise InputError(f"{path} should hold one file of deals, and has {found}; unzip it first")
    return books[0]
