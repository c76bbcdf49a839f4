"""referee export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import counted, printable
from referee.cli import shared


def export(
    path: Annotated[Path, Argument(metavar="PATH", help="A log, a folder of logs, or a run.")],
    to: Annotated[
        Path, Option("--to", metavar="FILE", help="The file to write. Its suffix says the form.")
    ],
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Write games in a form that other programs read.

    A .csv has a row for each seat of each game. A .pgn holds chess, and an .sgf holds Go.

    Examples:
      referee export my-match --to games.csv
    """
    from referee.catalog import find_game
    from referee.exports import export_games

    games = export_games(path, to, find_game(game) if game else None)
    if json:
        shared.print_json({"games": games, "file": str(to)})
    else:
        print(printable(f"Wrote {counted(games, 'game')} to {to}"))
