"""The flags that the commands which play share, and that become a run's options."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli import shared
from referee.cli.bot_flags import Handler, with_bot_flags, with_group
from referee.engine.bot_settings import NO_FLAGS, BotFlags, read_bot_flags
from referee.runs.options import RunOptions


def _read_game_flags(
    seed: shared.Seed = None,
    deals: Annotated[
        list[str] | None,
        Option(
            "--deals",
            metavar="PATH",
            help="A file, folder or quoted glob of deals, maps or logs to play on."
            " Repeat for more.",
        ),
    ] = None,
    option: shared.GameOptions = None,
    flags: BotFlags = NO_FLAGS,
    draw: Annotated[
        str | None,
        Option(
            "--draw",
            metavar="RULE",
            help="Draw by the bots' scores, as in movenumber=34,movecount=8,score=20.",
        ),
    ] = None,
    resign: Annotated[
        str | None,
        Option(
            "--resign",
            metavar="RULE",
            help="Lose by a bot's score, as in movecount=3,score=600[,twosided=true].",
        ),
    ] = None,
    max_moves: Annotated[
        int | None, Option("--max-moves", metavar="N", help="Draw after N moves each.")
    ] = None,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> RunOptions:
    """Read the flags of every command that plays."""
    rules = read_bot_flags({"draw": draw, "resign": resign, "max_moves": max_moves}).limits
    return RunOptions(
        seed=seed,
        deals=deals or (),
        game_options=shared.option_values(option),
        flags=flags._replace(limits={**flags.limits, **rules}),
        sandbox=sandbox or None,
        python=python,
    )


def _read_run_flags(
    fresh: Annotated[bool, Option("--fresh", help="Start new processes for every game.")] = False,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="DIR",
            help="The run's folder; name it again to resume. Default: new, in referee-out/.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    cluster: Annotated[
        str | None,
        Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler, or `local`."),
    ] = None,
    *,
    game_flags: RunOptions,
) -> RunOptions:
    """Read the flags of every command that plays many games."""
    return replace(game_flags, fresh=fresh, out=out, jobs=jobs, cluster=cluster)


def with_game_flags(command: Handler) -> Handler:
    """Put the flags of one game in the place of a command's argument `options`."""
    return with_bot_flags(with_group(command, "options", _read_game_flags))


def with_run_flags(*, without: tuple[str, ...] = ()) -> Callable[[Handler], Handler]:
    """Put the flags of a run, but for those `without`, in the place of the argument `options`."""

    def add_flags(command: Handler) -> Handler:
        command = with_group(command, "options", _read_run_flags, without)
        return with_bot_flags(with_group(command, "game_flags", _read_game_flags, without))

    return add_flags
