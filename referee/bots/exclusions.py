"""What lies in a bot's folder and yet is no part of the bot."""

import os
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.junk import is_junk
from referee.bots.file_kinds import is_tool_output

_NOT_THE_BOT = {
    *(".git", ".hg", ".idea", ".vscode", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *("__pycache__", "__MACOSX", OUTPUT_FOLDER),
}


def is_left_out(path: Path) -> bool:
    """Whether a bot that had this file or folder in its own would go without it."""
    if os.path.isdir(path):
        return os.path.islink(path) or not is_source_folder(path)
    return is_unwanted_file(path.name) or is_junk(path.name) or not os.path.isfile(path)


def is_unwanted_file(name: str) -> bool:
    return name in _NOT_THE_BOT or name.endswith(".log")


def is_source_folder(folder: Path) -> bool:
    """Whether it is not a virtual environment, a build tool's cache, or a run's output."""
    return not (folder.name in _NOT_THE_BOT or is_tool_output(folder) or is_run_output(folder))


def is_run_output(folder: Path) -> bool:
    """Whether referee wrote this folder. A bot may well have a run.yaml of its own."""
    path = folder / "run.yaml"
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return b"referee-run/" in file.read(4096)
