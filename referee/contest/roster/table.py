"""Finds the header and rows in a CSV file, as platforms and spreadsheets save one."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.base.text import composed
from referee.base.yamlfile import decoded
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
_SHARED_WORDS = {"course", "section", "group", "team", "assignment"}
_MOST_ROWS_ABOVE_HEADER = 50
_SPREADSHEETS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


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
    """The header is the row with the most known titles, under whichever separator gives that."""
    if data.startswith(_SPREADSHEETS):
        raise InputError(f"{file} is a spreadsheet; save it as CSV")
    text = composed(decoded(data)).replace("\ufeff", "").replace("\0", "")
    best, separator, found = 0, "", list[Line]()
    for each in ",;\t|":
        with suppress(csv.Error):
            lines = _lines(text, each)
            for at, line in enumerate(lines[:_MOST_ROWS_ABOVE_HEADER]):
                roles = list(filter(None, map(role_of, line.cells)))
                score = 2 * len(roles) + (len(line.cells) > 1)
                if score > best and {NAME, FIRST, LAST, ID}.intersection(roles):
                    best, separator, found = score, each, lines[at:]
    if not found:
        raise InputError(
            f"{file} has no header that says who is who; a roster needs a column such as"
            " `name`, `first name` and `last name`, `id` or `email`"
        )
    header, *rows = found
    if len(header.cells) == 1:  # so a comma is part of a name
        rows = [Line(n, [f"{separator} ".join(filter(None, cells))]) for n, cells in rows]
    width = len(header.cells)
    for number, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"{file}, line {number}: it has more cells than the header;"
                f" put quotes round any that holds {separator!r}"
            )
    rows = [Line(number, [*cells, *[""] * width][:width]) for number, cells in rows]
    used = [at for at in range(width) if any(line.cells[at] for line in (header, *rows))]
    kept = [Line(number, [cells[at] for at in used]) for number, cells in (header, *rows)]
    return kept[0].cells, [line for line in kept[1:] if line.cells != kept[0].cells]


def _lines(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    lines, start = [], 1
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            lines.append(Line(start, cells))
        start = reader.line_num + 1
    return lines
