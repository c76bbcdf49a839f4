"""Dispatches a schedule's games until its plan is done, and clears away any that do not count."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.base.text import plural, quote
from referee.bots.copies.workspace import Workspaces
from referee.engine.limits import Limits
from referee.errors import InputError
from referee.games.catalog import reference_to
from referee.runs.folder.run_folder import SET_ASIDE, RunFolder
from referee.runs.observer import Observer
from referee.runs.plan import Plan
from referee.runs.record import RunRecord
from referee.runs.schedule import Due, Schedule
from referee.runs.workers.dispatch import Dispatcher, open_dispatcher
from referee.runs.workers.games import Setup


@dataclass
class Play:
    plan: Plan[Any, Any]
    schedule: Schedule[Any]
    folder: RunFolder
    workspaces: Workspaces
    observer: Observer
    update: Callable[[Path], None]
    aside: str | None = None  # for games that were paired from logs that are lost

    def to_the_end(self) -> None:
        schedule, folder = self.schedule, self.folder
        if not self.plan.is_done(schedule):
            self._look_for_lost_logs()
            self._play_all()
        if not schedule.finished:
            return
        if schedule.stopped_early:
            folder.discard(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games and self.aside:
            self._set_aside(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games:
            self.observer.warn(
                f"{folder.out} holds logs that are not part of the"
                f" {schedule.record.settings.kind}; run referee verify"
            )

    def _play_all(self) -> None:
        plan, schedule = self.plan, self.schedule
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
        programs, names = self.plan.programs, list(self.plan.programs.commands)
        self.plan.build(self.folder.out, record, names, self.workspaces, self.observer.building)
        for name in programs.failures.keys() & names:
            raise programs.failures[name]

    @contextmanager
    def _dispatcher(self, record: RunRecord) -> Iterator[tuple[Dispatcher, Mapping[str, str]]]:
        plan = self.plan
        request, programs, settings = plan.request, plan.programs, record.settings
        playing = programs.snapshots(self.folder.out, record).keys() & programs.commands
        hashes = {name: programs.sources[name].digest for name in playing}
        setup = Setup(
            reference_to(plan.game),
            settings.options,
            settings.limits,
            hashes,
            programs.commands,
            plan.reuse,
            record.own,
        )
        with open_dispatcher(
            self.folder,
            setup,
            {name: programs.as_shipped(name) for name in playing},
            jobs=request.jobs,
            cluster=request.cluster,
            sandbox=settings.sandbox,
            warn=self.observer.warn,
        ) as dispatcher:
            yield dispatcher, hashes

    def _play_due(self, dispatcher: Dispatcher, hashes: Mapping[str, str]) -> None:
        schedule, observer = self.schedule, self.observer
        if self.plan.extend(schedule):
            self.folder.write_run(schedule.record.to_json())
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
            self.update(self.folder.out)
            if schedule.finished:
                break
        strays: list[str] = []
        if self.aside:
            schedule.on_stray = lambda row: strays.append(row.id)
        schedule.catch_up()
        self._set_aside(strays)

    def _no_longer_entered(self, name: str, due: Due) -> InputError:
        log = self.folder.log_path(due.series.game_id(due.numbers[0]))
        return InputError(
            f"{log} is missing, and the program that {quote(name)} played it with is no longer"
            f" entered; put the log back, {self.schedule.advice(due.series)}"
        )

    def _look_for_lost_logs(self) -> None:
        schedule, folder = self.schedule, self.folder
        if len(folder.played) > schedule.games and any(map(schedule.depends_on_due, folder.ids())):
            taken = len(list((folder.out / SET_ASIDE).glob("lost-*")))
            self.aside = f"{SET_ASIDE}/lost-{taken + 1}"
            if not schedule.reopened:
                self.observer.warn(
                    "logs that later games were paired from are lost, and are played again"
                )

    def _set_aside(self, game_ids: list[str]) -> None:
        if game_ids and self.aside:
            self.folder.discard(game_ids, keep_in=self.aside)
            self.observer.warn(
                "a lost game ended differently this time, which changes later pairings;"
                f" {plural(len(game_ids), 'log')} went to {self.folder.out / self.aside}"
            )


def _same_room(limits: Limits, other: Limits) -> bool:
    """Whether workers and commands that were made for one serve the other."""
    return (limits.cores, limits.memory_mb) == (other.cores, other.memory_mb)
