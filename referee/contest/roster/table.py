"""Reads a roster's CSV file: finds its header, its separator and its rows.

Course platforms and spreadsheets differ in their separators, column titles and languages, and some
put other rows above the header.
"""

import csv
import io
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from referee.base.text import to_nfc
from referee.base.textfile import text_lines
from referee.contest.roster.titles import (
    FIRST,
    ID,
    KNOWN_TITLES,
    LAST,
    LONGEST_TITLE,
    NAME,
    role_of,
)
from referee.errors import InputError

_MOST_ROWS_ABOVE_HEADER = 50
_MOST_LINES_ABOVE_HEADER = 10_000  # counting empty lines
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 100_000, 5_000, 20_000_000
_SPREADSHEETS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin


class _UnreadableRow(InputError):
    """A row that the CSV reader gave up on."""


class Line(NamedTuple):
    """One row of the file, with the number of the line on which it starts."""

    number: int
    cells: Sequence[str]


def read_table(
    data: bytes, file: str, known: Mapping[str, str]
) -> tuple[Sequence[str], list[Line]]:
    """Return a CSV file's column titles and rows, without empty columns or repeated headers.

    The header is the row with the most `known` titles.
    """
    if data.startswith(_SPREADSHEETS):
        raise InputError(f"{file} is a spreadsheet; save it as CSV")
    header, separator = _find_header(data, file, known)
    width, rows = len(header.cells), list[Line]()
    for number, cells in _rows(_lines(data, file), separator, file):
        if number <= header.number:
            continue
        if width == 1:  # with one column, the comma in "Lima, Ana" is part of the name
            cells = [f"{separator} ".join(filter(None, cells))]
        if any(cells[width:]):
            raise InputError(
                f"{file}, line {number}: it has more cells than the header;"
                f" put quotes round any that holds {separator!r}"
            )
        if len(rows) == _MOST_ROWS or len(rows) * width >= _MOST_CELLS:
            raise InputError(
                f"{file} is too large: a roster may have {_MOST_ROWS:,} rows, and"
                f" {_MOST_CELLS:,} cells"
            )
        # Interning saves memory, since a gradebook repeats a few marks millions of times.
        rows.append(Line(number, [*map(sys.intern, cells[:width]), *[""] * (width - len(cells))]))
    used = [at for at in range(width) if header.cells[at] or any(row.cells[at] for row in rows)]
    if len(used) < width:
        header, *rows = (Line(n, [cells[at] for at in used]) for n, cells in (header, *rows))
    return header.cells, [row for row in rows if row.cells != header.cells]


def _find_header(data: bytes, file: str, known: Mapping[str, str]) -> tuple[Line, str]:
    """Return the header and the separator: the pair that gives the most known column titles."""
    best, found = 0, None
    for separator in ",;\t|":
        start = islice(_lines(data, file), _MOST_LINES_ABOVE_HEADER)
        with suppress(_UnreadableRow):  # another separator may still work
            for row in islice(_rows(start, separator, file), _MOST_ROWS_ABOVE_HEADER):
                titles = [cell for cell in row.cells if 0 < len(cell) <= LONGEST_TITLE]
                roles = [role for title in titles if (role := role_of(title, known))]
                score = 2 * len(roles) + (len(row.cells) > 1)
                if score > best and {NAME, FIRST, LAST, ID}.intersection(roles):
                    best, found = score, (row, separator)
    if not found:
        raise InputError(
            f"{file} has no header that says who is who; a roster needs names, or a column such as"
            f" `id` or `email`. {KNOWN_TITLES}"
        )
    return found


def _lines(data: bytes, file: str) -> Iterator[str]:
    """Decode the file's lines, dropping byte order marks and NULs."""
    for line in text_lines(io.BytesIO(data), file, newline=""):
        yield to_nfc(line).replace("\ufeff", "").replace("\0", "")


def _rows(lines: Iterable[str], separator: str, file: str) -> Iterator[Line]:
    """Parse CSV lines into rows of stripped cells, skipping empty rows."""
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            if any(row[_MOST_COLUMNS:]):
                raise InputError(f"{file}, line {start}: it has over {_MOST_COLUMNS:,} columns")
            if any(cells := [cell.strip() for cell in row[:_MOST_COLUMNS]]):
                yield Line(start, cells)
            start = reader.line_num + 1
    except csv.Error:
        raise _UnreadableRow(
            f"{file}, line {start}: a quote is left open, or a cell is far too long"
        ) from None
