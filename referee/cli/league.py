"""referee league"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.run_flags import NO_RUN_FLAGS, RunFlags, with_run_flags


@with_run_flags
def league(
    game: shared.GameName,
    out: Annotated[Path, Option("--out", metavar="DIR", help="The league's folder.")],
    bots: Annotated[
        list[str] | None,
        Argument(metavar="[BOT]...", help="Bots to add, or a quoted glob of entries."),
    ] = None,
    games: Annotated[
        int | None,
        Option("--games", metavar="N", help="How many more games to play. Default: 1000."),
    ] = None,
    table: Annotated[
        int | None, Option("--table", metavar="N", help="Bots in each game. Default: the fewest.")
    ] = None,
    retire: Annotated[
        list[str] | None,
        Option("--retire", metavar="NAME", help="Stop playing this bot. Its games still count."),
    ] = None,
    sandbox: Annotated[
        bool | None,
        Option(
            "--sandbox/--no-sandbox",
            help="Build and run bots in a sandbox. Default: on for a glob or a download.",
            show_default=False,
        ),
    ] = None,
    run: RunFlags = NO_RUN_FLAGS,
) -> None:
    """Keep a table of ratings that bots join and leave.

    It adds the bots, plays the games that tell most, and prints the table. A changed bot is a new
    version, which retires the old one. Name a retired bot to bring it back. Options, shared limits,
    deals, --table, --fresh and --python are fixed when the league is made, and neither they nor
    earlier bots need be given again.

    Bots from a quoted glob or a course platform's download play in the sandbox, where each game has
    new processes. The league remembers --sandbox and --no-sandbox.

    After a kill, the next command carries on from the finished games. A command that would change a
    busy league exits 2; `referee report` and --games 0 work meanwhile.

    --json prints game, table, games, repeats, refused (why each broken upload is), forfeit_kinds,
    digest, out and ratings, best first. Each has name, elo, low, high, games, active, bot (its name
    in logs), version, hash, params, wins, draws, losses and forfeits. A figure that the games
    cannot support is null.

    Examples:
      referee league {game} my_bot random --out table
      referee league {game} my_bot --out table --games 400
      referee league {game} --out table --games 0
      referee league {game} 'entries/*' --out ladder
    """
    from referee.output.terminal.league import LeagueProgress, print_table
    from referee.runs.leagues.run import LeagueRequest, run_league

    shared_flags = run._replace(out=out).for_request()
    shared_flags["sandbox"] = sandbox
    request = LeagueRequest(
        game,
        bots or (),
        games=games,
        table=table,
        retire=retire or (),
        **shared_flags,
    )
    progress = LeagueProgress()
    with shared.resumable(lambda: progress.out), progress.bar:
        result = run_league(request, progress)
    shared.show(result, print_table, run.json)
