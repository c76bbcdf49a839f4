"""Runs or resumes a contest: from its file and its entries to the schedule to play by."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from referee.base.text import plural, quote, slug
from referee.contest import redo
from referee.contest.about import about_terms
from referee.contest.baselines import stopping_at_forfeits
from referee.contest.changes import Absences, asked_absences
from referee.contest.entries import Entered, enter_bots
from referee.contest.file import ContestFile, read_contest_file
from referee.contest.from_league import with_league
from referee.contest.record import ContestRecord, StageConditions, in_drawn_order, read_until
from referee.contest.result import ContestResult
from referee.contest.resume import Progress, resume_contest, with_absences
from referee.contest.ruling import START, StageRound
from referee.contest.schedule import ContestSchedule, read_contest
from referee.contest.submissions import keep_submissions
from referee.engine.bot_settings import BotFlags, BotSettings
from referee.engine.limits import merge_limits
from referee.engine.processes.cores import games_at_once
from referee.errors import InputError
from referee.games.catalog import python_file, who_may_play
from referee.games.options import chosen_options
from referee.games.sides import table_sizes
from referee.runs.about import keep_about, read_page
from referee.runs.chess_clock import with_chess_clock
from referee.runs.deals.files import pool_fits_table, read_or_reuse_pool, read_pool
from referee.runs.deals.pool import DealPool
from referee.runs.deals.published import check_unpublished
from referee.runs.driver import open_run, play_run, save_run
from referee.runs.folder.rows import Row
from referee.runs.options import Observer, RunOptions
from referee.runs.prepare import (
    asked_settings,
    build_and_try,
    python_version,
    with_origins,
    with_own_settings,
)
from referee.runs.programs import Run, check_own_params
from referee.runs.record import RunSettings, hash_of_seed
from referee.runs.resume import check_settings


@dataclass(frozen=True)
class ContestRequest:
    """What the user asks of a contest, besides the options of every run."""

    path: Path
    redo: str | None = None
    admit: Sequence[str] = ()
    until: str | None = None
    regrade: Sequence[str] = ()
    league: Path | None = None  # whose bots enter, in place of the file's

    @property
    def changes_bots(self) -> bool:
        """Whether it makes a ruling that may take a new program."""
        return bool(self.redo is not None or self.admit or self.regrade)

    def read(self, options: RunOptions) -> tuple[ContestFile, RunOptions]:
        """Read the contest file, as `read_contest_with` does, and put any league's bots in it."""
        contest, options = read_contest_with(self.path, options, needs_bots=self.league is None)
        return with_league(contest, self.league) if self.league else contest, options


def run_contest(request: ContestRequest, options: RunOptions, observer: Observer) -> ContestResult:
    """Play a new contest, or resume the one in the options' folder."""
    return hold_contest(request, *request.read(options), observer)


def hold_contest(
    request: ContestRequest, contest: ContestFile, options: RunOptions, observer: Observer
) -> ContestResult:
    """Play or resume a contest whose file has been read."""
    until = None if request.until is None else read_until(contest.stages, request.until)
    about = read_page(about_terms(contest), observer.warn)
    with open_run(contest.game, slug(contest.name), options, observer) as (run, folder):
        stored = ContestRecord.read_if_any(run.out)
        stored = stored and redo.finish_moving_aside(folder, stored)
        entered = enter_bots(run, contest, stored, request.changes_bots)
        for warning in entered.roster_report.warnings() if entered.roster_report else ():
            observer.warn(warning)
        schedule = prepare_contest(run, request, entered, stored, folder.recover())
        save_run(folder, schedule, entered.entries, stored)
        keep_about(run, schedule.record, entered.entries, about)
        keep_submissions(run.out, schedule.record, entered.entries)
        if schedule.record.moving_aside:
            record = redo.finish_moving_aside(folder, schedule.record)
            schedule = ContestSchedule(run.out, record, folder.recover())

        def is_far_enough() -> bool:
            return until is not None and schedule.is_past(until)

        with stopping_at_forfeits(folder, schedule):
            play_run(run, folder, schedule, entered.entries, stored, until=is_far_enough)
    result = schedule.result() if until is None else read_contest(run.out, request.until)
    return replace(result, game_file=python_file(contest.game))


def read_contest_with(
    path: Path, options: RunOptions, needs_bots: bool = True
) -> tuple[ContestFile, RunOptions]:
    """Read a contest file, and return the contest and the options, each completed by the other.

    A flag such as --move-time overrides what the file says. The options take the file's seed,
    unless --seed was given.
    """
    contest = read_contest_file(path, options.out, needs_bots)
    game_options = chosen_options(contest.game.options, options.game_options)
    limits = {key for key, value in options.flags.limits.items() if value is not None}
    stage_keys = [
        keys._replace(
            options={key: value for key, value in keys.options.items() if key not in game_options},
            limits={key: value for key, value in keys.limits.items() if key not in limits},
        )
        for keys in contest.stage_keys
    ]
    options = with_chess_clock(contest.game, options, under=contest.written_limits)
    contest = replace(
        contest,
        options={**contest.options, **game_options},
        stage_keys=stage_keys,
        limits=options.flags.shared(contest.limits),
        sandbox=contest.sandbox if options.sandbox is None else options.sandbox,
    )
    return contest, replace(options, seed=contest.seed) if options.seed is None else options


def prepare_contest(
    run: Run,
    request: ContestRequest,
    entered: Entered,
    stored: ContestRecord | None,
    rows: Iterable[Row],
) -> ContestSchedule:
    """Check a new or resumed contest, and build its bots. This writes nothing to its folder.

    `rows` are the games of the `stored` contest, and are not read if there is none.
    """
    if request.regrade and request.redo is not None:
        raise InputError("--regrade and --redo cannot go together; make one ruling, then the other")
    contest, entries = entered.contest, entered.entries
    settings = replace(
        asked_settings(run, "contest", stored, contest.options, contest.limits, entered.sandbox),
        python=python_version(source.python for source in entries.sources.values()),
    )
    own = own_settings(run, entered)
    check_own_params(entries, own)
    stored = stored and check_settings(run, stored, settings, own)
    entered, conditions = _read_conditions(run, entered, stored)
    if stored:
        late = [_entrant_called(entered, name) for name in request.admit]
        again = [_entrant_called(entered, name) for name in request.regrade]
        progress = resume_contest(run, entered, stored, conditions, rows, request.redo, late, again)
    else:
        progress = _begin(run, request, entered, settings, conditions)

    record = with_origins(with_own_settings(progress.record, own), entries, stored)
    needed = {*record.playing, *record.baselines}
    names = [name for name in entries.sources if progress.from_the_start or name in needed]
    build_and_try(run, entries, names, record, stored, record.stages[0].table)
    record = _as_built(entered, record, progress.absences, progress.from_the_start)

    schedule = progress.schedule
    if schedule is None or schedule.record != record:
        schedule = ContestSchedule(run.out, record, progress.rows)
    schedule = with_absences(entered.contest, schedule, progress.absences, progress.rows)
    if schedule.record == record and record.digest and not schedule.finished:
        run.observer.warn(
            "this contest had finished, but logs are missing or games have been added;"
            f" they are played now, so the digest {record.digest} will no longer hold"
        )
    until = None if request.until is None else read_until(contest.stages, request.until)
    if until and request.regrade and any(until < ruling.at for ruling in record.regrades):
        raise InputError("--until would stop before the regrade is over; name a later stage")
    _record_until(schedule, until)
    if stored and schedule.record.has_more_games_than(stored):
        check_unpublished(run.game, run.out, stored, schedule.pools_to_come)
    return schedule


def own_settings(run: Run, entered: Entered) -> dict[str, BotSettings]:
    """Return each bot's own limits and parameters. Those of the flags go over the file's."""
    contest, entries, flags = entered.contest, entered.entries, run.options.flags
    entrant = partial(_entrant_called, entered)
    flags = BotFlags(
        flags.limits,
        {entrant(name): own for name, own in flags.own_limits.items()},
        {name and entrant(name): own for name, own in flags.params.items()},
    )
    given = flags.by_bot({**entries.sources, **entries.failures}, contest.limits)
    for stage, keys in zip(contest.stages, contest.stage_keys, strict=True):
        try:
            if keys.limits:
                flags.by_bot(given, merge_limits(contest.limits, keys.limits))
        except InputError as error:
            raise InputError(f"in the stage {quote(stage.name)}, {error}") from None
    return {
        name: own._replace(params={**entries.params.get(name, {}), **own.params})
        for name, own in given.items()
    }


def _entrant_called(entered: Entered, name: str) -> str:
    """Return the name that a bot plays under, given that or its owner's real name."""
    identities = entered.identities
    return identities.find_entrant(name, entered.entries.draws) if identities else name


def _read_conditions(
    run: Run, entered: Entered, stored: ContestRecord | None
) -> tuple[Entered, list[StageConditions]]:
    """Read each stage's deals, and take from the stage any smaller table that they do not suit."""
    contest, game, warn = entered.contest, run.game, run.observer.warn
    kept = chain((stage.deals for stage in (stored.conditions if stored else ())), repeat(None))
    conditions, stages = [], []
    pools: dict[str, DealPool] = {}  # a long book is read once for all the stages that share it
    for stage, keys, was in zip(contest.stages, contest.stage_keys, kept, strict=False):
        options, pool = {**contest.options, **keys.options}, None
        limits = merge_limits(contest.limits, keys.limits)
        games_at_once(run.options.jobs, limits.cores)  # refuses more cores than the machine has
        if keys.deals:
            key, base = repr((keys.deals, stage.table, options)), contest.path.parent
            read = partial(
                read_pool, keys.deals, game, stage.table, options, warn, base, run.observer.reading
            )
            pool = pools[key] = pools.get(key) or read_or_reuse_pool(read, was, warn)
            sizes = [
                size for size in stage.smaller_tables if pool_fits_table(pool, game, size, options)
            ]
            stage = replace(stage, smaller_tables=tuple(sizes))
        stages.append(stage)
        conditions.append(StageConditions(keys.options, limits if keys.limits else None, pool))
    return entered._replace(contest=replace(contest, stages=stages)), conditions


def _begin(
    run: Run,
    request: ContestRequest,
    entered: Entered,
    settings: RunSettings,
    conditions: Sequence[StageConditions],
) -> Progress:
    """Make the record of a new contest."""
    contest, entries, seed = entered.contest, entered.entries, settings.seed
    if request.changes_bots:
        flag = "--admit" if request.admit else "--regrade" if request.regrade else "--redo"
        raise InputError(f"{flag} needs the contest's folder; name it with --out")
    absences = asked_absences(contest, entries.draws.keys() - entered.baselines, entered.identities)
    _check_stages(contest, len(entries.sources) - len(entered.baselines))
    for warning in entries.warnings():
        run.observer.warn(warning)
    if run.options.seed is not None and _is_guessable(seed):
        run.observer.warn(
            "this seed could be guessed, and whoever guesses it knows every deal;"
            " for a real contest leave it out, and a secret one is drawn"
        )
    record = ContestRecord(
        settings=settings,
        entrants=in_drawn_order(entries.entrants(), seed),
        name=contest.name,
        seed_hash=hash_of_seed(seed),
        stages=contest.stages,
        conditions=conditions,
        has_roster=bool(contest.roster),
        salted=entered.has_aliases,
    )
    return Progress(record, absences)


def _as_built(
    entered: Entered, record: ContestRecord, absences: Absences, from_the_start: bool
) -> ContestRecord:
    """Leave out the entries that did not build. Once play has begun, that is an error instead."""
    entries, absent = entered.entries, {name for _, name in absences}
    entries.check_tools(excused=absent)
    for name in sorted(record.baselines.intersection(entries.failures)):
        raise InputError(f"the baseline {quote(name)} cannot play. {entries.failures[name]}")
    if not from_the_start:
        entries.raise_failure(name for name in record.playing if name not in absent)
        return record
    now = {entrant.name: entrant for entrant in entries.entrants()}
    entrants = [
        was._replace(hash=now[was.name].hash, left_out=now[was.name].left_out)
        if was.name in now
        else was
        for was in record.entrants
    ]
    record = replace(record, entrants=entrants)
    _check_field(entered, record)
    return record


def _record_until(schedule: ContestSchedule, until: StageRound | None) -> None:
    """Put in the record where play is told to stop."""
    if until:
        schedule.check_until(until)
    # To stop at a round that play has passed is only to look back at it.
    if not until or (schedule.last_played or START) <= until:
        schedule.record = replace(schedule.record, until=until)


def _check_field(entered: Entered, record: ContestRecord) -> None:
    """Refuse a contest that cannot be played by the bots that have built."""
    contest, failures = entered.contest, entered.entries.failures
    stage = contest.stages[0]
    for name in stage.required_entrants([entrant.name for entrant in record.entrants]):
        if name in failures:
            raise InputError(
                f"{contest.path}: the {stage.format}'s own bot cannot play. {failures[name]}"
            )
    if len(record.entrants) == len(record.baselines):
        raise InputError(f"{contest.path}: there is no entry, besides any baselines")
    if len(record.playing) < max(each.fewest_entrants for each in contest.stages):
        raise InputError(
            f"{contest.path}: a contest needs two bots, and"
            f" {plural(len(record.playing), 'entry', 'entries')} can play"
            + "".join(f"\n{error}" for error in list(failures.values())[:5])
            + _advice_on_folders(contest)
        )
    _check_stages(contest, len(record.playing))


def _check_stages(contest: ContestFile, field: int) -> None:
    """Refuse a stage that cannot be played by the bots that a `field` of this size sends it."""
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
    """Return advice if a folder or zip is listed without a glob, and so taken for one bot."""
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
    """Return whether a seed is anything but a long jumble of letters and digits."""
    changes = len(re.findall(r"[0-9](?=[a-zA-Z])|[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])", seed))
    return len(seed) < 22 or len(set(seed)) < 10 or changes < 6
