"""Finds and reads the logs under a path: a log, a run, or a folder of either."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from referee.base.junk import is_junk
from referee.base.text import natural_sort_key, pick
from referee.base.yaml_reader import read_own_yaml
from referee.engine.logs.model import Log
from referee.engine.logs.read import load_log
from referee.errors import InputError
from referee.runs.folder.files import RunFiles
from referee.runs.record import RUN_FILE, is_run

LOG_SUFFIXES = (".yaml", ".yml")


class FoundLog(NamedTuple):
    """A log that has been read, and where it was found."""

    name: str  # its path from the folder that was searched
    path: Path
    log: Log


def logs_under(path: Path, player: str | None = None) -> Iterator[FoundLog]:
    """Yield the logs at or under a path, in the order of their names.

    Other YAML files in a folder are skipped, but a damaged log is an error. With `player`, a run's
    games without that bot are not read. Logs outside a run are not filtered.
    """
    if path.name == RUN_FILE and is_run_folder(path.parent):
        path = path.parent
    if not path.is_dir():
        yield FoundLog(path.name, path, load_log(path))
        return
    for file in _files_under(path, player):
        try:
            log = load_log(file)
        except InputError:
            if not is_other_yaml(file):
                raise
        else:
            yield FoundLog(file.relative_to(path).as_posix(), file, log)


def _files_under(folder: Path, player: str | None) -> Iterator[Path]:
    if is_run_folder(folder):
        files = RunFiles(folder)
        ids = (row.id for row in files.rows() if player is None or player in row.players)
        yield from map(files.log_path, sorted(ids, key=natural_sort_key))
        return
    for path in (folder / name for name in sorted(os.listdir(folder), key=natural_sort_key)):
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path, player)
        elif path.suffix.lower() in LOG_SUFFIXES and path.is_file() and not is_junk(path.name):
            yield path


def is_run_folder(folder: Path) -> bool:
    """Whether a folder holds a run, and not just a game's log that is called run.yaml."""
    return is_run(folder) and not looks_like_log(folder / RUN_FILE)


def _keys(path: Path) -> list[str]:
    """Return the top-level keys of a YAML file, or none if it cannot be read."""
    try:
        return list(read_own_yaml(path).pairs())
    except InputError:
        return []


def looks_like_log(path: Path) -> bool:
    """Whether a YAML file has `turns`, as a game's log does."""
    return pick("turns", _keys(path)) is not None


def is_other_yaml(path: Path) -> bool:
    """Whether a file is plainly something else, such as a bot.yaml, and not a damaged log."""
    keys = _keys(path)
    return bool(keys) and not any(pick(key, keys) for key in ("format", "turns", "result"))
