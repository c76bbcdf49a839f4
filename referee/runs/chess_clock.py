"""Decides when a bank or an increment stands alone, with no default move time beside it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.games import Game
from referee.runs.options import RunOptions


def has_chess_clock(game: Game, out: Path | None = None) -> bool:
    """Whether that is so for this game. A run that is stored in `out` keeps its edition's rule."""
    if game.name != "chess":
        return False
    if out is None:
        return True
    from referee.runs.record import is_run, read_settings  # one game starts quicker without them

    return not is_run(out) or read_settings(out).edition.has_chess_clock


def with_chess_clock(game: Game, options: RunOptions, under: Mapping[str, Any] = {}) -> RunOptions:
    """Return the options with no move time where the flags give only a chess clock.

    `under` has any written limits that the flags go over.
    """
    if not has_chess_clock(game, options.out):
        return options
    return replace(options, flags=options.flags.with_chess_clock(under))
