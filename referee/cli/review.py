"""The command `referee review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared


def review(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A log, a folder of logs, or a run's folder.")
    ],
    name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Review only the moves of this bot.")
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Review only the first N games.")
    ] = None,
    playouts: Annotated[
        int | None,
        Option(
            "--playouts",
            metavar="N",
            help="How many playouts to try for each move. More of them find smaller mistakes, and"
            " take longer. Default: 100.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        Option("--jobs", metavar="N", help="How many cores to use. Default: all of them."),
    ] = None,
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Find the moves that cost a bot most.

    At each turn, the review tries the moves that the bot could have made, and plays the game on at
    random many times. Each of those is a playout. It uses only what the bot's seat could know. No
    bot is started, and the same logs always give the same review.

    A move's cost is how much better another move did in the playouts, where a win is worth 1. A
    move is listed as a mistake only if further playouts confirm its cost.

    The mistakes are saved beside a log as NAME.review.json, or in a run's reviews/ folder. `referee
    replay` and `referee report` then mark them. After Ctrl-C, you get the review of the games that
    were finished.

    --json prints:
      game, games  The name of the game, and how many games were reviewed
      playouts     The value of --playouts
      bots         By name: games, moves, mistakes, forfeits, cost and cost95
      moves        The mistakes, worst first

    A mistake has the fields `log`, `turn`, `seat`, `bot`, `move`, `better`, `cost` and `cost95`.
    `cost95` is the cost's 95% margin of error.

    Examples:
      referee review game.yaml
      referee review my-match --as my_bot --games 50
    """
    from referee.checks.review.run import Reviewer
    from referee.engine.game_process import find_game
    from referee.output.terminal.progress import ProgressBar
    from referee.output.terminal.review import print_review

    bar = ProgressBar()

    def warn(message: str) -> None:
        bar.clear()
        shared.note(f"warning: {message}")

    def progress(done: int, total: int) -> None:
        if bar.due():
            bar.show(done, total, "reviewing", unit="turns")

    reviewer = Reviewer(path, name, find_game(game) if game else None, games, playouts, warn)
    try:
        with bar:
            reviewer.run(jobs, progress)
    except KeyboardInterrupt:
        if (so_far := reviewer.result()).games:
            shared.show(so_far, lambda found: print_review(found, reviewer.game), json)
        raise
    shared.show(reviewer.result(), lambda found: print_review(found, reviewer.game), json)
