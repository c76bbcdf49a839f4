"""Finds what is kept with a game's log: its review, and its bots' stderr.

A run keeps them in folders of their own, since games/ holds only logs. Any other log has them
beside it.
"""

import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count, takewhile
from pathlib import Path
from typing import NamedTuple

from referee.base.files import make_private, write_whole
from referee.bots.file_kinds import is_run_output
from referee.engine.logs.model import Log
from referee.runs.folder.own_files import check_replaceable

REVIEW_FORMAT = "referee-review/1"
REVIEWS_FOLDER = "reviews"


class Mark(NamedTuple):
    """A mistake, as it is saved for replays to show. `cost95` is the margin of error of `cost`."""

    turn: int
    seat: int
    better: str
    cost: float
    cost95: float


class Extras(NamedTuple):
    """What a replay shows that is not in its log."""

    marks: Sequence[Mark] = ()
    stderr: Mapping[int, str] = {}  # for a seat that forfeited, where its stderr is kept


NO_EXTRAS = Extras()


def find_extras(file: Path, log: Log, review: str | None = None) -> Extras:
    """Find what is kept with the log in `file`. `review` is its `review_path`, if that is known."""
    seats = (turn.seat for turn in log.turns if turn.forfeit)
    stderr = {seat: place for seat in seats if (place := _describe_stderr(file, seat))}
    return Extras(read_marks(review or review_path(file), log), stderr)


def _place_in_run(log: Path) -> tuple[Path, str] | None:
    """Return the folder of the run that a log belongs to and the game's id, or else None."""
    log = log.absolute()
    for games in log.parents:
        if games.name == "games" and is_run_output(games.parent):
            return games.parent, log.relative_to(games).with_suffix("").as_posix()
    return None


def run_review_path(out: str | Path, game_id: str) -> str:
    """Return where a run keeps the review of one of its games."""
    return f"{out}/{REVIEWS_FOLDER}/{game_id}.json"


def review_path(log: Path) -> Path:
    """Return where the review of a log is kept."""
    if place := _place_in_run(log):
        return Path(run_review_path(*place))
    log = log.resolve() if log.is_symlink() else log  # such as /dev/stdin
    return log.with_name(f"{log.stem}.review.json")


def fingerprint(log: Log) -> str:
    """Return a hash of what was played, so that a review is never shown with another game."""
    played = [log.game, dict(log.options), log.deal, [turn.move for turn in log.turns]]
    return sha256(json.dumps(played, sort_keys=True, default=str).encode()).hexdigest()


def read_marks(path: str | Path, log: Log) -> list[Mark]:
    """Read a saved review. One that is missing, damaged or of another game has no marks."""
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        with open(path, "rb") as file:
            saved = json.load(file)
        if saved["format"] == REVIEW_FORMAT and saved["game"] == fingerprint(log):
            marks = [Mark(**fields) for fields in saved["mistakes"]]
            return [mark for mark in marks if _fits(mark, log)]
    return []


def _fits(mark: Mark, log: Log) -> bool:
    if list(map(type, mark)) != [int, int, str, float, float]:
        return False
    is_sane = abs(mark.cost) <= 1 and 0 <= mark.cost95 <= 2 and 0 < mark.turn <= len(log.turns)
    return is_sane and log.turns[mark.turn - 1].seat == mark.seat


def save_marks(file: Path, log: Log, seats: Collection[int], marks: Iterable[Mark]) -> None:
    """Save the review of some seats of the log in `file`, and keep any of the other seats.

    Only its owner can read it, since it names moves, and the deal may still be secret.
    """
    path = review_path(file)
    check_replaceable(path, f'{{"format": "{REVIEW_FORMAT}"', "review a copy of the log elsewhere")
    kept = [mark for mark in read_marks(path, log) if mark.seat not in seats]
    mistakes = [mark._asdict() for mark in sorted([*kept, *marks])]
    if mistakes or path.exists():
        saved = {"format": REVIEW_FORMAT, "game": fingerprint(log), "mistakes": mistakes}
        write_whole(path, json.dumps(saved) + "\n", private=True)
        if place := _place_in_run(file):
            make_private(place[0] / REVIEWS_FOLDER)


def stderr_names(log: Path, seat: int) -> Iterable[Path]:
    """Yield the names that `play` tries in turn, for a seat's stderr beside a log."""
    marks = chain([""], (f"-{number}" for number in count(2)))
    return (log.with_name(f"{log.stem}.seat{seat}{mark}.txt") for mark in marks)


def _describe_stderr(log: Path, seat: int) -> str | None:
    """Say where a seat's stderr is kept, if it is. A page may be published, so no path is whole."""
    if place := _place_in_run(log):
        from referee.runs.folder.files import RunFiles  # `play` starts sooner without it

        out, game_id = place
        file = RunFiles(out).stderr_path(game_id, seat)
        return f"{file.relative_to(out)}, in the run’s folder" if os.path.isfile(file) else None
    found = list(takewhile(os.path.isfile, stderr_names(log, seat)))
    return f"{max(found, key=os.path.getmtime).name}, beside the log" if found else None
