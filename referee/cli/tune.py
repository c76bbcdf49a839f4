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
            help="A parameter to search; whole if all three numbers are. Repeat for more.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        Option("--against", metavar="BOT", help="Play this bot, not itself. Repeat for more."),
    ] = None,
    table: Annotated[
        int | None,
        Option("--table", metavar="N", help="Bots in each game. Default: as few as will do."),
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games for the search. Default: 4000.")
    ] = None,
    confirm: Annotated[
        int | None,
        Option(
            "--confirm",
            metavar="N",
            help="Games for the test. Default: a quarter as many, and at least 200 or as many.",
        ),
    ] = None,
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Search for a bot's best parameters.

    It then tests them against the starting values, on fresh deals. The bot gets each value as
    param.KEY=VALUE in the start line of every game, and --set fixes others. With no --against, the
    bot at its starting values fills a table of three or more. It resumes as a match does, but only
    --confirm may grow. A pool with too few deals for both parts gets a warning. `referee report`
    plots the search and replays the test.

    --json prints best and start (values by key); confirm (a match's JSON, of tuned against start,
    or null during the search); improved (whether that match calls tuned stronger); parameters (each
    with key, start, low, high, best and effect); the search's games and forfeit_kinds; and the
    sentences, warnings and flags that end the summary.

    Examples:
      referee tune {game} my_bot --param depth=3:1:8 --param greed=0.5:0:2
      referee tune {game} my_bot --param greed=0.5:0:2 --against random --games 20000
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
