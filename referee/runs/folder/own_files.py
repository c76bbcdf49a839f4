"""Keeps referee from replacing a file that it did not make, or that a person has edited.

A log, page or export is recognised by how it begins. A run's CSV files are recognised by the hashes
that `DerivedFiles` stores.
"""

import json
import os
import re
from hashlib import sha256
from pathlib import Path

from referee.base.files import prepare_folder, write_whole
from referee.bots.file_kinds import is_run_output
from referee.errors import InputError

# Patterns for how referee's own logs and pages begin. A page is known by its icon.
LOG = r'format: "referee-log/'
PAGE = r"(?s)<!doctype html>.{0,2000}%3Cpath d='M1 0h1v5H1M3 0h1v5H3'"

# The names that a run may use in its folder. Only their owner may read the private ones.
PRIVATE_FOLDERS = (
    "games",
    "stderr",
    "deals",
    "entries",
    "builds",
    "written",
    "private",
    "set-aside",
)
GRADES_FILE, GRADEBOOK_FILE = "grades.csv", "gradebook.csv"
PRIVATE_FILES = ("run.yaml", GRADES_FILE, GRADEBOOK_FILE)
RUN_NAMES = (
    *PRIVATE_FOLDERS,
    *PRIVATE_FILES,
    *("results.jsonl", "games.sha256", "standings.csv", "parameters.csv"),
)
_HEAD_BYTES = 1 << 16
_HASHES_FILE = ".derived"


def is_own(path: str | Path, beginning: str) -> bool:
    """Whether a file's start matches the pattern `beginning`, or it is blank and safe to lose."""
    with open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    text = head.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    is_blank = len(head) < _HEAD_BYTES and not head.strip(b"\0")
    return is_blank or re.match(beginning, text) is not None


def check_replaceable(path: Path, beginning: str, advice: str = "name another file") -> None:
    """Raise an `InputError` if the file exists and does not match the pattern `beginning`."""
    if os.path.isfile(path) and not is_own(path, beginning):
        raise not_ours_error(path, advice)


def not_ours_error(path: Path, advice: str) -> InputError:
    """Make the error for a file that must not be replaced. `advice` is the other way out."""
    return InputError(
        f"{path} would be replaced, but this command did not write it, or it has been edited."
        f" Move it, or {advice}"
    )


def prepare_to_write(path: Path, beginning: str) -> None:
    """Check that an output file which the user named may be written, and make its folder.

    Call it before any work is done. It refuses a folder, a device, one of a run's own files, and an
    existing file that does not match the pattern `beginning`.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file; name one that is")
    file = path.resolve()
    for out in filter(is_run_output, file.parents):
        top = file.relative_to(out).parts[0]
        is_taken = file.exists() and top in (*RUN_NAMES, "site")
        if is_taken or top == "games" or (file.parent == out and top in RUN_NAMES):
            raise InputError(f"{path} would be among the run's own files; name another file")
    check_replaceable(path, beginning)
    prepare_folder(path.parent)


class DerivedFiles:
    """Writes the CSV files that a run derives from its logs, unless a person has edited them."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._hashes: dict[str, list[str]] = {}
        try:
            self._hashes = dict(json.loads((out / _HASHES_FILE).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self.has_hashes = False
        else:
            self.has_hashes = True

    def adopt(self, name: str) -> None:
        """Record a file's present content as the run's own, so that it may be replaced."""
        self._remember(name, self._content(name))

    def check(self, name: str) -> None:
        """Raise an `InputError` if the file has content that the run did not write."""
        content = self._content(name)
        if content.strip(b"\0") and _hash(content) not in self._hashes.get(name, ()):
            raise not_ours_error(self._out / name, "delete it, and run the same command again")

    def write(self, name: str, content: bytes) -> None:
        """Write a file, unless it has been edited, and remember its hash."""
        self.check(name)
        # Both the old and the new hash are stored first, so a kill leaves a file that is known.
        self._remember(name, self._content(name), content)
        write_whole(self._out / name, content, private=name in PRIVATE_FILES)

    def remove(self, name: str) -> None:
        """Delete a file, unless it has been edited."""
        self.check(name)
        (self._out / name).unlink(missing_ok=True)

    def _content(self, name: str) -> bytes:
        path = self._out / name
        return path.read_bytes() if path.exists() else b""

    def _remember(self, name: str, *contents: bytes) -> None:
        self._hashes[name] = list(map(_hash, contents))
        write_whole(self._out / _HASHES_FILE, json.dumps(self._hashes), private=True)


def _hash(content: bytes) -> str:
    """Hash a file's content, ignoring the style of line ends, which git may change."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()
