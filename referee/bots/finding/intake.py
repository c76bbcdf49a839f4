"""The rules by which paths become entries. A stored run's edition may have older ones."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.junk import is_junk
from referee.base.text import to_nfc
from referee.bots.downloads import Submission, download_among, download_at
from referee.bots.spec import Entry


class Intake:
    def name_of(self, entry: Entry) -> str:
        return to_nfc(entry.name)

    def is_junk(self, name: str) -> bool:
        """Whether a glob passes over a file or folder of this name."""
        return is_junk(name) or name == OUTPUT_FOLDER

    def download_at(self, path: Path, is_free: Callable[[Path], bool]) -> list[Submission] | None:
        return download_at(path, is_free)

    def download_among(
        self, matches: Sequence[Path], is_free: Callable[[Path], bool]
    ) -> tuple[list[Submission], list[Path]]:
        return download_among(matches, is_free)

    def barred_link(self, match: Path, top: Path) -> Path | None:
        """A link on the way to a glob's match from `top`, the folder that the user spelled out."""
        steps = (path for path in (match, *match.parents) if top in path.parents)
        return next(filter(os.path.islink, steps), None)
