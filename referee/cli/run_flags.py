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
            help="Take the deals from these maps, opening books or logs. Give a file, a folder, a"
            " quoted glob, or a name that `referee games` lists. Can be repeated.",
        ),
    ] = None,
    option: shared.GameOptions = None,
    flags: BotFlags = NO_FLAGS,
    draw: Annotated[
        str | None,
        Option(
            "--draw",
            metavar="RULE",
            help="End a game as a draw when the scores that the bots report stay near 0, as in"
            " movenumber=34,movecount=8,score=20.",
        ),
    ] = None,
    resign: Annotated[
        str | None,
        Option(
            "--resign",
            metavar="RULE",
            help="End a game as a loss for a bot whose reported score stays low, as in"
            " movecount=3,score=600. Add twosided=true to require that its opponent agrees.",
        ),
    ] = None,
    max_moves: Annotated[
        int | None,
        Option(
            "--max-moves", metavar="N", help="End a game as a draw once each bot has made N moves."
        ),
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
    fresh: Annotated[
        bool,
        Option(
            "--fresh", help="Start each bot again for every game, even if it offers to be reused."
        ),
    ] = False,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="DIR",
            help="The folder for the logs and results. Give the same folder again to resume."
            " Default: a new folder in referee-out/.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    cluster: Annotated[
        str | None,
        Option(
            "--cluster",
            metavar="ADDRESS",
            help="Play on the Dask cluster whose scheduler has this address. `local` starts a"
            " cluster on this machine.",
        ),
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
