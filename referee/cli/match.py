"""The command `referee match`."""

from typing import Annotated

from typer import Argument, Option

from referee.base.text import quote
from referee.cli import shared
from referee.cli.run_flags import with_run_flags
from referee.errors import InputError
from referee.runs.options import RunOptions


@with_run_flags()
def match(
    game: shared.GameName,
    bots: Annotated[
        list[str],
        Argument(metavar="BOT", help="Two bots. `referee play --help` lists the ways to name one."),
    ],
    games: Annotated[
        int | None,
        Option(
            "--games",
            metavar="N",
            help="How many games to play, or with --sprt, the most to play. Default: 1000, or no"
            " limit with --sprt.",
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        Option(
            "--sprt",
            metavar="ELO0,ELO1",
            help="Run a sequential test (SPRT). It stops when the games show whether the first"
            " bot's lead is nearer ELO0 (the verdict H0) or ELO1 (the verdict H1).",
        ),
    ] = None,
    sprt_model: Annotated[
        str | None,
        Option(
            "--sprt-model",
            metavar="MODEL",
            help="What the bounds of --sprt are in: `logistic` for ordinary Elo, or `normalized`"
            " for normalised Elo. Default: logistic.",
        ),
    ] = None,
    alpha: Annotated[
        float | None,
        Option(
            "--alpha",
            metavar="P",
            help="The chance that the SPRT says H1 when H0 is true. Default: 0.05.",
        ),
    ] = None,
    beta: Annotated[
        float | None,
        Option(
            "--beta",
            metavar="P",
            help="The chance that the SPRT says H0 when H1 is true. Default: 0.05.",
        ),
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(
            "--field",
            metavar="BOT",
            help="Have both bots play against this one, and not against each other. Can be"
            " repeated.",
        ),
    ] = None,
    table: Annotated[
        int | None,
        Option(
            "--table",
            metavar="N",
            help="With --field, how many bots play in each game. Default: the field plus one.",
        ),
    ] = None,
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Find out which of two bots is stronger.

    Each deal is played twice with the seats swapped, which cancels some of the luck. The figures in
    the result are from the first bot's side.

    With --field, the two bots never meet. Each of them plays every deal from every seat, against
    the same opponents. --games then counts the games of both bots. --games is rounded up, so that
    no deal is left half played.

    Ctrl-C stops the match, and prints the result so far. To resume, run the same command with the
    same --out. You may raise --games, and change --jobs or --cluster. Any other change, such as an
    edited bot, is refused.

    The fields of --json are listed in docs/reference/matches.md.

    Examples:
      referee match {game} bot.py random
      referee match {game} new.py old.py --sprt 0,10 --out duel
      referee match {game} new.py old.py --field random
      referee match {game} a=bot.py b=bot.py --set a:depth=3 --move-time b=2s
      referee match chess uci:new uci:old --tc 8+0.08 --deals book.epd --sprt 0,5
    """
    from referee.output.terminal.match import MatchProgress, print_summary
    from referee.runs.matches.record import SprtSettings
    from referee.runs.matches.run import MatchRequest, run_match
    from referee.runs.matches.schedule import MatchSchedule
    from referee.stats.sprt import LOGISTIC, read_model

    rates = {key: rate for key, rate in (("alpha", alpha), ("beta", beta)) if rate is not None}
    if sprt is None and (rates or sprt_model):
        flags = "--alpha and --beta belong" if rates else "--sprt-model belongs"
        raise InputError(f"{flags} to an SPRT; add one, as in --sprt 0,10")
    model = read_model(sprt_model or LOGISTIC)
    request = MatchRequest(
        game,
        bots,
        field=field or (),
        table=table,
        games=games,
        sprt=None if sprt is None else SprtSettings(*_bounds(sprt), **rates, model=model),
    )
    progress = MatchProgress()
    shared.play_and_show(
        progress,
        lambda: run_match(request, options, progress),
        lambda out: MatchSchedule.read(out).result(),
        print_summary,
        json,
    )


def _bounds(text: str) -> tuple[float, float]:
    try:
        low, high = (float(word) for word in text.split(","))
    except ValueError:
        raise InputError(f"--sprt takes two Elo leads, as in 0,10, not {quote(text)}") from None
    return int(low) if low.is_integer() else low, int(high) if high.is_integer() else high
