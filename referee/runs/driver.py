"""Drives any kind of run: locks its folder, saves its record, plays its schedule and seals it.

A kind of run calls three things here, in this order:

    with open_run(...) as (run, folder):
        ...  # prepare a schedule and the bots' programs
        save_run(folder, schedule, programs, stored)
        play_run(run, folder, schedule, programs, stored)
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from referee.base.files import OUTPUT_FOLDER, new_output_folder
from referee.base.text import plural, quote
from referee.bots.copies.workspace import RunWorkspaces
from referee.engine.bot_settings import NO_SETTINGS
from referee.engine.limits import Limits
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import reference_to
from referee.runs.derived import check_unedited
from referee.runs.edition import CURRENT
from referee.runs.folder.run_folder import SET_ASIDE, RunFolder
from referee.runs.folder.seal import seal, unseal
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Programs, Run, build_bots
from referee.runs.record import RunRecord
from referee.runs.schedule import Due, Schedule
from referee.runs.workers.dispatch import Dispatcher, check_cluster, open_dispatcher
from referee.runs.workers.games import Setup


@contextmanager
def open_run(
    game: Game, label: str, options: RunOptions, observer: Observer, waits: bool = False
) -> Iterator[tuple[Run, RunFolder]]:
    """Lock the folder that the options name, or a new one whose name begins with `label`.

    With `waits`, it waits for any other command that has the lock. Folders that are made for a run
    that never starts are removed again.
    """
    check_cluster(options.cluster)
    top = options.out or Path(OUTPUT_FOLDER)
    made = [folder for folder in (top, *top.parents) if not folder.exists()]
    out = options.out or new_output_folder(label)
    folder = RunFolder(out, waits)
    try:
        with folder, RunWorkspaces(out, observer.wrote) as workspaces:
            yield Run(game, options, observer, workspaces, out), folder
    finally:
        with suppress(OSError):
            for empty in made if options.out else [out, *made]:
                empty.rmdir()


def save_run(
    folder: RunFolder, schedule: Schedule[Any], programs: Programs, stored: RunRecord | None
) -> None:
    """Write the bots' snapshots, the pools of deals and then run.yaml.

    `stored` is the record that the folder had. Until this step, a refusal leaves it as it was.
    """
    if stored:
        check_unedited(folder, schedule)
    else:
        folder.mark_as_starting()
    programs.keep(folder.out, schedule.record)
    for pool in schedule.record.pools:
        pool.keep(folder.out)
    if not schedule.finished:
        schedule.record = schedule.record.with_digest(None)
    if schedule.record != stored:
        folder.write_run(schedule.record.to_json())
    if stored is None:
        folder.refresh()


def play_run(
    run: Run,
    folder: RunFolder,
    schedule: Schedule[Any],
    programs: Programs,
    stored: RunRecord | None,
    until: Callable[[], bool] = lambda: False,
) -> None:
    """Play the schedule's games and seal the run.

    Play ends sooner if `until` comes true, or if the options' `stop` is set. The same command
    then resumes it.
    """
    if not schedule.finished:
        unseal(schedule, folder, stored.digest if stored else None)
    known = stored.names_and_hashes if stored else set()
    for name, source in programs.sources.items():
        if source.choice and (name, source.digest) not in known:
            run.observer.chose(name, source.choice)
    run.observer.started(schedule, stored)
    run.options.on_update(run.out)
    _Play(run, folder, schedule, programs, until).play()
    seal(schedule, folder)
    run.options.on_update(run.out)


class _Play:
    """The loop that hands a schedule's games to workers, and their results back to it."""

    def __init__(
        self,
        run: Run,
        folder: RunFolder,
        schedule: Schedule[Any],
        programs: Programs,
        until: Callable[[], bool],
    ) -> None:
        self._run, self._folder, self._schedule, self._programs = run, folder, schedule, programs
        self._until = until
        self._aside: str | None = None  # the folder for games that were paired from lost logs

    def play(self) -> None:
        """Play until the end, and then clear away any games that do not count."""
        schedule, programs = self._schedule, self._programs
        built_for = schedule.record.settings.limits.memory_mb
        if not self._is_done():
            self._look_for_lost_logs()
        while due := self._due():
            limits = due[0].series.limits
            if limits.memory_mb != built_for:
                self._rebuild(limits)
                built_for = limits.memory_mb
            playing = programs.snapshots(self._run.out, schedule.record).keys() & programs.commands
            hashes = {name: programs.sources[name].digest for name in playing}
            with self._open_dispatcher(limits, hashes) as dispatcher:
                while due and _same_room(due[0].series.limits, limits):
                    self._play_due(due, dispatcher, hashes)
                    due = self._due()
        if schedule.finished:
            self._clear_uncounted()

    def _is_done(self) -> bool:
        stop = self._run.options.stop
        return self._schedule.finished or self._until() or bool(stop and stop.is_set())

    def _due(self) -> list[Due]:
        return [] if self._is_done() else self._schedule.due()

    def _rebuild(self, limits: Limits) -> None:
        """Build the bots again for a stage that has another memory limit.

        The limit can be part of a bot's command, as it is in Java's `-Xmx` flag.
        """
        programs, record, own = self._programs, self._schedule.record, self._schedule.record.own
        by_bot = {n: own.get(n, NO_SETTINGS).limits_over(limits) for n in programs.commands}
        build_bots(self._run, programs, by_bot, record.settings.sandbox)
        programs.raise_failure(by_bot)

    def _open_dispatcher(self, limits: Limits, hashes: dict[str, str]) -> Dispatcher:
        run, programs, record = self._run, self._programs, self._schedule.record
        setup = Setup(
            reference_to(run.game),
            record.settings.options,
            limits,
            hashes,
            programs.commands,
            record.reuses_processes,
            record.own,
            record.settings.game_hash if record.settings.edition == CURRENT else None,
        )
        sources = {name: programs.as_shipped(name) for name in hashes}
        return open_dispatcher(
            self._folder, setup, sources, run.options, record.settings.sandbox, run.observer.warn
        )

    def _play_due(
        self, games: list[Due], dispatcher: Dispatcher, hashes: Mapping[str, str]
    ) -> None:
        """Play all the games that are due, and let the schedule work out what follows."""
        schedule, observer, record = self._schedule, self._run.observer, self._schedule.record
        entrants = {entrant.name: entrant for entrant in record.entrants}
        for due in games:
            for name in due.series.players:
                if hashes.get(name, "") != due.entrants.get(name, entrants[name]).hash:
                    raise self._no_longer_entered(name, due)
            dispatcher.add(due.series, due.numbers)
        observer.paired()
        for row in dispatcher.results(self._run.options.stop):
            for due in schedule.add(row):
                dispatcher.add(due.series, due.numbers)
            observer.played()
            self._run.options.on_update(self._run.out)
            if schedule.finished:
                break
        strays: list[str] = []
        if self._aside:
            schedule.on_stray = lambda row: strays.append(row.id)
        schedule.catch_up()
        self._set_aside(strays)
        if schedule.record is not record:  # a league records each round before it is played
            self._folder.write_run(schedule.record.to_json())

    def _no_longer_entered(self, name: str, due: Due) -> InputError:
        log = self._folder.log_path(due.series.game_id(due.numbers[0]))
        return InputError(
            f"{log} is missing, and the program that {quote(name)} played it with is no longer"
            f" entered; put the log back, {due.advice}"
        )

    def _look_for_lost_logs(self) -> None:
        """Notice logs of games that can only have been paired from games that are now due."""
        schedule, folder = self._schedule, self._folder
        if len(folder.played) > schedule.games and any(map(schedule.depends_on_due, folder.ids())):
            taken = len(list((folder.out / SET_ASIDE).glob("lost-*")))
            self._aside = f"{SET_ASIDE}/lost-{taken + 1}"
            if not schedule.reopened:
                self._run.observer.warn(
                    "logs that later games were paired from are lost, and are played again"
                )

    def _clear_uncounted(self) -> None:
        schedule, folder = self._schedule, self._folder
        if schedule.stopped_early:
            folder.discard(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games and self._aside:
            self._set_aside(schedule.uncounted(folder.ids()))
        elif len(folder.played) > schedule.games:
            self._run.observer.warn(
                f"{folder.out} holds logs that are not part of the {schedule.record.kind};"
                " run referee verify"
            )

    def _set_aside(self, game_ids: list[str]) -> None:
        if game_ids and self._aside:
            self._folder.discard(game_ids, keep_in=self._aside)
            self._run.observer.warn(
                "a lost game ended differently this time, which changes later pairings;"
                f" {plural(len(game_ids), 'log')} went to {self._folder.out / self._aside}"
            )


def _same_room(limits: Limits, other: Limits) -> bool:
    """Return whether workers and commands that were made for one set of limits serve the other."""
    return (limits.cores, limits.memory_mb) == (other.cores, other.memory_mb)
