"""The command `referee export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import plural, printable
from referee.cli import shared


def export(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A log, a folder of logs, or a run's folder.")
    ],
    to: Annotated[
        Path,
        Option(
            "--to", metavar="FILE", help="The file to write. Its name ends in .csv, .pgn or .sgf."
        ),
    ],
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Write games as CSV, PGN or SGF.

    PGN is for chess, SGF is for Go, and CSV is for any game. A CSV file has one row for each seat
    of each game.

    A CSV file has these columns:
      log, game            The log's path, and the name of the game
      stage, round, match  The game's place in a contest
      set                  The game's set; the games of one set share a deal
      seat, side           The seat, from 0, and the side that it plays for
      bot, hash            The bot's name, and the hash of its program
      opponents            The names of the other bots
      result, points       Its result, and its game points from 0 to 1
      rank, score          Its place, and its score by the game's own rules
      reason               Why the game ended
      forfeit              The kind of forfeit, or `resign`; otherwise empty
      moves                How many moves it made
      mean_ms, max_ms      Its mean and longest time for a move
      param.KEY            The value of each of its parameters
      stat.KEY             The mean of each figure that it reported

    At most 200 `param` and `stat` keys get a column. If a spreadsheet would take some text for a
    formula, an apostrophe is put in front of the text.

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
