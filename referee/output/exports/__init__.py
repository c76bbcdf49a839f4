"""Writes games in formats that other programs read."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from referee.base.files import write_whole
from referee.base.text import quote
from referee.engine.replay import GameFinder
from referee.engine.spread import OnProgress, Spread
from referee.errors import InputError
from referee.games import Game
from referee.output.exports.logged_game import LoggedGame
from referee.runs.folder.found_logs import LogFile, log_files
from referee.runs.folder.own_files import prepare_to_write

# The module here that writes each kind of file. It has a function `export(games)`, which yields a
# piece for each game, and a pattern `BEGINNING`, which tells a file that it wrote from somebody's
# own. The pieces are text, unless it has a function `join(pieces)` to make the file's text of them.
EXPORTERS = {
    ".csv": "csv_table",
    ".pgn": "pgn",
    ".sgf": "sgf",
}


def export_games(
    path: Path, to: Path, game: Game | None = None, progress: OnProgress | None = None
) -> int:
    """Write the games under `path` to one file, whole or not at all, and return their number."""
    module = EXPORTERS.get(to.suffix.lower())
    if module is None:
        raise InputError(f"cannot export to {quote(to.name)}; end it in {' or '.join(EXPORTERS)}")
    exporter = import_module(f"{__name__}.{module}")
    work = partial(_export_one, exporter.export, GameFinder(game))
    with Spread(work, f"exporting {path}", game, progress) as spread:
        pieces = [piece for found in spread.map(list(log_files(path))) for piece in found]
    if not pieces:
        raise InputError(f"there is no log in {path}")
    text = getattr(exporter, "join", "".join)(pieces)
    prepare_to_write(to, exporter.BEGINNING)
    write_whole(to.resolve(), text.encode(errors="replace"))
    return len(pieces)


def _export_one(
    export: Callable[[Iterable[LoggedGame]], Iterable[Any]], finder: GameFinder, file: LogFile
) -> list[Any]:
    """Return the piece for a file's game, or nothing if the file is not a log."""
    log = file.read()
    return list(export([LoggedGame(file.name, file.path, log, finder)])) if log else []
