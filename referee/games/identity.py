"""What identifies a game: its name, and where it is defined."""

from pathlib import Path
from typing import NamedTuple

from referee.games import Game


class Origin(NamedTuple):
    """Where a game is defined."""

    module: str
    file: Path
    openspiel_version: str | None


class StandIn(Game):
    """A game whose rules are in another process, so that it carries their origin."""

    origin: Origin


def is_valid_name(name: object) -> bool:
    """Tell whether a game may have this name."""
    return isinstance(name, str) and name.isascii() and name.replace("-", "_").isidentifier()
