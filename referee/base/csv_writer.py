"""Writes CSV that spreadsheets open correctly, and in which a name never becomes a formula."""

import csv
from collections.abc import Iterable
from types import SimpleNamespace
from typing import cast

from referee.base.text import printable

BYTE_ORDER_MARK = "\ufeff"
# A writer returns what its file's `write` does, which here is the line itself.
_ECHO = SimpleNamespace(write=str)


def csv_text(rows: Iterable[Iterable[object]], mark: str = BYTE_ORDER_MARK) -> str:
    """Return rows as CSV, with `mark` in front unless the text is all ASCII."""
    return with_mark("".join(f"{csv_line(row)}\n" for row in rows), mark)


def csv_line(row: Iterable[object]) -> str:
    """Return one row as a line of CSV, without the line's end."""
    cells = [_text(value) if isinstance(value, str) else value for value in row]
    return cast(str, csv.writer(_ECHO, lineterminator="").writerow(cells))


def with_mark(text: str, mark: str = BYTE_ORDER_MARK) -> str:
    """Put `mark` in front of a CSV file's text, unless that is all ASCII."""
    # Excel takes UTF-8 only after a byte-order mark, which a script may take for part of a header.
    return text if text.isascii() else mark + text


def _text(value: str) -> str:
    """Escape a cell's control characters, and put `'` before what a spreadsheet would evaluate."""
    text = printable(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
