"""A whole competition from one file. docs/contests.md is the organiser's guide."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.contest.schedule import read_contest

__all__ = ["read_contest"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command which needs one module here loads no others."""
    from importlib import import_module

    if name in __all__:
        return getattr(import_module("referee.contest.schedule"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
