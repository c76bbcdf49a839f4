"""Runs or resumes a contest: from its file and its entries to the record to play by."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from referee.base.seeds import derive, new_seed, seed_or_new
from referee.base.text import plural, quote, slug
from referee.bots.copies.workspace import ThrowawayWorkspaces
from referee.bots.toolchains import MissingKnownTool
from referee.contest import admit, amend, redo
from referee.contest.baselines import enter_baselines
from referee.contest.conditions import StageConditions
from referee.contest.file import ContestFile, read_contest_file
from referee.contest.record import (
    START,
    ContestRecord,
    Ruling,
    in_drawn_order,
    read_record,
    read_until,
)
from referee.contest.result import ContestResult
from referee.contest.roster.field import RosterEntries, under_roster
from referee.contest.roster.register import Register, kept_origins
from referee.contest.roster.roll_call import RollCall
from referee.contest.schedule import ContestSchedule, read_contest, without_times
from referee.engine.bot_settings import BotSettings
from referee.engine.limits import merge_limits
from referee.engine.processes.cores import games_at_once
from referee.errors import InputError
from referee.games.catalog import game_file, who_may_play
from referee.games.options import chosen_options
from referee.games.sides import table_sizes
from referee.runs.deals.files import pool_in_play, read_pool, suits
from referee.runs.deals.pool import DealPool
from referee.runs.driver import drive
from referee.runs.entries import Entries
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import RunFolder
from referee.runs.names import Found, known_by_hash, read_names
from referee.runs.observer import Observer
from referee.runs.plan import Plan, ReadRows, RunRequest
from referee.runs.programs import Programs
from referee.runs.record import hash_of_seed
from referee.runs.settings import RunSettings, is_run, refuse_changes, run_settings


@dataclass(frozen=True)
class ContestRequest(RunRequest):
    """A contest file, and the settings that are given beside it and override its own."""

    path: Path
    redo: str | None = None
    admit: Sequence[str] = ()
    until: str | None = None
    sandbox: bool | None = None


def run_contest(
    request: ContestRequest,
    observer: Observer | None = None,
    on_update: Callable[[Path], None] | None = None,
) -> ContestResult:
    observer = observer or Observer()
    plan = ContestPlan(request, observer.warn)
    for warning in plan.roll_call.warnings() if plan.roll_call else ():
        observer.warn(warning)
    schedule = drive(plan, observer, on_update)
    until = request.until
    result = schedule.result() if until is None else read_contest(schedule.out, until)
    return replace(result, game_file=game_file(plan.game))


class ContestPlan(Plan[ContestRecord, ContestSchedule]):
    schedule_type = ContestSchedule
    sandbox_advice = "If you trust every entry, the contest file can say `sandbox: false`."
    request: ContestRequest
    programs: Entries

    def __init__(self, request: ContestRequest, warn: Callable[[str], None]) -> None:
        self.request, self._warn = request, warn
        contest = _overridden(read_contest_file(request.path), request)
        self.game, self.label = contest.game, slug(contest.name)
        finder = contest.finder(request.python)
        self.programs = contest.entries(request.out, finder, _known_names(request.out))
        self.contest = contest = enter_baselines(contest, self.programs, request.out, finder)
        sandbox = not self.programs.only_samples if contest.sandbox is None else contest.sandbox
        seed, self.seed_given = seed_or_new(contest.seed), contest.seed is not None
        self.settings = run_settings(
            "contest", contest.game, contest.options, seed, contest.limits, sandbox
        )
        self.register: Register | None = None
        self.roll_call: RollCall | None = None
        if roster := contest.roster:
            try_builds = partial(self._failing_to_build, roster)
            entries = under_roster(roster, contest, self.programs, request.out, try_builds)
            self.programs, self.register = entries, entries.register
            self.roll_call = entries.roll_call
            self.request = _by_entrant(request, entries)
        if (roster or self.programs.students) and not self._has_aliases:
            cause = f"{roster} has no aliases" if roster else "there is no roster"
            warn(
                f"{cause}, so real names will be published in the logs, the standings and the site;"
                " to keep them private, begin the contest with a roster that has a column `alias`"
            )
        self._baselines = {each.bot for stage in contest.stages for each in stage.baselines}
        self._until = None if request.until is None else read_until(contest.stages, request.until)
        self._absences: Sequence[tuple[str, str]] = ()
        self._rows: list[Row] = []
        self._resumed: ContestSchedule | None = None
        # When everything is played, or played again, every entry gets its chance to build.
        self._from_the_start = True

    @property
    def _has_aliases(self) -> bool:
        return bool(self.register and self.register.roster.has_aliases)

    def _failing_to_build(self, roster: Path, names: Collection[str]) -> set[str]:
        """A tool that this machine lacks is no fault of an entry's."""
        request, trial = self.request, Programs(sources=self.programs.sources)
        hidden = [request.out or Path(), roster.absolute().parent]
        memory = dict.fromkeys(names, self.settings.limits.memory_mb)
        with ThrowawayWorkspaces() as workspaces:
            where = self.sandbox(*hidden) if self.settings.sandbox else workspaces
            trial.build(memory, where, games_at_once(request.jobs, 1), lambda *_: None)
        failures = trial.failures.items()
        return {name for name, why in failures if not isinstance(why, MissingKnownTool)}

    def begin(self) -> ContestRecord:
        conditions = self._conditions(kept=())
        contest, entries, seed = self.contest, self.programs, self.settings.seed
        if self.request.redo is not None or self.request.admit:
            flag = "--admit" if self.request.admit else "--redo"
            raise InputError(f"{flag} needs the contest's folder; name it with --out")
        self._absences = amend.asked_absences(
            contest, entries.draws.keys() - self._baselines, self.register
        )
        _check_stages(contest, len(entries.sources) - len(self._baselines))
        for warning in entries.warnings():
            self._warn(warning)
        if self.seed_given and _is_guessable(seed):
            self._warn(
                "this seed could be guessed, and whoever guesses it knows every deal;"
                " for a real contest leave it out, and a secret one is drawn"
            )
        return ContestRecord(
            settings=self.settings,
            entrants=in_drawn_order(entries.entrants(), seed),
            name=contest.name,
            seed_hash=hash_of_seed(seed),
            stages=contest.stages,
            conditions=conditions,
            has_roster=bool(contest.roster),
            salted=self._has_aliases,
        )

    def resume(self, out: Path, stored: ContestRecord, rows: ReadRows) -> ContestRecord:
        conditions = self._conditions(kept=[stage.deals for stage in stored.conditions])
        contest, request = self.contest, self.request
        asked = in_drawn_order(self.programs.entrants(), stored.settings.seed)
        names = {entrant.name for entrant in (*stored.entrants, *asked)}
        self._absences = amend.asked_absences(contest, names - self._baselines, self.register)
        absent = {name for _, name in self._absences}
        late = admit.late_entrants(request.admit, stored, asked, absent)
        excused = {entrant.name for entrant in late} | (self._baselines - stored.baselines)
        salt = self._salt_for_rulings(stored)
        ruling = None if request.redo is None else redo.asked_redo(request.redo, stored.stages)
        ruling = ruling and replace(ruling, salt=salt)
        whole_round = ruling.at if ruling and ruling.match is None else None
        changes = list(amend.entry_changes(stored, asked, absent, excused, whole_round))
        on_time = [entrant for entrant in asked if entrant not in late]
        replaced = amend.replaced_entries(stored, on_time) if whole_round else {}
        self._rows = [without_times(row) for row in rows()]
        self._from_the_start = False
        schedule = self._after_redo(out, stored, ruling, replaced)
        changes += amend.stage_changes(schedule, contest.stages)
        changes += amend.condition_changes(stored, conditions)
        refuse_changes(out, [*changes, *amend.absence_changes(schedule.record, self._absences)])
        record, self._resumed = schedule.record, schedule
        if late:
            amend.check_settled(schedule)
            record = admit.with_admissions(self._with_absences(schedule), late, salt)
        entrants = [
            was._replace(hash=self.programs.hash(was.name)) if was.name in replaced else was
            for was in record.entrants
        ]
        stages = amend.with_games(stored.stages, contest.stages)
        record = replace(record, has_roster=bool(contest.roster))
        return replace(record, name=contest.name, stages=stages, entrants=entrants)

    def _salt_for_rulings(self, stored: ContestRecord) -> str | None:
        """What makes the deals of a redo or a late entry new, in a game that hides something.

        It is drawn now, since even the seed may have been published. A seed that the organiser
        chose asks for a contest that can be repeated, and so it decides this too.
        """
        if not self.game.hidden_information:
            return None
        if self.seed_given:
            return derive(stored.settings.seed, f"ruling {len(stored.rulings) + 1}")
        return new_seed()

    def _after_redo(
        self,
        out: Path,
        stored: ContestRecord,
        ruling: Ruling | None,
        replaced: Mapping[str, str | None],
    ) -> ContestSchedule:
        again = ruling and not replaced and redo.is_last_made(stored, ruling)
        if again and self._was_interrupted(out, stored):
            self._warn("that redo was interrupted, so it is resumed and not begun again")
            ruling = None
        if ruling is None:
            return ContestSchedule(out, stored, self._rows)
        if ruling.match:
            before = ContestSchedule(out, stored, self._rows)
            amend.check_settled(before)
            ruling = redo.sparing_the_rest(before, ruling, self._absences)
        schedule = ContestSchedule(out, redo.with_redo(stored, ruling, replaced), self._rows)
        redo.check_reached(schedule, ruling.at)
        self._from_the_start = ruling.replays(START)
        return schedule

    def _was_interrupted(self, out: Path, stored: ContestRecord) -> bool:
        if stored.digest or not stored.until:
            return not stored.digest
        return not ContestSchedule(out, stored, self._rows).is_past(stored.until)

    def keeps_commits(self, stored: ContestRecord) -> bool:
        asked = self.request.redo
        return asked is None or redo.asked_redo(asked, stored.stages).match is not None

    def own_settings(self) -> dict[str, BotSettings]:
        written, asked = self.programs.params, super().own_settings()
        self._check_own_limits(asked)
        return {
            name: own._replace(params={**written.get(name, {}), **own.params})
            for name, own in asked.items()
        }

    def _check_own_limits(self, names: Collection[str]) -> None:
        contest = self.contest
        for stage, keys in zip(contest.stages, contest.stage_keys, strict=True):
            try:
                if keys.limits:
                    self.request.flags.by_bot(names, merge_limits(contest.limits, keys.limits))
            except InputError as error:
                raise InputError(f"in the stage {quote(stage.name)}, {error}") from None

    def first_games(self, record: ContestRecord) -> tuple[RunSettings, int]:
        return record.settings_of(1), record.stages[0].table

    def to_build(self, record: ContestRecord) -> Iterable[str]:
        sources, needed = self.programs.sources, {*record.playing, *record.baselines}
        return [name for name in sources if self._from_the_start or name in needed]

    def schedule(self, out: Path, record: ContestRecord, rows: ReadRows) -> ContestSchedule:
        record = self._as_built(record)
        schedule = self._resumed
        if schedule is None or schedule.record != record:
            schedule = ContestSchedule(out, record, self._rows)
        schedule = self._with_absences(schedule)
        if schedule.record == record and record.digest and not schedule.finished:
            self._warn(
                "this contest had finished, but logs are missing or games have been added;"
                f" they are played now, so the digest {record.digest} will no longer hold"
            )
        if self._until:
            schedule.check_until(self._until)
        # To stop at a round that play has passed is only to look back at it.
        if not self._until or (schedule.last_played or START) <= self._until:
            schedule.record = replace(schedule.record, until=self._until)
        return schedule

    def is_done(self, schedule: ContestSchedule) -> bool:
        return schedule.is_past(self._until) if self._until else schedule.finished

    def tidy(self, folder: RunFolder, record: ContestRecord) -> ContestRecord:
        return redo.finish_moving_aside(folder, record)

    def _with_absences(self, schedule: ContestSchedule) -> ContestSchedule:
        if not (rulings := amend.new_absences(schedule, self._absences)):
            return schedule
        record = replace(schedule.record, rulings=[*schedule.record.rulings, *rulings])
        schedule = ContestSchedule(schedule.out, record, self._rows)
        if schedule.stages[0].too_few and not schedule.games:
            raise InputError(
                f"{self.contest.path}: the withdrawals and disqualifications leave too few bots;"
                f" {who_may_play(self.game, self.contest.options)}"
            )
        return schedule

    def _conditions(self, kept: Sequence[DealPool | None]) -> list[StageConditions]:
        """Read each stage's deals, and take from it any smaller table that they do not suit."""
        contest, game, warn = self.contest, self.game, self._warn
        conditions, stages = [], []
        pools: dict[str, DealPool] = {}  # a long book is read once for all the stages that share it
        for stage, keys, was in zip(
            contest.stages, contest.stage_keys, chain(kept, repeat(None)), strict=False
        ):
            options, pool = {**contest.options, **keys.options}, None
            limits = merge_limits(contest.limits, keys.limits)
            games_at_once(self.request.jobs, limits.cores)
            if keys.deals:
                key = repr((keys.deals, stage.table, options))
                base = contest.path.parent
                read = partial(read_pool, keys.deals, game, stage.table, options, warn, base)
                pool = pools[key] = pools.get(key) or pool_in_play(read, was, warn)
                sizes = [size for size in stage.smaller_tables if suits(pool, game, size, options)]
                stage = replace(stage, smaller_tables=tuple(sizes))
            stages.append(stage)
            conditions.append(StageConditions(keys.options, limits if keys.limits else None, pool))
        self.contest = replace(contest, stages=stages)
        return conditions

    def _as_built(self, record: ContestRecord) -> ContestRecord:
        entries, absent = self.programs, {name for _, name in self._absences}
        entries.check_tools(excused=absent)
        for name in sorted(record.baselines.intersection(entries.failures)):
            raise InputError(f"the baseline {quote(name)} cannot play. {entries.failures[name]}")
        if self._from_the_start:
            now = {entrant.name: entrant for entrant in entries.entrants()}
            entrants = [
                was._replace(hash=now[was.name].hash, left_out=now[was.name].left_out)
                if was.name in now
                else was
                for was in record.entrants
            ]
            record = replace(record, entrants=entrants)
            self._check_field(record)
            return record
        for name in record.playing:
            if name in entries.failures and name not in absent:
                raise entries.failures[name]
        return record

    def _check_field(self, record: ContestRecord) -> None:
        contest, failures = self.contest, self.programs.failures
        stage = contest.stages[0]
        for name in stage.indispensable([entrant.name for entrant in record.entrants]):
            if name in failures:
                raise InputError(
                    f"{contest.path}: the {stage.format}'s own bot cannot play. {failures[name]}"
                )
        if len(record.playing) < max(each.fewest_entrants for each in contest.stages):
            raise InputError(
                f"{contest.path}: a contest needs two bots, and"
                f" {plural(len(record.playing), 'entry', 'entries')} can play"
                + "".join(f"\n{error}" for error in list(failures.values())[:5])
                + _advice_on_folders(contest)
            )
        _check_stages(contest, len(record.playing))


def _known_names(out: Path | None) -> dict[str, Found]:
    """The entries that a stored contest knows, by the names that they have without its roster."""
    if not (out and is_run(out)):
        return {}
    if known := read_names(out):
        return known
    origins = kept_origins(out)
    entrants = read_record(out).entrants
    return known_by_hash(
        (origins[e.name].entry if e.name in origins else e.name, e.hash) for e in entrants
    )


def _by_entrant(request: ContestRequest, entries: RosterEntries) -> ContestRequest:
    """With an entrant's name in the place of each real name."""
    entrant, flags = partial(entries.register.entrant_called, names=entries.draws), request.flags
    flags = flags._replace(
        own_limits={entrant(name): own for name, own in flags.own_limits.items()},
        params={name and entrant(name): own for name, own in flags.params.items()},
    )
    return replace(request, admit=list(map(entrant, request.admit)), flags=flags)


def _overridden(contest: ContestFile, request: ContestRequest) -> ContestFile:
    options = chosen_options(contest.game.options, request.options)
    limits = {key for key, value in request.flags.limits.items() if value is not None}
    stage_keys = [
        keys._replace(
            options={name: value for name, value in keys.options.items() if name not in options},
            limits={key: value for key, value in keys.limits.items() if key not in limits},
        )
        for keys in contest.stage_keys
    ]
    return replace(
        contest,
        seed=contest.seed if request.seed is None else seed_or_new(request.seed),
        options={**contest.options, **options},
        stage_keys=stage_keys,
        limits=request.flags.shared(contest.limits),
        sandbox=contest.sandbox if request.sandbox is None else request.sandbox,
    )


def _check_stages(contest: ContestFile, field: int) -> None:
    game = contest.game
    for stage, keys in zip(contest.stages, contest.stage_keys, strict=True):
        place = f"{contest.path}: the stage {quote(stage.name)} has {plural(field, 'bot')}"
        if 1 < field < stage.table and field not in stage.smaller_tables:
            options = {**contest.options, **keys.options}
            if keys.deals and field in table_sizes(game, options):
                raise InputError(f"{place}, and its deals do not suit a table of {field}")
            raise InputError(f"{place}, and {who_may_play(game, options)}")
        if refusal := stage.refusal(field):
            raise InputError(f"{place}, {refusal}")
        field = min(field, stage.advance or field)


def _advice_on_folders(contest: ContestFile) -> str:
    """A folder or zip of entries that is listed without a glob is taken for one bot."""
    for line in contest.bots:
        path = contest.path.parent / line.spec
        kind = "folder" if os.path.isdir(path) else "zip" if path.suffix.lower() == ".zip" else ""
        if kind and not line.name and os.path.exists(path):
            glob = quote(os.path.join(line.spec, "*"), 200)
            return (
                f"\nA {kind} that no course platform made is one bot;"
                f" to enter each bot that is in it, write {glob}"
            )
    return ""


def _is_guessable(seed: str) -> bool:
    """Anything but a long jumble of letters and digits, such as a tool would draw."""
    changes = len(re.findall(r"[0-9](?=[a-zA-Z])|[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])", seed))
    return len(seed) < 22 or len(set(seed)) < 10 or changes < 6
