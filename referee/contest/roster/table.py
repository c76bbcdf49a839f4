"""Finds the header and rows in a CSV file, as platforms and spreadsheets save one."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from referee.base.text import to_nfc
from referee.base.textfile import text_lines
from referee.contest.roster.spelling import plain_words
from referee.errors import InputError

NAME, FIRST, LAST, ID, ALIAS, TEAM, SEED = "name", "first", "last", "id", "alias", "team", "seed"

# Titles without spaces or accents, in English, German, French and Spanish.
_TITLES = {
    NAME: "name fullname realname student studentname displayname sortablename participant person"
    " lastfirst namelastfirst vollstandigername nomcomplet nombrecompleto",
    FIRST: "first firstname firstnames givenname givennames forename vorname prenom nombre",
    LAST: "last lastname surname familyname nachname nom nomdefamille apellido apellidos",
    ID: "entry user username userid studentid studentnumber studentno idnumber orgdefinedid"
    " sisuserid sisloginid loginid emailaddress githubusername matrikelnummer benutzername"
    " anmeldename identifiant",
    ALIAS: "alias aliases",
    TEAM: "team teamname",
    SEED: "seed",
}
_ROLES = {title: role for role, titles in _TITLES.items() for title in titles.split()}
_ID_WORDS = {"id", "sid", "uid", "eid", "netid", "identifier", "login", "username", "github"}
_ID_WORDS |= {"email", "mail", "courriel", "correo"}
LONGEST_TITLE = 200  # that may be a known one
_SHARED_WORDS = {"course", "section", "group", "team", "assignment"}
_MOST_ROWS_ABOVE_HEADER = 50
_MOST_LINES_ABOVE_HEADER = 10_000  # with the empty ones
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 100_000, 5_000, 20_000_000
_SPREADSHEETS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class _UnreadableRow(InputError):
    """A row that the CSV reader gave up on."""


class Line(NamedTuple):
    number: int
    cells: Sequence[str]


def role_of(title: str) -> str | None:
    words = plain_words(title) if "@" not in title else []
    if role := _ROLES.get("".join(words)):
        return role
    # A longer title, or one with a number, is an assignment's.
    is_short = len(words) <= 3 and all(word.isalpha() for word in words)
    is_id = _ID_WORDS.intersection(words) and not _SHARED_WORDS.intersection(words)
    return ID if is_short and is_id else None


def read_table(data: bytes, file: str) -> tuple[Sequence[str], list[Line]]:
    """The titles and the rows of a CSV file, without its empty columns and repeated headers."""
    if data.startswith(_SPREADSHEETS):
        raise InputError(f"{file} is a spreadsheet; save it as CSV")
    header, separator = _find_header(data, file)
    width, rows = len(header.cells), list[Line]()
    for number, cells in _rows(_lines(data, file), separator, file):
        if number <= header.number:
            continue
        if width == 1:  # so a comma is part of a name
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
        # A gradebook repeats a few marks millions of times.
        rows.append(Line(number, [*map(sys.intern, cells[:width]), *[""] * (width - len(cells))]))
    used = [at for at in range(width) if header.cells[at] or any(row.cells[at] for row in rows)]
    if len(used) < width:
        header, *rows = (Line(n, [cells[at] for at in used]) for n, cells in (header, *rows))
    return header.cells, [row for row in rows if row.cells != header.cells]


def _find_header(data: bytes, file: str) -> tuple[Line, str]:
    """The row with the most known titles, under whichever separator gives that."""
    best, found = 0, None
    for separator in ",;\t|":
        start = islice(_lines(data, file), _MOST_LINES_ABOVE_HEADER)
        with suppress(_UnreadableRow):  # perhaps only under this separator
            for row in islice(_rows(start, separator, file), _MOST_ROWS_ABOVE_HEADER):
                titles = [cell for cell in row.cells if 0 < len(cell) <= LONGEST_TITLE]
                roles = list(filter(None, map(role_of, titles)))
                score = 2 * len(roles) + (len(row.cells) > 1)
                if score > best and {NAME, FIRST, LAST, ID}.intersection(roles):
                    best, found = score, (row, separator)
    if not found:
        raise InputError(
            f"{file} has no header that says who is who; a roster needs a column such as"
            " `name`, `first name` and `last name`, `id` or `email`"
        )
    return found


def _lines(data: bytes, file: str) -> Iterator[str]:
    for line in text_lines(io.BytesIO(data), file, newline=""):
        yield to_nfc(line).replace("\ufeff", "").replace("\0", "")


def _rows(lines: Iterable[str], separator: str, file: str) -> Iterator[Line]:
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
