"""The command `referee export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import plural, printable
from referee.cli import shared


def export(
    path: Annotated[Path, Argument(metavar="PATH", help="A log, a folder of logs, or a run.")],
    to: Annotated[
        Path, Option("--to", metavar="FILE", help="The file to write. Its suffix says the form.")
    ],
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Write games as CSV, PGN or SGF.

    A .pgn holds chess, and an .sgf holds Go. A .csv has a row for each seat of each game. Its
    columns say:

    Which game: log, game, stage, round, match and set. The games of a set share a deal.

    Who played: seat, side, bot, hash and opponents.

    How it ended: result, points (0 to 1), rank, score, reason and forfeit (its side's kind, or
    resign).

    Its moves: moves, mean_ms, max_ms, param.KEY and the mean stat.KEY, for the first 200 keys.

    Text that a spreadsheet would take for a formula gets a ' in front.

    Examples:
      referee export my-match --to games.csv
    """
    from referee.engine.game_process import find_game
    from referee.output.exports import export_games
    from referee.output.terminal.progress import ProgressBar

    given = find_game(game) if game else None
    with ProgressBar() as bar:
        games = export_games(path, to, given, bar.counter("exporting"))
    if json:
        shared.print_json({"games": games, "file": str(to)})
    else:
        print(printable(f"Wrote {plural(games, 'game')} to {to}"))
