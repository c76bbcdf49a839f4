"""Runs or resumes any kind of run: lock, resume, build, freeze, dispatch and seal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.base.bot_settings import NO_SETTINGS, BotSettings
from referee.base.files import OUTPUT_FOLDER, new_output_folder
from referee.base.limits import Limits
from referee.base.text import counted, quoted
from referee.bots.build import open_sandbox
from referee.catalog import reference_to
from referee.dialects import check_params
from referee.engine.vetting import vet
from referee.errors import BuildError, InputError, RunError
from referee.processes.cores import games_at_once
from referee.runner.dispatch import Dispatcher, check_cluster, open_dispatcher
from referee.runner.jobs import Setup
from referee.runs.observer import Observer
from referee.runs.plan import Plan, ReadRows, S
from referee.runs.record import RunRecord
from referee.runs.schedule import Due, R, Schedule
from referee.runs.seal import seal, unseal
from referee.store.folder import SET_ASIDE, STANDINGS_FILE, RunFolder
from referee.store.settings import differences, is_run, refuse_changes


def drive(
    plan: Plan[R, S], observer: Observer, on_update: Callable[[Path], None] | None = None
) -> S:
    """`on_update` is given the run folder at the start, after each game, and at the end."""
    update = on_update or (lambda _: None)
    _check_machine(plan)
    with _locked(plan.request.out, plan.label) as folder:
        out = folder.out
        stored = plan.tidy(folder, plan.schedule_type.read_record(out)) if is_run(out) else None
        schedule = prepare(plan, out, stored, folder.recover if stored else tuple, observer)
        plan.programs.freeze(out, schedule.record)
        for pool in schedule.record.pools:
            pool.keep(out)
        schedule = _recorded(plan, schedule, stored, folder)
        for name, choice in plan.programs.choices(stored).items():
            observer.chose(name, choice)
        observer.started(schedule, stored)
        update(out)
        _Play(plan, schedule, folder, observer, update).to_the_end()
        seal(schedule, folder)
        update(out)
    return schedule


def prepare(plan: Plan[R, S], out: Path, stored: R | None, rows: ReadRows, observer: Observer) -> S:
    """Check a new or resumed run, and build its bots. It writes no record."""
    _check_machine(plan)
    own = plan.own_settings()
    for name, source in plan.programs.sources.items():
        if name in own:
            check_params(source.recipe.dialect, name, own[name].params)
    deals = plan.pool(stored.settings.deals if stored else None, observer.warn)
    plan.settings = replace(plan.settings, deals=deals, python=plan.programs.python_version())
    if stored is None:
        record = plan.begin()
    else:
        stored = replace(stored, settings=stored.settings.with_defaults(plan.game))
        seed = plan.settings.seed if plan.seed_given else stored.settings.seed
        asked = replace(plan.settings, seed=seed, edition=stored.settings.edition)
        refuse_changes(
            out,
            [*differences(stored.settings.to_json(), asked.to_json()), *_own_changes(stored, own)],
        )
        if plan.keeps_commits(stored):
            plan.programs.keep_commits(stored, observer.warn)
        record = plan.resume(out, plan.programs.take_as_frozen(out, stored, observer.warn), rows)
    entrants = [each._replace(own=own.get(each.name, each.own)) for each in record.entrants]
    known = {each.name: each.hash for each in stored.entrants} if stored else {}
    while True:
        record = replace(record, entrants=[plan.programs.described(e, known) for e in entrants])
        names = list(plan.to_build(record))
        _build(plan, out, record, names, observer)
        _vet(plan, record, names)
        if (instead := plan.fall_back(record)) is None:
            return plan.schedule(out, record, rows)
        record, entrants = instead, list(instead.entrants)


def _build(
    plan: Plan[Any, Any], out: Path, record: RunRecord, names: Iterable[str], observer: Observer
) -> None:
    sandbox = None
    if record.settings.sandbox:
        try:
            sandbox = open_sandbox([out, *plan.programs.private])
        except RunError as error:
            raise RunError(f"{error}\n{plan.sandbox_advice}".rstrip()) from None
    limits, shared = record.limits_by_bot(), record.settings.limits
    memory = {name: limits.get(name, shared).memory_mb for name in names}
    jobs = games_at_once(plan.request.jobs, 1)
    plan.programs.build(memory, sandbox, jobs, observer.building)


def _vet(plan: Plan[Any, Any], record: RunRecord, names: Iterable[str]) -> None:
    """A bot that does not suit the game or its parameters fails as if it had not built."""
    programs, settings, own = plan.programs, record.settings, record.own
    for name in (name for name in names if name in programs.commands):
        mine = own.get(name, NO_SETTINGS)
        limits = mine.limits_over(settings.limits)
        trials = [{**mine.params, **varied} for varied in plan.varied_params(name)]
        try:
            vet(name, programs.commands[name], plan.game, settings.options, limits, *trials)
        except BuildError as error:
            programs.failures[name] = error
            del programs.commands[name]


def _own_changes(stored: RunRecord, asked: Mapping[str, BotSettings]) -> Iterator[str]:
    for entrant in (entrant for entrant in stored.entrants if not entrant.left_out):
        now = asked.get(entrant.name, entrant.own)
        for phrase in differences(entrant.own._asdict(), now._asdict()):
            yield f"for the bot {quoted(entrant.name)}, {phrase}"


def _check_machine(plan: Plan[Any, Any]) -> None:
    games_at_once(plan.request.jobs, plan.settings.limits.cores)
    check_cluster(plan.request.cluster)


@contextmanager
def _locked(chosen: Path | None, label: str) -> Iterator[RunFolder]:
    """Folders that are made for a run that never starts are not left behind."""
    top = chosen or Path(OUTPUT_FOLDER)
    made = [folder for folder in (top, *top.parents) if not folder.exists()]
    out = chosen or new_output_folder(label)
    folder = RunFolder(out)
    try:
        with folder:
            yield folder
    finally:
        with suppress(OSError):
            for empty in made if chosen else [out, *made]:
                empty.rmdir()


def _recorded(plan: Plan[R, S], schedule: S, stored: R | None, folder: RunFolder) -> S:
    """Put the schedule's record on the disk, and the folder in step with it."""
    if not schedule.finished:
        schedule.record = schedule.record.with_digest(None)
    if schedule.record != stored:
        folder.write_run(schedule.record.to_json())
    record = plan.tidy(folder, schedule.record)
    if record != schedule.record:
        schedule = plan.schedule_type(folder.out, record, folder.recover())
    elif stored is None:
        folder.refresh()
    if not schedule.finished:
        for outdated in (STANDINGS_FILE, *schedule.early_files):
            (folder.out / outdated).unlink(missing_ok=True)
        unseal(schedule, folder, stored.digest if stored else None)
        seal(schedule, folder)
    return schedule


def _same_room(limits: Limits, other: Limits) -> bool:
    """Whether workers and commands that were made for one serve the other."""
    return (limits.cores, limits.memory_mb) == (other.cores, other.memory_mb)


class _Play:
    def __init__(
        self,
        plan: Plan[Any, Any],
        schedule: Schedule[Any],
        folder: RunFolder,
        observer: Observer,
        update: Callable[[Path], None],
    ) -> None:
        self._plan = plan
        self._schedule = schedule
        self._folder = folder
        self._observer = observer
        self._update = update
        self._aside: str | None = None  # for games that were paired from logs that are lost

    def to_the_end(self) -> None:
        schedule, folder = self._schedule, self._folder
        if not self._plan.is_done(schedule):
            self._look_for_lost_logs()
            self._play_all()
        if not schedule.finished:
            return
        if schedule.stopped_early:
            folder.discard(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games and self._aside:
            self._set_aside(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games:
            self._observer.warn(
                f"{folder.out} holds logs that are not part of the"
                f" {schedule.record.settings.kind}; run referee verify"
            )

    def _play_all(self) -> None:
        plan, schedule = self._plan, self._schedule
        built_for = schedule.record.settings.limits.memory_mb
        while not plan.is_done(schedule):
            limits, record = schedule.limits, schedule.record
            record = replace(record, settings=replace(record.settings, limits=limits))
            if limits.memory_mb != built_for:
                self._rebuild(record)
                built_for = limits.memory_mb
            with self._dispatcher(record) as (dispatcher, hashes):
                while not plan.is_done(schedule) and _same_room(schedule.limits, limits):
                    self._play_due(dispatcher, hashes)

    def _rebuild(self, record: RunRecord) -> None:
        """A command can hold the memory limit, as Java's does. The builds are cached."""
        programs, names = self._plan.programs, list(self._plan.programs.commands)
        _build(self._plan, self._folder.out, record, names, self._observer)
        for name in programs.failures.keys() & names:
            raise programs.failures[name]

    @contextmanager
    def _dispatcher(self, record: RunRecord) -> Iterator[tuple[Dispatcher, Mapping[str, str]]]:
        plan = self._plan
        request, programs, settings = plan.request, plan.programs, record.settings
        with programs.in_play(self._folder.out, record, bool(request.cluster)) as sources:
            hashes = {name: programs.sources[name].digest for name in sources}
            game, commands = reference_to(plan.game), programs.commands
            with open_dispatcher(
                self._folder,
                Setup(
                    game,
                    settings.options,
                    settings.limits,
                    hashes,
                    commands,
                    plan.reuse,
                    record.own,
                ),
                sources,
                jobs=request.jobs,
                cluster=request.cluster,
                sandbox=settings.sandbox,
                warn=self._observer.warn,
            ) as dispatcher:
                yield dispatcher, hashes

    def _play_due(self, dispatcher: Dispatcher, hashes: Mapping[str, str]) -> None:
        schedule, observer = self._schedule, self._observer
        if self._plan.extend(schedule):
            self._folder.write_run(schedule.record.to_json())
        needed = schedule.hashes()
        for due in schedule.due():
            for name in due.series.players:
                if hashes.get(name, "") != needed.get(name):
                    raise self._no_longer_entered(name, due)
            dispatcher.add(due.series, due.numbers)
        observer.paired()
        for row in dispatcher.results():
            schedule.add(row)
            for due in schedule.newly_due():
                dispatcher.add(due.series, due.numbers)
            observer.played()
            self._update(self._folder.out)
            if schedule.finished:
                break
        strays: list[str] = []
        if self._aside:
            schedule.on_stray = lambda row: strays.append(row.id)
        schedule.catch_up()
        self._set_aside(strays)

    def _no_longer_entered(self, name: str, due: Due) -> InputError:
        log = self._folder.log_path(due.series.game_id(due.numbers[0]))
        return InputError(
            f"{log} is missing, and the program that {quoted(name)} played it with is no longer"
            f" entered; put the log back, {self._schedule.advice(due.series)}"
        )

    def _look_for_lost_logs(self) -> None:
        schedule, folder = self._schedule, self._folder
        if len(folder.played) > schedule.games and any(map(schedule.depends_on_due, folder.ids())):
            taken = len(list((folder.out / SET_ASIDE).glob("lost-*")))
            self._aside = f"{SET_ASIDE}/lost-{taken + 1}"
            if not schedule.reopened:
                self._observer.warn(
                    "logs that later games were paired from are lost, and are played again"
                )

    def _set_aside(self, game_ids: list[str]) -> None:
        if game_ids and self._aside:
            self._folder.discard(game_ids, keep_in=self._aside)
            self._observer.warn(
                "a lost game ended differently this time, which changes later pairings;"
                f" {counted(len(game_ids), 'log')} went to {self._folder.out / self._aside}"
            )
