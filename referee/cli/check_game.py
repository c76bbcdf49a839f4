"""The command `referee check-game`."""

from typing import Annotated

from typer import Exit, Option

from referee.cli import shared


def check_game(
    game: shared.GameName,
    games: Annotated[int, Option("--games", metavar="N", help="Random games to play.")] = 30,
    seed: Annotated[str, Option("--seed", metavar="TEXT", help="Decides the games.")] = "check",
    option: Annotated[
        list[str] | None,
        Option("--option", metavar="KEY=VALUE", help="Pin an option. The others are varied."),
    ] = None,
    rule_time: Annotated[
        str | None,
        Option(
            "--rule-time",
            metavar="TIME",
            help="When to take a rule for an endless loop. Default: REFEREE_RULE_TIME, or 2s.",
        ),
    ] = None,
    bot: Annotated[
        str | None,
        Option("--bot", metavar="BOT", help="For a judge or a runner: a bot that plays its game."),
    ] = None,
    json: shared.Json = False,
) -> None:
    """Test a game that you have written.

    Each step plays seeded random games at each table size, with the default options, the largest
    and random ones. A failure exits 1, and names the seed, the options and the turn. Moves are
    sampled, and those that `legal` leaves out are guessed at, so a fault in a rare position may
    need more --games.

    A game that is a YAML file is played by --bot against itself, for ten seconds or three games.
    It is a warning, and not a failure, if one seed does not give one game.

    --json prints game, games, ok and steps, each with name, title, status, detail and where.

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
