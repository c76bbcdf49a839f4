"""Keeps referee from replacing a file that it did not make.

Each kind of file that it writes is recognised by how it begins.
"""

import os
import re
from pathlib import Path

from referee.base.files import prepare_folder
from referee.bots.file_kinds import is_run_output
from referee.errors import InputError

LOG = r'format: "referee-log/'
PAGE = r"(?s)<!doctype html>.{0,2000}%3Cpath d='M1 0h1v5H1M3 0h1v5H3'"  # the icon

# What a run keeps in its folder, or may come to.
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
PRIVATE_FILES = ("run.yaml", "grades.csv")
RUN_NAMES = (
    *PRIVATE_FOLDERS,
    *PRIVATE_FILES,
    *("results.jsonl", "games.sha256", "standings.csv", "parameters.csv"),
)
_HEAD_BYTES = 1 << 16


def is_own(path: str | Path, beginning: str) -> bool:
    """Whether a file begins as this pattern says, or is empty and so has nothing to lose."""
    with open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    text = head.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    is_blank = len(head) < _HEAD_BYTES and not head.strip(b"\0")
    return is_blank or re.match(beginning, text) is not None


def check_replaceable(path: Path, beginning: str, advice: str = "name another file") -> None:
    """Refuse a file that is there and is not of this kind."""
    if os.path.isfile(path) and not is_own(path, beginning):
        raise not_ours(path, advice)


def not_ours(path: Path, advice: str) -> InputError:
    return InputError(
        f"{path} would be replaced, and it is not as this command writes it; move it, or {advice}"
    )


def prepare_to_write(path: Path, beginning: str) -> None:
    """Refuse, before any work is done, a file that the user named and that must not be written."""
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
