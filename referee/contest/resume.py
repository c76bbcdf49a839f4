"""Brings a stored contest up to date with its file, and with any redo or late entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.base.seeds import derive, new_seed
from referee.contest import admit, changes, redo
from referee.contest.changes import Absences
from referee.contest.entries import Entered
from referee.contest.file import ContestFile
from referee.contest.record import ContestRecord, StageConditions, in_drawn_order
from referee.contest.ruling import START, Ruling
from referee.contest.schedule import ContestSchedule, without_times
from referee.errors import InputError
from referee.games.catalog import who_may_play
from referee.runs.folder.rows import Row
from referee.runs.programs import Run
from referee.runs.resume import changed_files, keep_versions, recognise_bots, refuse_changes


class Progress(NamedTuple):
    """How a contest stands before its bots are built. The defaults are those of a new one."""

    record: ContestRecord
    absences: Absences  # all that its file lists, whether or not they are recorded yet
    rows: Sequence[Row] = ()
    schedule: ContestSchedule | None = None  # which can be used again if the record stays as it is
    from_the_start: bool = True  # every game is still to be played, so any entry may yet build


def resume_contest(
    run: Run,
    entered: Entered,
    stored: ContestRecord,
    conditions: Sequence[StageConditions],
    played: Iterable[Row],
    redo_address: str | None,
    to_admit: Sequence[str],
) -> Progress:
    """Return the stored contest with all that may be added to it. Refuse any other change."""
    contest, entries = entered.contest, entered.entries
    salt = _salt_for_rulings(run, stored)
    ruling = None if redo_address is None else redo.asked_redo(redo_address, stored.stages, salt)
    # Only the redo of a whole round may take a new program.
    whole_round = ruling.at if ruling and ruling.match is None else None
    if not whole_round:
        keep_versions(run, entries, stored)
    stored = recognise_bots(run, entries, stored)

    asked = in_drawn_order(entries.entrants(), stored.settings.seed)
    names = {entrant.name for entrant in (*stored.entrants, *asked)} - entered.baselines
    absences = changes.asked_absences(contest, names, entered.identities)
    absent = {name for _, name in absences}
    late = admit.late_entrants(to_admit, stored, asked, absent)
    excused = {entrant.name for entrant in late} | (entered.baselines - stored.baselines)
    on_time = [entrant for entrant in asked if entrant not in late]
    replaced = changes.replaced_entries(stored, on_time) if whole_round else {}

    rows = [without_times(row) for row in played]
    if ruling and not replaced and _is_interrupted(run, stored, ruling, rows):
        run.observer.warn("that redo was interrupted, so it is resumed and not begun again")
        ruling = None
    schedule = _after_redo(run, stored, ruling, replaced, absences, rows)
    refused = [
        *changes.entry_changes(stored, asked, absent, excused, whole_round),
        *changes.stage_changes(schedule, contest.stages),
        *changes.condition_changes(stored, conditions),
        *changes.absence_changes(schedule.record, absences),
    ]
    refuse_changes(run.out, refused, changed_files(run.out, entries, stored))

    record = schedule.record
    if late:
        changes.check_settled(schedule)
        record = admit.with_admissions(with_absences(contest, schedule, absences, rows), late, salt)
    record = replace(
        record,
        name=contest.name,
        stages=changes.with_games(stored.stages, contest.stages),
        entrants=[
            was._replace(hash=entries.hash(was.name)) if was.name in replaced else was
            for was in record.entrants
        ],
        has_roster=bool(contest.roster),
    )
    return Progress(record, absences, rows, schedule, bool(ruling and ruling.replays(START)))


def with_absences(
    contest: ContestFile, schedule: ContestSchedule, absences: Absences, rows: Sequence[Row]
) -> ContestSchedule:
    """Return the schedule with a ruling for each absence that its record does not have yet."""
    if not (rulings := changes.new_absences(schedule, absences)):
        return schedule
    record = replace(schedule.record, rulings=[*schedule.record.rulings, *rulings])
    schedule = ContestSchedule(schedule.out, record, rows)
    if schedule.stages[0].too_few and not schedule.games:
        raise InputError(
            f"{contest.path}: the withdrawals and disqualifications leave too few bots;"
            f" {who_may_play(contest.game, contest.options)}"
        )
    return schedule


def _salt_for_rulings(run: Run, stored: ContestRecord) -> str | None:
    """Return a secret that makes new deals for a redo or late entry, if the game hides anything.

    It is drawn now, since even the seed may have been published. An organiser who chose the seed
    wants a contest that can be repeated, so then it follows from the seed.
    """
    if not run.game.hidden_information:
        return None
    if run.options.seed is not None:
        return derive(stored.settings.seed, f"ruling {len(stored.rulings) + 1}")
    return new_seed()


def _is_interrupted(run: Run, stored: ContestRecord, ruling: Ruling, rows: Sequence[Row]) -> bool:
    """Return whether this same redo was the last one made, and has not been played out."""
    if stored.digest or not redo.is_last_made(stored, ruling):
        return False
    return not (stored.until and ContestSchedule(run.out, stored, rows).is_past(stored.until))


def _after_redo(
    run: Run,
    stored: ContestRecord,
    ruling: Ruling | None,
    replaced: Mapping[str, str | None],
    absences: Absences,
    rows: Sequence[Row],
) -> ContestSchedule:
    """Return the schedule of the stored contest, without the games that any redo plays again."""
    if ruling is None:
        return ContestSchedule(run.out, stored, rows)
    if ruling.match:
        before = ContestSchedule(run.out, stored, rows)
        changes.check_settled(before)
        ruling = redo.spare_other_matches(before, ruling, absences)
    schedule = ContestSchedule(run.out, redo.with_redo(stored, ruling, replaced), rows)
    redo.check_reached(schedule, ruling.at)
    return schedule
