"""Writes games in forms that other programs read."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from referee.base.files import prepare_to_write, write_whole
from referee.base.text import quoted
from referee.errors import InputError
from referee.exports.interface import LoggedGame
from referee.games import Game
from referee.store.found_logs import is_run_folder, logs_under

# Each kind of file, and the module here that writes it.
EXPORTERS = {
    ".csv": "seat_rows",
    ".pgn": "pgn",
    ".sgf": "sgf",
}


def export_games(path: Path, to: Path, game: Game | None = None) -> int:
    """Write the games under `path` to one file, whole or not at all, and say how many."""
    module = EXPORTERS.get(to.suffix.lower())
    if module is None:
        raise InputError(f"cannot export to {quoted(to.name)}; end it in {' or '.join(EXPORTERS)}")
    count = 0

    def games() -> Iterator[LoggedGame]:
        nonlocal count
        for found in logs_under(path):
            count += 1
            yield LoggedGame(*found, game)

    text = "".join(import_module(f"{__name__}.{module}").export(games()))
    if not count:
        raise InputError(f"there is no log in {path}")
    _check_not_a_runs(to.resolve())
    prepare_to_write(to)
    write_whole(to.resolve(), text.encode(errors="replace"))
    return count


def _check_not_a_runs(file: Path) -> None:
    """A run would no longer verify."""
    from referee.kinds import schedule_type

    for out in filter(is_run_folder, file.parents):
        is_own = file.is_relative_to(out / "games")
        if file.parent == out and file.is_file():
            is_own = file.name in schedule_type(out).read(out).ready_files()
        if is_own:
            raise InputError(f"{file} would be among the run's own files; export to another")
