"""The flags that the commands which play share, and that become a run's options."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli import shared
from referee.cli.bot_flags import Handler, with_bot_flags, with_group
from referee.engine.bot_settings import NO_FLAGS, BotFlags
from referee.runs.options import RunOptions


def _read_flags(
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
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> RunOptions:
    return RunOptions(
        fresh=fresh,
        out=out,
        jobs=jobs,
        cluster=cluster,
        seed=seed,
        deals=deals or (),
        game_options=shared.option_values(option),
        flags=flags,
        sandbox=sandbox or None,
        python=python,
    )


def with_run_flags(*, without: tuple[str, ...] = ()) -> Callable[[Handler], Handler]:
    """Put these flags in the place of a command's argument `options`, which is given them."""
    return lambda command: with_bot_flags(with_group(command, "options", _read_flags, without))
