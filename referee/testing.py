"""Lets a game's author run `referee check-game` from a test. See docs/games.md."""

from collections.abc import Mapping
from pathlib import Path

from referee.checks.game import suite
from referee.checks.game.report import GameReport
from referee.games import Game

__all__ = ["check_game"]


def check_game(
    game: str | Path | Game | type[Game],
    *,
    games: int = 30,
    seed: str | int = "check",
    options: Mapping[str, object] | None = None,
    rule_time: str | None = None,
    bot: str | Path | None = None,
) -> GameReport:
    """Do what `referee check-game` does, and raise `AssertionError` if a step fails."""
    __tracebackhide__ = True
    report = suite.check_game(game, games, str(seed), options or {}, rule_time, bot=bot)
    if report.failures:
        raise AssertionError("\n".join([report.summary, *map(str, report.failures)]))
    return report
