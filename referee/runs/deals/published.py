"""Keeps a pool of secret deals from being played again once a report has shown it."""

from pathlib import Path
from typing import Any

from referee.errors import InputError
from referee.games import Game
from referee.runs.edition import CURRENT
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule

_MARK = ".deals-published"


def note_published(out: Path) -> None:
    """Call it before writing a page that shows a secret deal from one of the run's pools."""
    (out / _MARK).touch()


def check_unpublished(game: Game, stored: RunRecord, schedule: Schedule[Any]) -> None:
    """Refuse a resume that adds games on such deals. A lost game may be played again."""
    out, adds_games = schedule.out, schedule.record.extent != stored.extent
    if not (game.hidden_information and adds_games and schedule.pools_to_come):
        return
    # An older release left no mark, so any report of its runs counts.
    is_older = stored.settings.edition != CURRENT
    has_pages = (out / "site").exists() or any(out.glob("private/*/index.html"))
    if (out / _MARK).exists() or (is_older and has_pages):
        raise InputError(
            f"a report of {out} has shown its pool of deals, and a bot could now know their"
            " secrets, so no game can be added on them; start afresh with new deals and another"
            " --out"
        )
