"""Brings a stored contest up to date with its file, and with any redo, regrade or late entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from referee.base.seeds import derive, new_seed
from referee.contest import admit, changes, redo, regrade
from referee.contest.changes import Absences
from referee.contest.entries import Entered
from referee.contest.file import ContestFile
from referee.contest.record import ContestRecord, StageConditions, in_drawn_order
from referee.contest.ruling import REGRADED, START, Ruling
from referee.contest.schedule import ContestSchedule, without_times
from referee.errors import InputError
from referee.games.catalog import who_may_play
from referee.runs.folder.rows import Row
from referee.runs.programs import Run
from referee.runs.record import Entrant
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
    to_regrade: Sequence[str],
) -> Progress:
    """Return the stored contest with all that may be added to it. Refuse any other change."""
    contest, entries = entered.contest, entered.entries
    fresh = _salt_for_rulings(run, stored)
    salt = fresh if run.game.hidden_information else None
    regraded = regrade.find_names(to_regrade, stored, entries.draws)
    ruling = None if redo_address is None else redo.asked_redo(redo_address, stored.stages, salt)
    # Only a regrade, or the redo of a whole round, may take a new program.
    whole_round = ruling.at if ruling and ruling.match is None else None
    if not whole_round:
        others = [entrant for entrant in stored.entrants if entrant.name not in regraded]
        keep_versions(run, entries, replace(stored, entrants=others))
    stored = recognise_bots(run, entries, stored)

    asked = in_drawn_order(entries.entrants(), stored.settings.seed)
    names = {entrant.name for entrant in (*stored.entrants, *asked)} - entered.baselines
    absences = changes.asked_absences(contest, names, entered.identities)
    absent = {name for _, name in absences}
    rows = [without_times(row) for row in played]
    if not rows:  # nobody has marks yet, so a newcomer has only to be let in
        to_admit = [*to_admit, *(name for name in regraded if name not in stored.playing)]
    late = admit.late_entrants(to_admit, stored, asked, absent)
    regraded = [name for name in regraded if all(name != entrant.name for entrant in late)]
    excused = {
        *regraded,
        *(entrant.name for entrant in late),
        *entered.baselines - stored.baselines,
    }
    on_time = [entrant for entrant in asked if entrant not in late]
    replaced = changes.replaced_entries(stored, on_time) if whole_round else {}

    if ruling and not replaced and _is_interrupted(run, stored, ruling, rows):
        run.observer.warn("that redo was interrupted, so it is resumed and not begun again")
        ruling = None
    schedule = _after_redo(run, stored, ruling, replaced, absences, rows)
    stages = list(map(stored.edition.asked_stage, contest.stages))
    refused = [
        *changes.entry_changes(stored, asked, absent, excused, whole_round),
        *changes.stage_changes(schedule, stages),
        *changes.condition_changes(stored, conditions),
        *changes.absence_changes(schedule.record, absences),
    ]
    refuse_changes(run.out, refused, changed_files(run.out, entries, stored))

    record = schedule.record
    again = [entrant for entrant in asked if entrant.name in regraded]
    if again and _is_regrade_interrupted(stored, again, schedule):
        run.observer.warn("that regrade was interrupted, so it is resumed and not begun again")
        again = []
    if again and any(c.deals for s, c in zip(stages, conditions, strict=False) if s.baselines):
        run.observer.warn("a benchmark has a pool of deals, so its regrade cannot have new ones")
    if late or again:
        changes.check_settled(schedule)
        settled = with_absences(contest, schedule, absences, rows)
        record = admit.with_admissions(settled, late, salt) if late else settled.record
        record = regrade.with_regrades(settled, record, again, fresh)
    record = replace(
        record,
        name=contest.name,
        stages=changes.with_games(stored.stages, stages),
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


def _salt_for_rulings(run: Run, stored: ContestRecord) -> str:
    """Return a secret that makes new deals for a ruling.

    It is drawn now, since even the seed may have been published. An organiser who chose the seed
    wants a contest that can be repeated, so then it follows from the seed.
    """
    if run.options.seed is not None:
        return derive(stored.settings.seed, f"ruling {len(stored.rulings) + 1}")
    return new_seed()


def _is_interrupted(run: Run, stored: ContestRecord, ruling: Ruling, rows: Sequence[Row]) -> bool:
    """Return whether this same redo was the last one made, and has not been played out."""
    if stored.digest or not redo.is_last_made(stored, ruling):
        return False
    return not (stored.until and ContestSchedule(run.out, stored, rows).is_past(stored.until))


def _is_regrade_interrupted(
    stored: ContestRecord, again: Sequence[Entrant], schedule: ContestSchedule
) -> bool:
    """Return whether these same programs were the last regraded, and play did not reach its end."""
    if stored.digest or (stored.until and schedule.is_past(stored.until)):
        return False
    last = takewhile(lambda ruling: ruling.kind == REGRADED, reversed(stored.rulings))
    names = {ruling.name for ruling in last}
    return all(e.name in names and (e.name, e.hash) in stored.names_and_hashes for e in again)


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
