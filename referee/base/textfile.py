"""Reads a user's text file within limits, and a line at a time where it may be large."""

import codecs
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from referee.base.units import MB
from referee.errors import InputError

LONGEST_LINE = MB
MOST_LINES = 25_000_000
_BLOCK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END = "\x1a"


@contextmanager
def open_limited(path: Path, label: str, kind: str, limit: int) -> Iterator[IO[bytes]]:
    """Open a file, or refuse it unread if it has `limit` bytes or more.

    Messages call the file `label`, and say that the limit is that of `kind`, such as "a roster".
    """
    try:
        with open(path, "rb") as file:
            facts = os.fstat(file.fileno())
            content: IO[bytes] = file
            size = facts.st_size
            if not stat.S_ISREG(facts.st_mode):  # a pipe has no size, and can be read only once
                content = io.BytesIO(data := file.read(limit))
                size = len(data)
            if size >= limit:
                raise InputError(f"{label} is too large: {kind} must be under {limit // MB} MB")
            yield content
    except OSError as error:
        raise InputError(f"cannot read {label}: {error.strerror}") from None


def whole_text(file: IO[bytes], newline: str | None = None) -> str:
    """All of a file as text. `newline` is as for `open`."""
    with _as_text(file, newline) as text:
        return text.read().removesuffix(_DOS_END)


def text_lines(
    file: IO[bytes], label: str, longest: int = LONGEST_LINE, newline: str | None = None
) -> Iterator[str]:
    """Each line of a file, with its end. It refuses an endless line, and endless lines."""
    with _as_text(file, newline) as text:
        for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
            if len(line) == longest:
                raise InputError(
                    f"{label}, line {number}: a line must be under {longest // MB} MB;"
                    " is this the right file?"
                )
            if number > MOST_LINES:
                raise InputError(f"{label} is too large: it has over {MOST_LINES:,} lines")
            yield line.removesuffix(_DOS_END)


def _as_text(file: IO[bytes], newline: str | None) -> IO[str]:
    start = file.read(4)
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and 0 in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    file.seek(0)
    encoding = encoding or ("utf-8" if _is_utf8(file) else "cp1252")
    file.seek(len(codecs.BOM_UTF8) if start.startswith(codecs.BOM_UTF8) else 0)
    return io.TextIOWrapper(file, encoding, "replace", newline)


def _is_utf8(file: IO[bytes]) -> bool:
    try:
        for _ in codecs.iterdecode(iter(partial(file.read, _BLOCK), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return True


def decode_own_file(data: bytes) -> str:
    return whole_text(io.BytesIO(data), newline="")
