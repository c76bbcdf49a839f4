"""Tells the files that a report wrote from those that somebody has put among them."""

import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from referee.base.files import files_under
from referee.output.site.heartbeat import HEARTBEAT_FILE
from referee.output.site.report import FOLDERS, INDEX
from referee.runs.folder.own_files import LOG, PAGE, check_replaceable, is_own, not_ours_error

# Each update of the site writes its time here, and an open page reloads when it sees a later one.
GENERATION_FILE = "assets/generation.js"
# Any of these shows that a folder is a site. The heartbeat file is written first, so it is there
# even if the report was interrupted. An earlier release called it pulse.js.
_SITE_MARKS = (INDEX, HEARTBEAT_FILE, "assets/pulse.js")
# The files of a site that are neither pages nor logs. Earlier releases wrote pulse.js and
# edition.js, which are listed so that an update removes them.
_OWN_NAMES = (
    r"assets/(replay|site|heartbeat|generation|pulse|edition)\.(css|js)"
    r"|deals/[0-9a-f]{12}\.jsonl|stderr/.*[0-9]{6}\.txt|build-output\.txt"
)
_ELSEWHERE = "keep the run in a folder of its own"


def is_site_file(folder: Path, path: str) -> bool:
    """Say whether a report wrote this file of a site or of a private bundle."""
    if re.fullmatch(_OWN_NAMES, path):
        return True
    beginning = LOG if path.endswith(".yaml") else PAGE
    with suppress(OSError):
        return path.endswith((".html", ".yaml")) and is_own(folder / path, beginning)
    return False


def check_own_page(path: Path) -> None:
    """Refuse to replace a file that is not one of referee's pages."""
    check_replaceable(path, PAGE, _ELSEWHERE)


def check_own_site(folder: Path) -> None:
    """Refuse a folder that holds somebody else's site."""
    check_own_page(folder / INDEX)
    if not any((folder / mark).exists() for mark in _SITE_MARKS):
        for name in FOLDERS:
            for file in files_under(folder / name):
                raise not_ours_error(Path(file.path), _ELSEWHERE)


def clear_pages(folder: Path, keep: Container[str] = ()) -> None:
    """Remove an entrant's private bundle, except the paths to `keep` and any file added to it."""
    files = [Path(file.path) for file in files_under(folder)]
    for file in files:
        path = file.relative_to(folder).as_posix()
        if path not in keep and is_site_file(folder, path):
            file.unlink()
    for parent in sorted({folder, *(file.parent for file in files)}, reverse=True):
        with suppress(OSError):  # it is not empty
            parent.rmdir()
