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
from referee.runs.folder.files import RunFiles, read_run_log
from referee.runs.record import RUN_FILE, is_run

LOG_SUFFIXES = (".yaml", ".yml")


class FoundLog(NamedTuple):
    """A log that has been read, and where it was found."""

    name: str  # its path from the folder that was searched
    path: Path
    log: Log


class LogFile(NamedTuple):
    """A file that may be a log. It is cheap to send to a worker, which can then `read` it."""

    name: str  # its path from the folder that was searched
    path: str
    is_in_run: bool = False
    log: Log | None = None  # if it has been read already

    def read(self) -> Log | None:
        """Return its log, or None if it is other YAML or a run's unplayed game."""
        if self.log:
            return self.log
        if self.is_in_run:
            return read_run_log(self.path)
        try:
            return load_log(self.path)
        except InputError:
            if is_other_yaml(Path(self.path)):
                return None
            raise


def logs_under(path: Path, player: str | None = None) -> Iterator[FoundLog]:
    """Yield the logs at or under a path, in the order of their names.

    Other YAML files in a folder are skipped, but a damaged log is an error. With `player`, a run's
    games without that bot are not read. Logs outside a run are not filtered.
    """
    for file in log_files(path, player):
        if log := file.read():
            yield FoundLog(file.name, Path(file.path), log)


def log_files(path: Path, player: str | None = None) -> Iterator[LogFile]:
    """Yield the files that `logs_under` reads."""
    if path.name == RUN_FILE and is_run_folder(path.parent):
        path = path.parent
    if path.is_dir():
        yield from _files_under(path, "", player)
    else:  # it may be a pipe, which no other process could read
        yield LogFile(path.name, str(path), log=load_log(path))


def _files_under(folder: Path, prefix: str, player: str | None) -> Iterator[LogFile]:
    if is_run_folder(folder):
        files, games = RunFiles(folder), str(folder / "games")
        ids = files.ids() if player is None else (r.id for r in files.rows() if player in r.players)
        for game_id in sorted(ids, key=natural_sort_key):
            yield LogFile(f"{prefix}games/{game_id}.yaml", f"{games}/{game_id}.yaml", True)
        return
    for name in sorted(os.listdir(folder), key=natural_sort_key):
        path = folder / name
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path, f"{prefix}{name}/", player)
        elif path.suffix.lower() in LOG_SUFFIXES and path.is_file() and not is_junk(name):
            yield LogFile(prefix + name, str(path))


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
