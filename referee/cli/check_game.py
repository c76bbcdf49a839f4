"""The command `referee check-game`."""

from typing import Annotated

from typer import Exit, Option

from referee.cli import shared


def check_game(
    game: shared.GameName,
    games: Annotated[
        int, Option("--games", metavar="N", help="How many random games to play.")
    ] = 30,
    seed: Annotated[
        str, Option("--seed", metavar="TEXT", help="Any text. Another seed tries other games.")
    ] = "check",
    option: Annotated[
        list[str] | None,
        Option(
            "--option",
            metavar="KEY=VALUE",
            help="Keep one of the game's options at this value. The check varies the others. Can"
            " be repeated.",
        ),
    ] = None,
    rule_time: Annotated[
        str | None,
        Option(
            "--rule-time",
            metavar="TIME",
            help="How long one call of the game's code may take before it counts as an endless"
            " loop. Default: the variable REFEREE_RULE_TIME, or 2s.",
        ),
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="BOT",
            help="A bot that can play the game. Needed only if the game is a YAML file.",
        ),
    ] = None,
    json: shared.Json = False,
) -> None:
    """Test a game that you have written.

    The check plays random games at each table size. It tries the default options, the largest
    values and random values. If a step fails, the check gives the seed, the options and the turn,
    and the exit status is 1. The check only samples positions and moves, so it may need more
    --games to find a rare fault.

    A game that is a YAML file needs --bot. That bot plays against itself for ten seconds or three
    games. If the same seed gives different games, you get a warning and not a failure.

    --json prints `game`, `games`, `ok` and `steps`. A step has the fields `name`, `title`,
    `status`, `detail` and `where`.

    Examples:
      referee check-game ./my_game.py
      referee check-game my_game.yaml --bot my_bot.py
      referee check-game {game} --games 100
    """
    from referee.checks.game.suite import check_game
    from referee.output.terminal.progress import ProgressBar

    bar = ProgressBar()

    def show_step(step: object) -> None:
        if not json:
            bar.clear()
            print(step, flush=True)

    def progress(step: str, done: int) -> None:
        if bar.due():
            bar.show(min(done, games), games, step)

    with bar:
        options = shared.option_values(option)
        report = check_game(game, games, seed, options, rule_time, show_step, bot, progress)
    if json:
        shared.print_json(report.to_json())
    else:
        print(report.summary)
    if report.failures:
        raise Exit(1)
