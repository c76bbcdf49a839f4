"""referee league"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.bot_settings import NO_FLAGS, BotFlags
from referee.cli import shared
from referee.cli.bot_flags import with_bot_flags


@with_bot_flags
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
    fresh: shared.Fresh = False,
    seed: shared.Seed = None,
    deals: shared.Deals = None,
    option: shared.GameOptions = None,
    jobs: shared.Jobs = None,
    json: shared.Json = False,
    flags: BotFlags = NO_FLAGS,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
    cluster: shared.Cluster = None,
) -> None:
    """Keep a table of ratings that bots join and leave.

    It adds the bots, plays the games that tell most, and prints the table. A changed bot is a new
    version, which retires the old one. Name a retired bot to bring it back. Options, shared limits,
    deals, --table, --fresh, --sandbox and --python are fixed when the league is made, and neither
    they nor earlier bots need be given again.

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
      referee league {game} 'entries/*' --sandbox --out ladder
    """
    from referee.leagues.plan import LeagueRequest, run_league
    from referee.terminal.league import LeagueProgress, print_table

    request = LeagueRequest(
        game,
        bots or (),
        games=games,
        table=table,
        retire=retire or (),
        seed=seed,
        deals=deals or (),
        options=shared.option_values(option),
        flags=flags,
        out=out,
        fresh=fresh,
        sandbox=sandbox,
        python=python,
        jobs=jobs,
        cluster=cluster,
    )
    progress = LeagueProgress()
    with shared.resumable(lambda: progress.out), progress.bar:
        result = run_league(request, progress)
    if json:
        shared.print_json(result.to_json())
    else:
        print_table(result)
