"""referee match"""

from typing import Annotated

from typer import Argument, Option

from referee.base.text import quoted
from referee.cli import shared
from referee.errors import InputError


def match(
    game: shared.GameName,
    bots: Annotated[list[str], Argument(metavar="BOT", help="Two bots, as for `referee play`.")],
    games: Annotated[
        int | None,
        Option("--games", metavar="N", help="Games to play, or an SPRT's cap. Default: 1000."),
    ] = None,
    sprt: Annotated[
        str | None,
        Option(
            "--sprt",
            metavar="ELO0,ELO1",
            help="Stop once the first bot's lead is shown to be nearer one of these.",
        ),
    ] = None,
    alpha: Annotated[
        float | None, Option("--alpha", help="The SPRT's chance of a false H1. Default: 0.05.")
    ] = None,
    beta: Annotated[
        float | None, Option("--beta", help="The SPRT's chance of a false H0. Default: 0.05.")
    ] = None,
    fresh: Annotated[bool, Option("--fresh", help="Start new processes for every game.")] = False,
    seed: shared.Seed = None,
    option: shared.GameOptions = None,
    out: shared.Out = None,
    jobs: shared.Jobs = None,
    json: shared.Json = False,
    move_time: shared.MoveTime = None,
    bank: shared.Bank = None,
    start_time: shared.StartTime = None,
    memory: shared.Memory = None,
    no_clock: shared.NoClock = False,
    cores: shared.Cores = None,
    sandbox: shared.Sandboxed = False,
    cluster: shared.Cluster = None,
) -> None:
    """Find out which of two bots is stronger.

    Each deal is played twice, with the seats swapped.

    Examples:
      referee match {game} bot.py random
      referee match {game} new.py old.py --sprt 0,10 --out trial
    """
    from referee.base.limits import read_limits
    from referee.matches.record import SprtSettings
    from referee.matches.run import MatchRequest, run_match
    from referee.terminal.match import print_summary
    from referee.terminal.run_progress import MatchProgress

    rates = {key: rate for key, rate in (("alpha", alpha), ("beta", beta)) if rate is not None}
    if rates and sprt is None:
        raise InputError("--alpha and --beta belong to an SPRT; add one, as in --sprt 0,10")
    request = MatchRequest(
        game,
        bots,
        games=games,
        sprt=None if sprt is None else SprtSettings(*_bounds(sprt), **rates),
        seed=seed,
        options=shared.option_values(option),
        limits=read_limits(move_time, bank, start_time, memory, not no_clock, cores),
        out=out,
        fresh=fresh,
        sandbox=sandbox,
        jobs=jobs,
        cluster=cluster,
    )
    progress = MatchProgress()
    with shared.resumable(lambda: progress.out), progress.bar:
        result = run_match(request, progress)
    if json:
        shared.print_json(result.to_json())
    else:
        print_summary(result)


def _bounds(text: str) -> tuple[float, float]:
    try:
        low, high = (float(word) for word in text.split(","))
    except ValueError:
        raise InputError(f"--sprt takes two Elo leads, as in 0,10, not {quoted(text)}") from None
    return int(low) if low.is_integer() else low, int(high) if high.is_integer() else high
