"""Tries a contest without playing it: the file, the builds, and a check of each entry."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.bot_settings import BotSettings
from referee.check.bot import Examiner
from referee.contest.plan import ContestPlan, ContestRequest
from referee.contest.record import ContestRecord, read_record
from referee.errors import BuildError
from referee.formats.interface import Size
from referee.games import Game
from referee.processes.child import Command
from referee.runs.driver import prepare
from referee.runs.observer import Observer
from referee.store.files import RunFiles
from referee.store.settings import is_run


class EntryCheck(NamedTuple):
    """`status` is "ok", "fails" (it would play, and probably forfeit) or "left out"."""

    name: str
    status: str
    problem: str | None = None
    output: str = ""  # its compiler's, or its own stderr
    chosen: str | None = None  # a folder's main file, and why


@dataclass(frozen=True)
class DryRun:
    record: ContestRecord
    entries: Sequence[EntryCheck]
    sizes: Sequence[Size]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.record.name,
            "game": self.record.settings.game,
            "sandbox": self.record.settings.sandbox,
            "games": sum(size.games for size in self.sizes),
            "most_games": sum(size.most_games for size in self.sizes),
            "entries": [finding._asdict() for finding in self.entries],
            "stages": [
                {"name": stage.name, "format": stage.format, **size._asdict()}
                for stage, size in zip(self.record.stages, self.sizes, strict=True)
            ],
        }


def try_contest(request: ContestRequest, observer: Observer) -> DryRun:
    """It writes nothing to the run folder, and refuses whatever a real run would."""
    plan, out = ContestPlan(request, observer.warn), request.out or Path()
    stored = read_record(out) if request.out and is_run(out) else None
    schedule = prepare(plan, out, stored, RunFiles(out).rows, observer)
    entries, examiners = plan.programs, _examiners(plan.contest.game, schedule.record)
    left_out = {entrant.name: entrant.left_out for entrant in schedule.record.entrants}
    own = plan.own_settings()
    findings = []
    for done, name in enumerate(entries.draws):
        observer.checking(done, len(entries.draws))
        if name in entries.commands:
            findings.append(_examined(examiners, name, entries.commands[name], own[name]))
        else:
            failure = entries.failures.get(name) or BuildError("")
            findings.append(
                EntryCheck(name, "left out", left_out[name] or failure.cause, failure.output)
            )
        if (source := entries.sources.get(name)) and source.choice:
            findings[-1] = findings[-1]._replace(chosen=str(source.choice))
    return DryRun(schedule.record, findings, schedule.sizes())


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


def _examined(
    examiners: Sequence[Examiner], name: str, command: Command, own: BotSettings
) -> EntryCheck:
    for step in chain.from_iterable(examiner.examine(command, own=own) for examiner in examiners):
        if step.status == "fail":
            said = "\n".join(step.stderr.decode(errors="replace").splitlines()[-6:])
            return EntryCheck(name, "fails", step.detail, said)
    return EntryCheck(name, "ok")
