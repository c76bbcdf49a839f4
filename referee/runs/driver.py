"""Runs or resumes any kind of run: lock, resume, build, keep the bots, dispatch and seal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from referee.base.bot_settings import NO_SETTINGS, BotSettings
from referee.base.files import OUTPUT_FOLDER, new_output_folder
from referee.base.text import quoted
from referee.bots.workspace import RunWorkspaces, Workspaces
from referee.engine.dialects import check_params
from referee.engine.preflight import check_compatible
from referee.engine.processes.cores import games_at_once
from referee.errors import BuildError
from referee.runs.deals.published import check_unpublished
from referee.runs.derived import check_unedited
from referee.runs.folder.run_folder import STANDINGS_FILE, RunFolder
from referee.runs.folder.seal import seal, unseal
from referee.runs.observer import Observer
from referee.runs.plan import Plan, ReadRows, S
from referee.runs.play import Play
from referee.runs.record import RunRecord
from referee.runs.schedule import R
from referee.runs.settings import DifferentRun, differences, is_run, refuse_changes
from referee.runs.trials import check_copies
from referee.runs.workers.dispatch import check_cluster

_MOST_BOTS_NAMED = 10


def drive(
    plan: Plan[R, S], observer: Observer, on_update: Callable[[Path], None] | None = None
) -> S:
    """`on_update` is given the run folder at the start, after each game, and at the end."""
    update = on_update or (lambda _: None)
    _check_machine(plan)
    with (
        _locked(plan.request.out, plan.label) as folder,
        RunWorkspaces(folder.out, observer.wrote) as workspaces,
    ):
        out = folder.out
        stored = plan.tidy(folder, plan.schedule_type.read_record(out)) if is_run(out) else None
        rows = folder.recover if stored else tuple
        schedule = prepare(plan, out, stored, rows, workspaces, observer)
        if stored:
            check_unedited(folder, schedule)
        else:
            folder.mark_as_starting()
        plan.programs.keep(out, schedule.record)
        for pool in schedule.record.pools:
            pool.keep(out)
        schedule = _recorded(plan, schedule, stored, folder)
        for name, choice in plan.programs.choices(stored).items():
            observer.chose(name, choice)
        observer.started(schedule, stored)
        update(out)
        Play(plan, schedule, folder, workspaces, observer, update).to_the_end()
        seal(schedule, folder)
        update(out)
    return schedule


def prepare(
    plan: Plan[R, S],
    out: Path,
    stored: R | None,
    rows: ReadRows,
    workspaces: Workspaces,
    observer: Observer,
) -> S:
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
        free = dict.fromkeys(plan.free_settings)
        changes = differences(stored.settings.to_json() | free, asked.to_json() | free)
        refuse_changes(out, [*changes, *_own_changes(stored, own)])
        if plan.keeps_commits(stored):
            plan.programs.keep_commits(stored, observer.warn)
        record = _resumed(plan, out, plan.programs.take_as_kept(out, stored, observer.warn), rows)
    entrants = [each._replace(own=own.get(each.name, each.own)) for each in record.entrants]
    known = {each.name: each.hash for each in stored.entrants} if stored else {}
    while True:
        record = replace(record, entrants=[plan.programs.described(e, known) for e in entrants])
        names = list(plan.to_build(record))
        plan.build(out, record, names, workspaces, observer.building)
        _vet(plan, record, names)
        check_copies(plan, record, names, stored, observer.warn)
        if (instead := plan.fall_back(record)) is None:
            break
        record, entrants = instead, list(instead.entrants)
    schedule = plan.schedule(out, record, rows)
    if stored:
        check_unpublished(plan.game, stored, schedule)
    return schedule


def _resumed(plan: Plan[R, S], out: Path, stored: R, rows: ReadRows) -> R:
    """A refusal also names the files that have changed, which the user may not think of as code."""
    try:
        return plan.resume(out, stored, rows)
    except DifferentRun as refusal:
        changes = islice(plan.programs.changed_files(out, stored), _MOST_BOTS_NAMED)
        raise DifferentRun("\n".join([str(refusal), *changes])) from None


def _vet(plan: Plan[Any, Any], record: RunRecord, names: Iterable[str]) -> None:
    """A bot that does not suit the game or its parameters fails as if it had not built."""
    programs, settings, own = plan.programs, record.settings, record.own
    for name in (name for name in names if name in programs.commands):
        mine = own.get(name, NO_SETTINGS)
        limits = mine.limits_over(settings.limits)
        param_sets = [{**mine.params, **varied} for varied in plan.varied_params(name)]
        try:
            check_compatible(
                name, programs.commands[name], plan.game, settings.options, limits, *param_sets
            )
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
            folder.derived.remove(outdated)
        unseal(schedule, folder, stored.digest if stored else None)
        seal(schedule, folder)
    return schedule
