"""Keeps a pool of secret deals from being played again once a report has shown it."""

from collections.abc import Sequence
from pathlib import Path

from referee.errors import InputError
from referee.games import Game
from referee.runs.deals.pool import DealPool
from referee.runs.record import RunRecord

_MARK = ".deals-published"


def note_published(out: Path) -> None:
    """Mark a run's pools as published. Call it before writing a page that shows a secret deal."""
    (out / _MARK).touch()


def check_unpublished(game: Game, out: Path, stored: RunRecord, pools: Sequence[DealPool]) -> None:
    """Refuse to add games on these pools if a report has shown their secret deals.

    Call it only for games that the run was not to have. A lost game may always be played again.
    """
    if not (game.hidden_information and pools):
        return
    # An older release left no mark, so any report of its runs counts.
    is_older = not stored.settings.edition.notes_published_deals
    has_pages = (out / "site").exists() or any(out.glob("private/*/index.html"))
    if (out / _MARK).exists() or (is_older and has_pages):
        raise InputError(
            f"a report of {out} has shown its pool of deals, and a bot could now know their"
            " secrets, so no game can be added on them; start afresh with new deals and another"
            " --out"
        )
