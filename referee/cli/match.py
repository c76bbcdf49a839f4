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
    bots: Annotated[list[str], Argument(metavar="BOT", help="Two bots, as for `referee play`.")],
    games: Annotated[
        int | None,
        Option(
            "--games",
            metavar="N",
            help="Games to play, or an SPRT's cap. Default: 1000, but an SPRT has no cap.",
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        Option(
            "--sprt",
            metavar="ELO0,ELO1",
            help="Stop once the first bot's lead is shown to be nearer one of these.",
        ),
    ] = None,
    sprt_model: Annotated[
        str | None,
        Option(
            "--sprt-model",
            metavar="MODEL",
            help="`normalized` if the bounds are in normalised Elo. Default: logistic.",
        ),
    ] = None,
    alpha: Annotated[
        float | None, Option("--alpha", help="The SPRT's chance of a false H1. Default: 0.05.")
    ] = None,
    beta: Annotated[
        float | None, Option("--beta", help="The SPRT's chance of a false H0. Default: 0.05.")
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(
            "--field",
            metavar="BOT",
            help="The two never meet, and each plays against this bot. Repeat for more.",
        ),
    ] = None,
    table: Annotated[
        int | None,
        Option("--table", metavar="N", help="Bots in each game. Default: the field and one more."),
    ] = None,
    *,
    options: RunOptions,
    json: shared.Json = False,
) -> None:
    """Find out which of two bots is stronger.

    Each deal is played twice, with the seats swapped. With --field, each of the two plays it from
    every seat, among the same others, who fill the table in turn. --games counts both bots' games,
    and is rounded up to whole deals.

    Stop it at any moment; Ctrl-C also sums up the games so far. The same command with the same
    --out resumes, with the stored seed. A larger --games extends it, and --jobs and --cluster may
    change. Any other difference, such as an edited bot, is refused.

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
