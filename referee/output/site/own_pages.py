"""Tells the files that a report made from those that somebody has put among them."""

import re
from contextlib import suppress
from pathlib import Path

from referee.base.files import files_under
from referee.output.site.outline import FOLDERS, INDEX
from referee.output.site.pulse import PULSE_FILE
from referee.runs.folder.own_files import LOG, PAGE, check_replaceable, is_own, not_ours

NEWS_FILE = "assets/generation.js"
# The files that are no page or log. edition.js is in the first release's sites.
_OWN_NAMES = (
    r"assets/(replay|site|pulse|generation|edition)\.(css|js)|deals/[0-9a-f]{12}\.jsonl"
    r"|stderr/.*[0-9]{6}\.txt|build-output\.txt"
)
_ELSEWHERE = "keep the run in a folder of its own"


def is_made(folder: Path, path: str) -> bool:
    """Whether a report wrote this file of a site, or of an entrant's private pages."""
    if re.fullmatch(_OWN_NAMES, path):
        return True
    beginning = LOG if path.endswith(".yaml") else PAGE
    with suppress(OSError):
        return path.endswith((".html", ".yaml")) and is_own(folder / path, beginning)
    return False


def check_own_page(path: Path) -> None:
    check_replaceable(path, PAGE, _ELSEWHERE)


def check_own_site(folder: Path) -> None:
    """Refuse a folder that holds somebody else's site."""
    check_own_page(folder / INDEX)
    if not ((folder / INDEX).exists() or (folder / PULSE_FILE).exists()):
        for name in FOLDERS:
            for file in files_under(folder / name):
                raise not_ours(Path(file.path), _ELSEWHERE)


def clear_pages(folder: Path) -> None:
    """Remove an entrant's private pages, and leave whatever has been added to them."""
    files = [Path(file.path) for file in files_under(folder)]
    for file in files:
        if is_made(folder, file.relative_to(folder).as_posix()):
            file.unlink()
    for parent in sorted({folder, *(file.parent for file in files)}, reverse=True):
        with suppress(OSError):  # it is not empty
            parent.rmdir()
