"""The command `referee league`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.run_flags import with_run_flags
from referee.runs.options import RunOptions


@with_run_flags(without=("out", "sandbox"))
def league(
    out: Annotated[Path, Option("--out", metavar="DIR", help="The league's folder.")],
    game: Annotated[
        str | None,
        Argument(metavar="[GAME]", help="A name from `referee games`, or a Python or YAML file."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        Argument(metavar="[BOT]...", help="Bots to add, or a quoted glob of entries."),
    ] = None,
    contest: Annotated[
        Path | None,
        Option(
            "--contest",
            metavar="FILE",
            help="Take the game, conditions, bots and roster from this contest file.",
        ),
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
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Keep a table of ratings that bots join and leave.

    It adds the bots, plays the games that tell most, and prints the table. A changed bot is a new
    version, which retires the old one. Name a retired bot to bring it back. Options, shared limits,
    deals, --table, --fresh and --python are fixed when the league is made, and neither they nor
    earlier bots need be given again.

    Bots from a quoted glob or a course platform's download play in the sandbox, where each game has
    new processes. The league remembers --sandbox and --no-sandbox.

    After a kill, the next command carries on from the finished games. If the league is playing, a
    second command has its turn at once, and the first then plays the rest of its games.

    --json prints name, game, table, games, repeats, refused (why each broken upload is),
    forfeit_kinds, digest, out, verdict, comparisons (of pairs) and ratings, best first. Each has
    name, elo, low, high, games, active, bot (its name in logs), version, hash, params, wins, draws,
    losses, forfeits, rank, chance_best, stronger_than and weaker_than. A figure that the games
    cannot support is null.

    Examples:
      referee league {game} my_bot random --out table
      referee league {game} my_bot --out table --games 400
      referee league {game} --out table --games 0
      referee league {game} 'entries/*' --out ladder
      referee league --contest contest.yaml --out ladder
    """
    from referee.output.terminal.league import LeagueProgress, print_table
    from referee.runs.leagues.run import LeagueRequest, run_league

    request = LeagueRequest(game or "", bots or (), games, table, retire or ())
    options = replace(options, out=out, sandbox=sandbox)
    progress = LeagueProgress()
    with shared.resumable(lambda: progress.out), progress.bar:
        if contest:
            from referee.contest.league import run_contest_league

            result = run_contest_league(contest, request, options, progress)
        else:
            result = run_league(request, options, progress)
    shared.show(result, print_table, json)
