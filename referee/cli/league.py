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
    out: Annotated[
        Path,
        Option("--out", metavar="DIR", help="The league's folder. Give the same one every time."),
    ],
    game: Annotated[
        str | None,
        Argument(
            metavar="[GAME]",
            help="A game that `referee games` lists, or a game's Python or YAML file.",
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        Argument(
            metavar="[BOT]...",
            help="The bots to add. A quoted glob adds every entry that it matches.",
        ),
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
        int | None,
        Option(
            "--table",
            metavar="N",
            help="How many bots play in each game. Default: as few as the game allows.",
        ),
    ] = None,
    retire: Annotated[
        list[str] | None,
        Option(
            "--retire",
            metavar="NAME",
            help="Stop playing this bot. Its past games still count. Can be repeated.",
        ),
    ] = None,
    sandbox: Annotated[
        bool | None,
        Option(
            "--sandbox/--no-sandbox",
            help="Whether to build and run bots in a sandbox. The league remembers your choice."
            " Default: yes, once a bot comes from a glob or a download.",
            show_default=False,
        ),
    ] = None,
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Keep a table of ratings that bots join and leave.

    Each command adds the bots that you name, plays more games, and prints the table. The league
    picks the games that will teach it most about the ratings. You need not name earlier bots again.

    If a bot has changed, it joins as a new version and its old version retires. To bring a retired
    bot back, name it again.

    The first command fixes the game's options, the limits that all bots share, --deals, --table,
    --fresh and --python. You need not repeat them.

    Bots from a quoted glob or a course platform's download play in the sandbox, with new processes
    for every game.

    If a command is stopped, the next one carries on from the games that were finished. If you start
    a second command while the league is playing, the first pauses until the second has finished.

    --json prints:
      name, game, table  The league's name, its game, and the bots in a game
      games, repeats     How many games it has, and how many were repeats
      ratings            A list with an item for each version, best first
      comparisons        For each pair of bots, which is the stronger
      verdict            The sentence that says which bot is the best
      refused            For each broken upload, the reason
      forfeit_kinds      Who forfeited, in what way, and how often
      digest, out        The digest of the logs, and the league's folder

    A rating has these fields:
      name                 Its name in the table
      bot, version         Its name in logs, and its version's number
      hash, params         The hash of its program, and its parameters
      active, rank         Whether it is still in play, and its place
      elo, low, high       Its rating, and the ends of the 95% interval
      chance_best          The chance that it is the best bot in play
      stronger_than        How many bots it is clearly stronger than
      weaker_than          How many bots it is clearly weaker than
      games, forfeits      How many games it played, and how many it forfeited
      wins, draws, losses  Its results

    A figure is null if there have been too few games to give it.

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
