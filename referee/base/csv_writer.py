"""Writes CSV that spreadsheets open correctly, and in which a name never becomes a formula."""

import csv
import io
from collections.abc import Iterable

from referee.base.text import printable

BYTE_ORDER_MARK = "\ufeff"


def csv_text(rows: Iterable[Iterable[object]], mark: str = BYTE_ORDER_MARK) -> str:
    """Return rows as CSV, with `mark` in front unless the text is all ASCII."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    # Excel takes UTF-8 only after a byte-order mark, which a script may take for part of a header.
    return ("" if text.getvalue().isascii() else mark) + text.getvalue()


def _cell(value: object) -> object:
    """Escape a cell's control characters, and put `'` before what a spreadsheet would evaluate."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
