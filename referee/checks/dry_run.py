"""Tries a contest without playing it: the file, the builds, and a check of each entry."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from referee.bots.copies.workspace import Workspaces
from referee.checks.bot.examiner import Examiner
from referee.checks.duration import seconds_a_game, seconds_left
from referee.contest.about import about_terms
from referee.contest.entries import Entered, enter_bots
from referee.contest.formats.interface import Size
from referee.contest.record import ContestRecord
from referee.contest.roster.matching import RosterReport
from referee.contest.run import ContestRequest, own_settings, prepare_contest
from referee.contest.schedule import ContestSchedule
from referee.engine.bot_settings import BotSettings
from referee.engine.game_process import find_game
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.games import Game
from referee.games.catalog import reference_to
from referee.games.outside import OutsideGame
from referee.runs.about import read_page
from referee.runs.folder.files import RunFiles
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run
from referee.runs.workers.dispatch import check_cluster


class EntryCheck(NamedTuple):
    """What a dry run found of one entry.

    `status` is "ok", "fails" (it would play, and probably forfeit) or "left out".
    """

    name: str
    status: str
    problem: str | None = None
    output: str = ""  # its compiler's, or its own stderr
    chosen: str | None = None  # a folder's main file, and why
    real_name: str | None = None  # with a roster
    late: bool = False  # as its platform marked it

    @property
    def title(self) -> str:
        """Its name, with its owner's if that is another."""
        is_known = self.real_name in (None, self.name)
        return self.name if is_known else f"{self.name} ({self.real_name})"


@dataclass(frozen=True)
class DryRun:
    """What a dry run found: the state of each entry, and the size of the contest."""

    record: ContestRecord
    entries: Sequence[EntryCheck]
    sizes: Sequence[Size]
    roster_report: RosterReport | None
    seconds: float  # that the games still to be played would take here
    most_seconds: float  # if no pass or fail of a sequential benchmark is ever clear
    games_at_once: int

    def to_json(self) -> dict[str, Any]:
        """Return what --json prints."""
        return {
            "name": self.record.name,
            "game": self.record.settings.game,
            "sandbox": self.record.settings.sandbox,
            "games": sum(size.games for size in self.sizes),
            "most_games": sum(size.most_games for size in self.sizes),
            "seconds": round(self.seconds, 1),
            "most_seconds": round(self.most_seconds, 1),
            "entries": [finding._asdict() for finding in self.entries],
            "late": [entry.real_name or entry.name for entry in self.entries if entry.late],
            **(self.roster_report or RosterReport()).to_json(),
            "stages": [
                {"name": stage.name, "format": stage.format, **size._asdict()}
                for stage, size in zip(self.record.stages, self.sizes, strict=True)
            ],
        }


class _Candidate(NamedTuple):
    """An entry that has built, on its way to a worker that checks it."""

    name: str
    command: Command
    own: BotSettings


def try_contest(request: ContestRequest, options: RunOptions, observer: Observer) -> DryRun:
    """Refuse whatever a real run would, and check each entry. This leaves the run folder alone."""
    contest, options = request.read(options)
    check_cluster(options.cluster)
    read_page(about_terms(contest), observer.warn)
    with Workspaces(on_kept=observer.wrote) as workspaces:
        run = Run(contest.game, options, observer, workspaces, options.out or Path())
        stored = ContestRecord.read_if_any(run.out) if options.out else None
        entered = enter_bots(run, contest, stored, request.changes_bots)
        schedule = prepare_contest(run, request, entered, stored, RunFiles(run.out).rows())
        return _check_entries(run, entered, schedule)


def _check_entries(run: Run, entered: Entered, schedule: ContestSchedule) -> DryRun:
    record, own, observer = schedule.record, own_settings(run, entered), run.observer
    stages = range(1, len(record.stages) + 1)
    at_once = [games_at_once(run.options.jobs, record.settings_of(n).limits.cores) for n in stages]
    commands = entered.entries.commands
    candidates = [_Candidate(name, command, own[name]) for name, command in commands.items()]
    workers: Workers[_Candidate, tuple[EntryCheck, list[float]]] = Workers(
        _serve, reference_to(run.game), record, describe=lambda job: f"checking {job.name}"
    )
    checks, seconds_by_stage = {}, {}
    observer.checking(0, len(candidates))
    for candidate, (check, times) in workers.run_all(candidates, min(at_once)):
        checks[candidate.name], seconds_by_stage[candidate.name] = check, times
        observer.checking(len(checks), len(candidates))
    seconds = seconds_left(schedule, seconds_by_stage, at_once)
    most = seconds_left(schedule, seconds_by_stage, at_once, most=True)
    entries = list(_describe_entries(entered, record, checks))
    return DryRun(
        record, entries, schedule.sizes(), entered.roster_report, seconds, most, max(at_once)
    )


def _describe_entries(
    entered: Entered, record: ContestRecord, checks: Mapping[str, EntryCheck]
) -> Iterator[EntryCheck]:
    entries = entered.entries
    left_out = {entrant.name: entrant.left_out for entrant in record.entrants}
    for name in entries.draws:
        if failure := entries.failures.get(name):
            check = EntryCheck(name, "left out", entries.cause(name), failure.output)
        else:
            check = checks.get(name) or EntryCheck(name, "left out", left_out[name])
        source = entries.sources.get(name)
        yield check._replace(
            chosen=str(source.choice) if source and source.choice else None,
            real_name=entered.identities.real_name(name) if entered.identities else None,
            late=name in entries.students and entries.students[name].late,
        )


def _serve(channel: Channel, game_reference: str, record: ContestRecord) -> None:
    game = find_game(game_reference)
    examiners = _examiners(game, record)
    for bot in channel:
        check = _examine(examiners, bot)
        if isinstance(game, OutsideGame) and check.status != "ok":  # it may upset the program again
            channel.send((check, [0.0] * len(record.stages)))
        else:
            channel.send((check, seconds_a_game(game, record, bot.command, bot.own)))


def _examiners(game: Game, record: ContestRecord) -> list[Examiner]:
    """Return an examiner for each set of options and limits that a stage plays by."""
    tables = defaultdict(list)
    for number, stage in enumerate(record.stages, 1):
        settings = record.settings_of(number).with_defaults(game)
        tables[tuple(settings.options.items()), settings.limits].append(stage.table)
    return [
        Examiner(game, dict(options), limits, tables=sizes, patience_ms=250)
        for (options, limits), sizes in tables.items()
    ]


def _examine(examiners: Sequence[Examiner], bot: _Candidate) -> EntryCheck:
    name, command, own = bot
    for step in chain.from_iterable(examiner.examine(command, own=own) for examiner in examiners):
        if step.status == "fail":
            said = "\n".join(step.stderr.decode(errors="replace").splitlines()[-6:])
            return EntryCheck(name, "fails", step.detail, said)
    return EntryCheck(name, "ok")
