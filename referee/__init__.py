"""A referee for game-playing programs. docs/reference/python.md describes this API."""

from typing import TYPE_CHECKING, Any

from referee.errors import InputError, RefereeError, RunError, check_platform
from referee.version import __version__

if TYPE_CHECKING:
    from referee.api import (
        environment,
        export,
        grade,
        league,
        load_log,
        match,
        play,
        report,
        rerun,
        review,
        serve,
        start,
        start_from,
        submit,
        tournament,
        tune,
    )

__all__ = [
    "InputError",
    "RefereeError",
    "RunError",
    "__version__",
    "environment",
    "export",
    "grade",
    "league",
    "load_log",
    "match",
    "play",
    "report",
    "rerun",
    "review",
    "serve",
    "start",
    "start_from",
    "submit",
    "tournament",
    "tune",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command starts quickly."""
    from importlib import import_module

    if name in ("contest", "games", "stats", "testing"):
        return import_module(f"referee.{name}")
    if name in __all__:
        check_platform()
        return getattr(import_module("referee.api"), name)
    raise AttributeError(f"module 'referee' has no attribute {name!r}")
