"""Reads a roster's CSV file: finds its header and rows, and works out what each column holds.

Course platforms and spreadsheets differ in their separators, column titles and languages, and some
put other rows above the header.
"""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from referee.base.text import quote, to_nfc
from referee.base.textfile import text_lines
from referee.contest.roster.spelling import plain_words
from referee.errors import InputError

# The roles that a column can have.
NAME, FIRST, LAST, ID, ALIAS, TEAM, SEED = "name", "first", "last", "id", "alias", "team", "seed"

# Titles without spaces or accents, in English, German, French and Spanish.
_TITLES_BY_ROLE = {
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
_ROLES = {title: role for role, titles in _TITLES_BY_ROLE.items() for title in titles.split()}
# A short title with one of these words names a column of ids.
_ID_WORDS = {"id", "sid", "uid", "eid", "netid", "identifier", "login", "username", "github"}
_ID_WORDS |= {"email", "mail", "courriel", "correo"}
# These rule that out, since many people share a "Course ID".
_SHARED_WORDS = {"course", "section", "group", "team", "assignment"}
# Synonyms of "alias", without spaces or accents. Display Name, Preferred Name, Short Name,
# Alternate Name, Anzeigename, Rufname and Nom d'usage are left out: platforms put real names there.
_ALIAS_TITLES_BY_LANGUAGE = {
    "English": "alias aliases aliasname pseudonym nickname nick handle screenname publicname"
    " codename leaderboardname scoreboardname rankingname anonymousname penname stagename gamertag",
    "German": "spitzname deckname tarnname kunstlername kuenstlername fantasiename"
    " offentlichername oeffentlichername ranglistenname bestenlistenname",
    "French": "pseudo pseudonyme surnom sobriquet nomdecode nompublic nomdemprunt nomdecran",
    "Spanish": "seudonimo pseudonimo apodo mote sobrenombre nombreenclave nombreclave"
    " nombrepublico nombredepantalla",
}
_ALIAS_TITLES = {title for titles in _ALIAS_TITLES_BY_LANGUAGE.values() for title in titles.split()}
# Words that a form puts round such a title, as in "Your nickname for the leaderboard".
_PADDING = re.compile(
    r"\b(what|is|choose|chosen|preferred|your|an?|for|on|the|public|leaderboard|scoreboard|optional"
    r"|contest|tournament|student|player|team|deine?|ihre?|votre|ton|tu|su)\b"
)
# A remark in brackets is ignored, unless it has a number: "Alias (3141)" is an assignment's marks.
_REMARK = re.compile(r"\([^()\d]*\)")
_LONGEST_TITLE = 200  # a longer cell is not compared with the known titles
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


def role_of(title: str) -> str | None:
    """Return what a column with this title holds, such as `NAME` or `ID`, or None if unknown."""
    words = plain_words(title) if "@" not in title else []
    if role := _ROLES.get("".join(words)):
        return role
    # A longer title, or one with a number, is probably the name of an assignment.
    is_short = len(words) <= 3 and all(word.isalpha() for word in words)
    is_id = _ID_WORDS.intersection(words) and not _SHARED_WORDS.intersection(words)
    return ID if is_short and is_id else None


def read_table(data: bytes, file: str) -> tuple[Sequence[str], list[Line]]:
    """Return a CSV file's column titles and rows, without empty columns or repeated headers."""
    if data.startswith(_SPREADSHEETS):
        raise InputError(f"{file} is a spreadsheet; save it as CSV")
    header, separator = _find_header(data, file)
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


def _find_header(data: bytes, file: str) -> tuple[Line, str]:
    """Return the header and the separator: the pair that gives the most known column titles."""
    best, found = 0, None
    for separator in ",;\t|":
        start = islice(_lines(data, file), _MOST_LINES_ABOVE_HEADER)
        with suppress(_UnreadableRow):  # another separator may still work
            for row in islice(_rows(start, separator, file), _MOST_ROWS_ABOVE_HEADER):
                titles = [cell for cell in row.cells if 0 < len(cell) <= _LONGEST_TITLE]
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


def find_alias_column(titles: Sequence[str], rows: Sequence[Line], file: str) -> int | None:
    """Return the index of the column of aliases, or None. An empty column does not count.

    A column titled `alias` wins over one with a synonym, such as `nickname`. If that still leaves
    two, the user is asked to choose.
    """
    found = [at for at, title in enumerate(titles) if _means_alias(title)]
    filled = [at for at in found if any(row.cells[at] for row in rows)]
    best = [at for at in filled if role_of(titles[at]) == ALIAS] or filled
    if len(best) > 1:
        raise InputError(
            f"{file} has two columns of aliases, {quote(titles[best[0]])} and"
            f" {quote(titles[best[1]])}; give the title `alias` to the one to publish"
        )
    return best[0] if best else None


def _means_alias(title: str) -> bool:
    """Whether a column's title is "alias", or a synonym of it, perhaps within a question."""
    if len(title) > _LONGEST_TITLE or role_of(title) not in (None, ALIAS):
        return False
    words = plain_words(_REMARK.sub(" ", title))
    forms = ("".join(words), _PADDING.sub("", " ".join(words)).replace(" ", ""))
    return role_of(title) == ALIAS or not _ALIAS_TITLES.isdisjoint(forms)
