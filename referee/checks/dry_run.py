"""Tries a contest without playing it: the file, the builds, and a check of each entry."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.bot_settings import BotSettings
from referee.bots.workspace import Workspaces
from referee.checks.bot.examiner import Examiner
from referee.checks.duration import seconds_a_game, seconds_left
from referee.contest.formats.interface import Size
from referee.contest.plan import ContestPlan, ContestRequest
from referee.contest.record import ContestRecord, read_record
from referee.contest.roster.roll_call import RollCall
from referee.engine.game_process import find_game
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.games import Game
from referee.games.catalog import reference_to
from referee.runs.driver import prepare
from referee.runs.folder.files import RunFiles
from referee.runs.observer import Observer
from referee.runs.settings import is_run


class EntryCheck(NamedTuple):
    """`status` is "ok", "fails" (it would play, and probably forfeit) or "left out"."""

    name: str
    status: str
    problem: str | None = None
    output: str = ""  # its compiler's, or its own stderr
    chosen: str | None = None  # a folder's main file, and why
    real_name: str | None = None  # with a roster
    late: bool = False  # as its platform marked it

    @property
    def title(self) -> str:
        is_known = self.real_name in (None, self.name)
        return self.name if is_known else f"{self.name} ({self.real_name})"


@dataclass(frozen=True)
class DryRun:
    record: ContestRecord
    entries: Sequence[EntryCheck]
    sizes: Sequence[Size]
    roll_call: RollCall | None
    seconds: float  # that the games still to be played would take here
    games_at_once: int

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.record.name,
            "game": self.record.settings.game,
            "sandbox": self.record.settings.sandbox,
            "games": sum(size.games for size in self.sizes),
            "most_games": sum(size.most_games for size in self.sizes),
            "seconds": round(self.seconds, 1),
            "entries": [finding._asdict() for finding in self.entries],
            "late": [entry.real_name or entry.name for entry in self.entries if entry.late],
            **(self.roll_call or RollCall()).to_json(),
            "stages": [
                {"name": stage.name, "format": stage.format, **size._asdict()}
                for stage, size in zip(self.record.stages, self.sizes, strict=True)
            ],
        }


class _Candidate(NamedTuple):
    name: str
    command: Command
    own: BotSettings


def try_contest(request: ContestRequest, observer: Observer) -> DryRun:
    """It writes nothing to the run folder, and refuses whatever a real run would."""
    with Workspaces(on_kept=observer.wrote) as workspaces:
        return _try_contest(request, workspaces, observer)


def _try_contest(request: ContestRequest, workspaces: Workspaces, observer: Observer) -> DryRun:
    plan, out = ContestPlan(request, observer.warn), request.out or Path()
    stored = read_record(out) if request.out and is_run(out) else None
    schedule = prepare(plan, out, stored, RunFiles(out).rows, workspaces, observer)
    record, own = schedule.record, plan.own_settings()
    stages = range(1, len(record.stages) + 1)
    at_once = [games_at_once(request.jobs, record.settings_of(n).limits.cores) for n in stages]
    commands = plan.programs.commands
    candidates = [_Candidate(name, command, own[name]) for name, command in commands.items()]
    pool: Workers[_Candidate, tuple[EntryCheck, list[float]]] = Workers(
        _serve, reference_to(plan.game), record, describe=lambda job: f"checking {job.name}"
    )
    checks, seconds_by_stage = {}, {}
    observer.checking(0, len(candidates))
    for candidate, (check, times) in pool.run_all(candidates, min(at_once)):
        checks[candidate.name], seconds_by_stage[candidate.name] = check, times
        observer.checking(len(checks), len(candidates))
    seconds = seconds_left(schedule, seconds_by_stage, at_once)
    entries = list(_described(plan, record, checks))
    return DryRun(record, entries, schedule.sizes(), plan.roll_call, seconds, max(at_once))


def _described(
    plan: ContestPlan, record: ContestRecord, checks: Mapping[str, EntryCheck]
) -> Iterator[EntryCheck]:
    entries = plan.programs
    left_out = {entrant.name: entrant.left_out for entrant in record.entrants}
    for name in entries.draws:
        if failure := entries.failures.get(name):
            check = EntryCheck(name, "left out", entries.cause(name), failure.output)
        else:
            check = checks.get(name) or EntryCheck(name, "left out", left_out[name])
        source = entries.sources.get(name)
        yield check._replace(
            chosen=str(source.choice) if source and source.choice else None,
            real_name=plan.register.real_name(name) if plan.register else None,
            late=name in entries.students and entries.students[name].late,
        )


def _serve(channel: Channel, game_reference: str, record: ContestRecord) -> None:
    game = find_game(game_reference)
    examiners = _examiners(game, record)
    for bot in channel:
        check = _examined(examiners, bot)
        channel.send((check, seconds_a_game(game, record, bot.command, bot.own)))


def _examiners(game: Game, record: ContestRecord) -> list[Examiner]:
    """One for each set of options and limits that a stage plays by."""
    tables = defaultdict(list)
    for number, stage in enumerate(record.stages, 1):
        settings = record.settings_of(number).with_defaults(game)
        tables[tuple(settings.options.items()), settings.limits].append(stage.table)
    return [
        Examiner(game, dict(options), limits, tables=sizes, patience_ms=250)
        for (options, limits), sizes in tables.items()
    ]


def _examined(examiners: Sequence[Examiner], bot: _Candidate) -> EntryCheck:
    name, command, own = bot
    for step in chain.from_iterable(examiner.examine(command, own=own) for examiner in examiners):
        if step.status == "fail":
            said = "\n".join(step.stderr.decode(errors="replace").splitlines()[-6:])
            return EntryCheck(name, "fails", step.detail, said)
    return EntryCheck(name, "ok")
