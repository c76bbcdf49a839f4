"""Tells from names alone what a file that was handed in is."""

import os
import re
from pathlib import Path

from referee.base.junk import is_junk

# The foreign ones are known only so that they are refused with a reason.
_ARCHIVE = r"(?i)(?<=[^/])(\.tar)?\.(zipx?|tar|t?gz|t?bz2?|t?xz|t?zst|rar|7z)\Z"
_REPORT = r"(?i)\.(pdf|docx?|odt|rtf|pages|pptx?|odp|mp4|mov|mkv|webm)\Z"
_NOTE = (
    r"(?i)(\.(txt|md|rst|tex|html?|csv|xlsx?|png|jpe?g|gif|svg|heic|url|log)"
    r"|(\A|/)(readme|licen[sc]e|\.gitignore|\.gitattributes))\Z"
)
_TOOLS_FOLDERS = {"__MACOSX", "__pycache__", ".git", ".hg", ".venv", ".idea", ".vs", ".vscode"}
# In a virtual environment, and in a build tool's output. A folder with one is no part of a bot.
TOOLS_MARKS = ("/pyvenv.cfg", "/CACHEDIR.TAG")


def is_archive(name: str) -> bool:
    return bool(re.search(_ARCHIVE, name))


def is_unsupported_archive(name: str) -> bool:
    return name.lower().endswith((".rar", ".7z", "zst"))


def archive_stem(name: str) -> str:
    return re.sub(_ARCHIVE, "", name)


def program_name(file: str) -> str:
    """A file's name without its suffix. The end of a version number, as in owl-4.0.2, is none."""
    path = Path(file)
    return path.name if re.match(r"\.v?\d", path.suffix) else path.stem


def is_in_junk(path: str) -> bool:
    """Whether a file manager, an editor or version control left it there."""
    return any(part in _TOOLS_FOLDERS or is_junk(part) for part in path.split("/"))


def is_tool_output(folder: Path) -> bool:
    return any(os.path.exists(f"{folder}{mark}") for mark in TOOLS_MARKS)


def is_report(name: str) -> bool:
    """Whether it is only for people."""
    return bool(re.search(_REPORT, name))


def is_document(path: str) -> bool:
    """Whether it is surely no program, though a bot may read it."""
    return is_report(path) or is_in_junk(path) or bool(re.search(_NOTE, path))
