"""Writes games in formats that other programs read."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from referee.base.files import write_whole
from referee.base.text import quote
from referee.errors import InputError
from referee.games import Game
from referee.output.exports.logged_game import LoggedGame
from referee.runs.folder.found_logs import logs_under
from referee.runs.folder.own_files import prepare_to_write

# The module here that writes each kind of file. It has a function `export(games)`, which yields
# text, and a pattern `BEGINNING`, which tells a file that it wrote from somebody's own.
EXPORTERS = {
    ".csv": "csv_table",
    ".pgn": "pgn",
    ".sgf": "sgf",
}


def export_games(path: Path, to: Path, game: Game | None = None) -> int:
    """Write the games under `path` to one file, whole or not at all, and return their number."""
    module = EXPORTERS.get(to.suffix.lower())
    if module is None:
        raise InputError(f"cannot export to {quote(to.name)}; end it in {' or '.join(EXPORTERS)}")
    exporter, count = import_module(f"{__name__}.{module}"), 0
    in_use: dict[str, Game] = {}

    def games() -> Iterator[LoggedGame]:
        nonlocal count
        for found in logs_under(path):
            count += 1
            yield LoggedGame(*found, game, in_use)

    text = "".join(exporter.export(games()))
    if not count:
        raise InputError(f"there is no log in {path}")
    prepare_to_write(to, exporter.BEGINNING)
    write_whole(to.resolve(), text.encode(errors="replace"))
    return count
