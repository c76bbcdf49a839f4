"""The rules by which the paths that a contest lists become its entries."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.junk import is_junk
from referee.base.text import to_nfc
from referee.bots.downloads import Submission, download_among, download_at
from referee.bots.spec import Entry


class Intake:
    """Decides which paths are entries, which are downloads of many, and what each is called.

    `referee.editions` overrides these rules for runs of older formats.
    """

    def name_of(self, entry: Entry) -> str:
        """Return the name under which an entry joins."""
        return to_nfc(entry.name)

    def is_junk(self, name: str) -> bool:
        """Whether a glob passes over a file or folder of this name."""
        return is_junk(name) or name == OUTPUT_FOLDER

    def download_at(self, path: Path, is_free: Callable[[Path], bool]) -> list[Submission] | None:
        """Return the submissions in a folder or zip, or None if no course platform made it."""
        return download_at(path, is_free)

    def download_among(
        self, matches: Sequence[Path], is_free: Callable[[Path], bool]
    ) -> tuple[list[Submission], list[Path]]:
        """Split a glob's matches into submissions and single entries."""
        return download_among(matches, is_free)

    def barred_link(self, match: Path, top: Path) -> Path | None:
        """Return a link on the way from `top` to a glob's match, if there is one.

        `top` is the folder that the user spelled out. An entrant's link could lead to anybody's
        files.
        """
        steps = (path for path in (match, *match.parents) if top in path.parents)
        return next(filter(os.path.islink, steps), None)
