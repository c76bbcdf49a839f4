"""Reads a user's text file in whatever encoding it was saved, within limits on its size."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from typing import IO

from referee.base.units import MB
from referee.errors import InputError

LONGEST_LINE = MB
MOST_LINES = 25_000_000
_DOS_END = "\x1a"  # which old Windows programs put at the end of a text file
_BLOCK = 1 << 16
# The encodings that are read, in order of preference. UTF-16 and UTF-32 need a byte-order mark.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]


@contextmanager
def open_limited(path: str | Path, label: str, kind: str, limit: int) -> Iterator[IO[bytes]]:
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
    """Read all of a user's file as text. `newline` is as for `open`."""
    with _open_text(file, newline) as text:
        return text.read().removesuffix(_DOS_END)


def text_lines(
    file: IO[bytes], label: str, longest: int = LONGEST_LINE, newline: str | None = None
) -> Iterator[str]:
    """Yield each line of a user's file, with its end, holding one line at a time.

    It refuses a line of `longest` characters, and a file of more than `MOST_LINES` lines.
    """
    with _open_text(file, newline) as text:
        for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
            if number == 1:
                _check_is_text(line, label)
            if len(line) == longest:
                raise _long_line_error(label, number, longest)
            if number > MOST_LINES:
                raise InputError(f"{label} is too large: it has over {MOST_LINES:,} lines")
            yield line.removesuffix(_DOS_END)


def text_blocks(file: IO[bytes], label: str) -> Iterator[str]:
    """Yield a user's file in blocks of whole lines. It refuses a line of `LONGEST_LINE`."""
    with _open_text(file, None) as text:
        number = 1
        while block := text.read(_BLOCK):
            if number == 1:
                _check_is_text(block, label)
            number += block.count("\n")
            room = LONGEST_LINE - len(block.rpartition("\n")[2])
            if len(rest := text.readline(room)) == room:
                raise _long_line_error(label, number, LONGEST_LINE)
            number += 1
            yield (block + rest).removesuffix(_DOS_END)


def _check_is_text(start: str, label: str) -> None:
    if "\0" in start[:2]:
        raise InputError(f"{label} is not text that can be read; save it as UTF-8")


def _long_line_error(label: str, number: int, longest: int) -> InputError:
    limit = f"a line must be under {longest // MB} MB"
    return InputError(f"{label}, line {number}: {limit}; is this the right file?")


def decode_text(data: bytes) -> str:
    """Turn the bytes of a user's file into text, with its line ends as they are."""
    return whole_text(io.BytesIO(data), newline="")


def decode_own_file(data: bytes) -> str:
    """Turn the bytes of a log or a run.yaml into text.

    Referee writes these in UTF-8, so their encoding is known. One that a user has saved again in
    another is read as any file of theirs is.
    """
    try:
        return data.decode().removeprefix("\ufeff").removesuffix(_DOS_END)
    except UnicodeDecodeError:
        return decode_text(data)


def find_encoding(file: IO[bytes]) -> str:
    """Return Python's name for the encoding of a user's file, and rewind the file.

    A file that fits none counts as Windows-1252, and its odd bytes are read as U+FFFD.
    """
    sample = _sample_beyond_ascii(file)
    file.seek(0)
    if not sample:
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import

    # The library's threshold and its `best()` go by how tidy the text looks, and so take some short
    # UTF-8 files for Windows-1252. A line `# coding: cp1252` may be stale, so it is ignored.
    fits = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return min((fit.encoding for fit in fits), key=_ENCODINGS.index, default="cp1252")


def _sample_beyond_ascii(file: IO[bytes]) -> bytes:
    """Return a stretch of the file from where it stops being plain ASCII, or nothing.

    The library holds all that it is given several times over, so a huge file is only sampled.
    """
    blocks = iter(partial(file.read, _BLOCK), b"")
    sample = next((block for block in blocks if not block.isascii()), b"")
    sample += file.read(_BLOCK)
    # Half a character would rule out the true encoding. In each of ours, a character starts
    # wherever two ASCII bytes follow a multiple of four bytes.
    ends = range(2 * _BLOCK - 4, 0, -4)
    return sample[: next((end for end in ends if sample[end : end + 2].isascii()), None)]


def _open_text(file: IO[bytes], newline: str | None) -> IO[str]:
    """Wrap a binary file as text, without its byte-order mark."""
    encoding = find_encoding(file)
    codec = "utf_8_sig" if encoding == "utf_8" else encoding
    return io.TextIOWrapper(file, codec, "replace", newline)
