"""The secret address of each entrant's bundle, and links.csv, which says whom to send it to."""

import hmac
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from referee.base.csv_writer import csv_text
from referee.base.files import write_whole
from referee.contest.roster.people import Participant
from referee.contest.roster.private import PRIVATE_FOLDER, Identities
from referee.output.site.own_pages import clear_pages
from referee.output.site.render import render
from referee.output.site.report import INDEX
from referee.runs.folder.own_files import check_replaceable

# These lie beside the entrants' own folders, which can never have such names.
_LINKED_FOLDER = "all_entrants"
_SECRET_FILE = "links.secret"
_LINKS_FILE = "links.csv"

# The people on the roster who have no entry, by the name that their page has.
Absentees = Mapping[str, Sequence[Participant]]


def find_absentees(identities: Identities | None, entrants: Collection[str]) -> Absentees:
    """Find the people who have no entry, and name each one's page as their entry would be.

    Somebody whom an entry is guessed to belong to is left out, as they may not be absent.
    """
    found: dict[str, list[Participant]] = defaultdict(list)
    if identities:
        guessed = {label for origin in identities.origins.values() for label in origin.guessed}
        for person in identities.roster.people:
            if person not in identities.entrant_of and person.label not in guessed:
                name = person.alias or person.team or person.label
                while name in entrants:  # whose page must not go to this person
                    name += " (absent)"
                found[name].append(person)
    return dict(found)


def prepare_secret_folders(out: Path, names: Iterable[str]) -> dict[str, Path]:
    """Remove the bundles of an earlier report, and return each entrant's secret folder.

    A folder's name comes from a stored secret and the entrant's name, so links stay valid.
    """
    top, secret = out / PRIVATE_FOLDER / _LINKED_FOLDER, _load_secret(out / PRIVATE_FOLDER)
    advice = "delete it, and run the same command again"
    check_replaceable(out / PRIVATE_FOLDER / _LINKS_FILE, "name,path(,people,email)?\n", advice)
    for earlier in top.glob("[0-9a-f]" * 32):
        clear_pages(earlier)
    # Without an index page, many servers would list the secret addresses.
    if not (top / INDEX).exists():
        write_whole(top / INDEX, render("private_index.html"))
    return {name: top / _address_of(name, secret) for name in names}


def find_secret_folder(out: Path, name: str) -> Path | None:
    """Return an entrant's secret folder, if a report has written their pages there."""
    private = out / PRIVATE_FOLDER
    if not (private / _SECRET_FILE).is_file():
        return None
    folder = private / _LINKED_FOLDER / _address_of(name, _load_secret(private))
    return folder if (folder / INDEX).is_file() else None


def _address_of(name: str, secret: bytes) -> str:
    return hmac.new(secret, name.encode(), "sha256").hexdigest()[:32]


def _load_secret(folder: Path) -> bytes:
    """Read the secret that the addresses come from, making one if there is none."""
    path = folder / _SECRET_FILE
    if not (path.is_file() and path.read_bytes().strip()):
        write_whole(path, secrets.token_hex(32) + "\n", private=True)
    return path.read_bytes().strip()


def write_links(
    out: Path, pages: Mapping[str, Path], identities: Identities | None, absentees: Absentees
) -> Path:
    """Write links.csv, with each bundle's path. With a roster, it says whom to send each to."""
    folder = out / PRIVATE_FOLDER
    people = defaultdict(list, {name: list(own) for name, own in absentees.items()})
    for person, name in identities.entrant_of.items() if identities else ():
        people[name].append(person)
    rows = [["name", "path", *(["people", "email"] if identities else [])]]
    for name in sorted(pages, key=str.casefold):
        rows.append([name, str(pages[name].relative_to(folder))])
        if identities:
            labels = " & ".join(person.label for person in absentees.get(name, ()))
            emails = (next((id for id in each.ids if "@" in id), "") for each in people[name])
            rows[-1] += labels or identities.real_name(name), "; ".join(filter(None, emails))
    write_whole(folder / _LINKS_FILE, csv_text(rows), private=True)
    return folder / _LINKS_FILE
