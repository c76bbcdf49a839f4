"""The command `referee tune`."""

from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.run_flags import with_run_flags
from referee.runs.options import RunOptions


@with_run_flags()
def tune(
    game: shared.GameName,
    bot: Annotated[str, Argument(metavar="BOT", help="A bot that reads parameters.")],
    param: Annotated[
        list[str] | None,
        Option(
            "--param",
            metavar="KEY=START:LOW:HIGH",
            help="A parameter to search, with its starting value and its range. If all three are"
            " whole numbers, only whole numbers are tried. Can be repeated.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(
            "--against",
            metavar="BOT",
            help="Tune against this bot. Can be repeated. Default: the bot plays against itself.",
        ),
    ] = None,
    table: Annotated[
        int | None,
        Option(
            "--table",
            metavar="N",
            help="How many bots play in each game. Default: as few as possible.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        Option("--games", metavar="N", help="How many games the search plays. Default: 4000."),
    ] = None,
    confirm: Annotated[
        int | None,
        Option(
            "--confirm",
            metavar="N",
            help="How many games the confirming match plays. Default: a quarter of --games, but at"
            " least 200 or --games, whichever is less.",
        ),
    ] = None,
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Search for a bot's best parameters.

    The bot gets each value as param.KEY=VALUE in the start line of every game. Use --set for
    parameters that stay fixed. After the search, a confirming match plays the best values against
    the starting values, on new deals.

    If a game needs three or more bots and you give no --against, the bot fills the other seats with
    its starting values. You get a warning if --deals has too few deals for both the search and the
    match.

    To resume, run the same command with the same --out. You may raise --confirm, but not --games.
    `referee report` plots the search, and has the replays of the match.

    --json prints:
      best, start           The best and the starting values, by key
      parameters            Each has key, start, low, high, best and effect
      games, forfeit_kinds  The search's games and forfeits
      confirm               The match's JSON, or null if it has not begun
      improved              Whether the match found the best values stronger
      sentences, warnings   The conclusion, in words
      flags                 The --set flags that give the best values

    Examples:
      referee tune {game} my_bot --param depth=3:1:8 --param greed=0.5:0:2
      referee tune {game} my_bot --param greed=0.5:0:2 --against random
    """
    from referee.output.terminal.tuning import TuningProgress, print_tuning
    from referee.runs.tuning.parameter import read_parameters
    from referee.runs.tuning.run import TuningRequest, run_tuning
    from referee.runs.tuning.schedule import TuningSchedule

    request = TuningRequest(
        game,
        bot,
        parameters=read_parameters(param or ()),
        against=against or (),
        table=table,
        games=games,
        confirm_games=confirm,
    )
    progress = TuningProgress()
    shared.play_and_show(
        progress,
        lambda: run_tuning(request, options, progress),
        lambda out: TuningSchedule.read(out).result(),
        print_tuning,
        json,
    )
