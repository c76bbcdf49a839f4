"""How runs of the format referee-run/2 find, name and keep their bots."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Self

from referee.base.units import MB
from referee.bots.copies.snapshot import Snapshot
from referee.bots.copies.workspace import WRITTEN_FOLDER, folder_name
from referee.bots.finding.finder import Finder
from referee.bots.source import Source

# What these runs left out of a bot's folder. Their hashes depend on it, so it never changes.
_TOOL_NAMES = {
    *(".git", ".hg", ".idea", ".vscode", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *("__pycache__", "__MACOSX", "referee-out"),
}
_QUOTED_PATH = re.compile(rb"""["']([\w./ -]{1,200})(?=["'])""")


class SecondFinder(Finder):
    """Hashes only a bot's code, and not the files that it names.

    For a league or a cluster, it also takes the files whose names are in quotes in that code.
    """

    follows_names = False
    movable = False
    keeps_reports = True
    junk_files = (
        r"\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|\._.*"
        r"|.*[:\uf03a](Zone\.Identifier|com\.dropbox\.attrs)"
    )

    def is_junk(self, name: str, is_folder: bool) -> bool:
        is_junk_file = not is_folder and bool(re.fullmatch(self.junk_files, name, re.DOTALL))
        return is_junk_file or name in _TOOL_NAMES

    def for_moving(self) -> Self:
        finder = type(self)(self.python, self.languages)
        finder.movable = True
        return finder

    def program_name(self, file: str) -> str:
        """Drop all that follows the last dot, even if it is part of a version number."""
        return Path(file).stem

    def with_named_files(self, source: Source, arguments: tuple[str, ...]) -> Source:
        if not self.movable or source.whole_folder or source.sample or not source.files:
            return source
        first, path = next(iter(source.files.items()))
        top, files = path.parents[first.count("/")], dict(source.files)
        for code in source.files.values():
            if not os.access(code, os.R_OK):
                continue  # its build will say so
            with open(code, "rb") as file:
                named = _QUOTED_PATH.findall(file.read(MB))
            for name in (os.path.normpath(os.fsdecode(each)) for each in named):
                is_within = not name.startswith(("/", "..")) and not name.endswith(".log")
                if is_within and os.path.isfile(top / name):
                    files.setdefault(name, top / name)
        return replace(source, files=files)


def without_its_writes(source: Source, snapshot: Snapshot, digest: str, out: Path) -> Source | None:
    """Return a folder bot as it joined the run, if it differs only in files that it wrote itself.

    These runs put such files in the author's folder, and listed them beside the snapshot. A copy of
    each now goes to the run's own folder, from which the bot is given it.
    """
    listing = snapshot.folder.with_name(f".{snapshot.folder.name}.written")
    if not listing.exists():
        return None
    written = set(os.fsdecode(listing.read_bytes()).split("\0")).intersection(source.files)
    kept = [
        name for name in source.files if name not in written or (snapshot.folder / name).exists()
    ]
    files = {
        name: (snapshot.folder / name if name in written else source.files[name]) for name in kept
    }
    earlier = source.with_copies(files)
    if earlier.digest != digest:
        return None
    for name in written:
        if not (copy := out / WRITTEN_FOLDER / folder_name(earlier) / name).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source.files[name], copy)
    return earlier
