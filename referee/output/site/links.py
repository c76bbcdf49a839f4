"""The addresses of private bundles, which nothing that is published gives away."""

import hmac
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from referee.base.csv_writer import csv_text
from referee.base.files import write_whole
from referee.contest.roster.register import PRIVATE_FOLDER, Register
from referee.output.site.outline import INDEX
from referee.output.site.own_pages import clear_pages
from referee.runs.folder.own_files import check_replaceable

# No entrant's own folder can have these names.
_LINKED_FOLDER = "all_entrants"
_SECRET_FILE = "links.secret"
_LINKS_FILE = "links.csv"


def fresh_addresses(out: Path, names: Iterable[str]) -> dict[str, Path]:
    """Each one's folder, the same every time. Whatever an earlier report left is removed."""
    top, secret = out / PRIVATE_FOLDER / _LINKED_FOLDER, _secret(out / PRIVATE_FOLDER)
    advice = "delete it, and run the same command again"
    check_replaceable(out / PRIVATE_FOLDER / _LINKS_FILE, "name,path(,people,email)?\n", advice)
    for earlier in top.glob("[0-9a-f]" * 32):
        clear_pages(earlier)
    # Without it, many servers would list the addresses.
    if not (top / INDEX).exists():
        write_whole(
            top / INDEX, "<!doctype html><title>Private</title>Use the link that you got.\n"
        )
    return {
        name: top / hmac.new(secret, name.encode(), "sha256").hexdigest()[:32] for name in names
    }


def _secret(folder: Path) -> bytes:
    path = folder / _SECRET_FILE
    if not (path.is_file() and path.read_bytes().strip()):
        write_whole(path, secrets.token_hex(32) + "\n", private=True)
    return path.read_bytes().strip()


def write_links(out: Path, pages: Mapping[str, Path], register: Register | None) -> Path:
    """With a roster, each row also says whom to send it to."""
    folder = out / PRIVATE_FOLDER
    emails: dict[str, list[str]] = defaultdict(list)
    for person, name in register.entrant_of.items() if register else ():
        emails[name] += [id for id in person.ids if "@" in id][:1]
    rows = [["name", "path", *(["people", "email"] if register else [])]]
    for name in sorted(pages, key=str.casefold):
        whom = [register.real_name(name), "; ".join(emails[name])] if register else []
        rows.append([name, str(pages[name].relative_to(folder)), *whom])
    write_whole(folder / _LINKS_FILE, csv_text(rows), private=True)
    return folder / _LINKS_FILE
