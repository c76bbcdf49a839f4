"""Stops a contest when a baseline forfeits, since that must not become an entrant's win."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.base.text import quote
from referee.contest.schedule import ContestSchedule
from referee.errors import RunError
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import SET_ASIDE, RunFolder
from referee.runs.result import Forfeits

_STDERR_LINES = 4


class _BaselineForfeited(Exception):
    """Ends play at once."""


@contextmanager
def stopping_at_forfeits(folder: RunFolder, schedule: ContestSchedule) -> Iterator[None]:
    """Raise a `RunError` if a baseline forfeits during play.

    Such a game's log is set aside, so that a resume plays it again.
    """
    _set_aside(folder, schedule)  # any that a kill left behind

    def stop(row: Row) -> None:
        raise _BaselineForfeited

    schedule.on_spoiled = stop
    try:
        yield
    except _BaselineForfeited:
        row = schedule.spoiled[0]
        message = _describe(schedule, row)
        # Workers may have logged more such games than they had reported.
        aside = _set_aside(folder, ContestSchedule(folder.out, schedule.record, folder.recover()))
        raise RunError(
            f"{message}\nThat game does not count, and its log is {folder.out / aside / row.log}.\n"
            "If the cause has passed, run the same command again. If you fix the baseline, start"
            " afresh with another --out, or play its stage again with --redo."
        ) from None


def _set_aside(folder: RunFolder, schedule: ContestSchedule) -> str:
    """Move the spoiled games' logs to a new folder, and return its name."""
    taken = len(list((folder.out / SET_ASIDE).glob("baseline-*")))
    destination = f"{SET_ASIDE}/baseline-{taken + 1}"
    if schedule.spoiled:
        folder.discard([row.id for row in schedule.spoiled], keep_in=destination)
        schedule.spoiled.clear()
    return destination


def _describe(schedule: ContestSchedule, row: Row) -> str:
    """Say which baseline forfeited a game and why, with the end of its stderr."""
    side = next(at for at, name in enumerate(row.players) if name in schedule.record.baselines)
    forfeit = Forfeits(row.players[side], row.forfeits[side] or "", 1, row)
    said = forfeit.stderr(schedule.out).decode(errors="replace").splitlines()[-_STDERR_LINES:]
    cause = (
        f"the baseline {quote(forfeit.name)} forfeited a game against"
        f" {quote(row.players[1 - side])} ({forfeit.kind}): {forfeit.detail(schedule.out)}"
    )
    return "\n".join([cause, *(f"  │ {line[:200]}" for line in said)])
