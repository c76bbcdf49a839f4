"""The command `referee review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared


def review(
    path: Annotated[Path, Argument(metavar="PATH", help="A log, a run, or a folder of logs.")],
    name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Review only the moves of this bot.")
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Review only the first N games.")
    ] = None,
    playouts: Annotated[
        int | None,
        Option("--playouts", metavar="N", help="More take longer, and find more. Default: 100."),
    ] = None,
    jobs: Annotated[
        int | None, Option("--jobs", metavar="N", help="Cores to use. Default: all.")
    ] = None,
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Find the moves that cost a bot most.

    Each choice is played out many times, from what that seat could know. A cost is in game points,
    where a win is 1, and comes with its 95% margin of error. A move is listed as a mistake only if
    further playouts confirm it. No bot is started, and the same logs always give the same review.

    The mistakes are saved, as NAME.review.json beside a log or in a run's reviews/, and `replay`
    and `report` then mark them. After Ctrl-C, the games that were finished are shown.

    --json prints game, games, playouts, bots (by name: games, moves, mistakes, forfeits, cost,
    cost95) and moves (worst first: log, turn, seat, bot, move, better, cost, cost95).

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
