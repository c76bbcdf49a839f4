"""What `verify` checks and says of a contest, beyond what it does for any run."""

from collections.abc import Iterator
from pathlib import Path

from referee.contest.grades import grade_file_names, read_private_facts
from referee.contest.record import ContestRecord, in_drawn_order
from referee.contest.roster.private import PRIVATE_FOLDER
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.record import hash_of_seed


def record_faults(out: Path, record: ContestRecord) -> Iterator[str]:
    """Say where run.yaml contradicts itself. Refuse a folder whose logs are being moved."""
    seed = record.settings.seed
    if record.moving_aside:
        raise InputError(f"{out}: a redo was interrupted; resume the contest, and verify then")
    if hash_of_seed(seed) != record.seed_hash:
        yield "the seed is not the one whose hash was recorded"
    if in_drawn_order(record.entrants, seed) != list(record.entrants):
        yield "the entries are not in the order that the seed draws"


def spoiled_game_faults(schedule: ContestSchedule) -> Iterator[str]:
    """Name each game that a baseline forfeited, if the contest claims to be over."""
    for row in schedule.spoiled if schedule.record.sealed else ():
        yield f"{schedule.out / row.log}: a baseline forfeited it, so it cannot count"


def notes_on(schedule: ContestSchedule, is_sound: bool) -> list[str]:
    """Return the contest's published figures, its rulings, and how far it could be followed."""
    out, record = schedule.out, schedule.record
    place = record.describe(schedule.position)
    notes = [f"seed hash {hash_of_seed(record.settings.seed)}"]
    if record.digest and is_sound:
        notes.append(f"digest    {record.digest}")
    notes += map(record.ruling_in_words, record.rulings)
    for name in grade_file_names(record):
        if (out / name).exists() and not read_private_facts(out, record):
            notes.append(f"{name} is not checked, since it needs the files in {PRIVATE_FOLDER}/")
    if not schedule.finished and is_sound:
        notes.append(f"not finished; it has reached {place}")
    elif not schedule.finished:
        notes.append(f"pairings could be followed only as far as {place}")
    return [f"{record.name}: {note}" for note in notes]
