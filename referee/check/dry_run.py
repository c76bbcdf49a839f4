"""Tries a contest without playing it: the file, the builds, and a check of each entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.bot_settings import BotSettings
from referee.check.bot import Examiner
from referee.contest.plan import ContestPlan, ContestRequest
from referee.contest.record import ContestRecord, read_record
from referee.errors import BuildError
from referee.formats.interface import Size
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
    contest, entries = plan.contest, plan.programs
    tables = sorted({stage.table for stage in contest.stages})
    examiner = Examiner(
        contest.game, contest.options, contest.limits, tables=tables, patience_ms=250
    )
    left_out = {entrant.name: entrant.left_out for entrant in schedule.record.entrants}
    own = plan.own_settings()
    findings = []
    for done, name in enumerate(entries.draws):
        observer.checking(done, len(entries.draws))
        if name in entries.commands:
            findings.append(_examined(examiner, name, entries.commands[name], own[name]))
        else:
            failure = entries.failures.get(name) or BuildError("")
            findings.append(
                EntryCheck(name, "left out", left_out[name] or failure.cause, failure.output)
            )
    return DryRun(schedule.record, findings, schedule.sizes())


def _examined(examiner: Examiner, name: str, command: Command, own: BotSettings) -> EntryCheck:
    for step in examiner.examine(command, own=own):
        if step.status == "fail":
            said = "\n".join(step.stderr.decode(errors="replace").splitlines()[-6:])
            return EntryCheck(name, "fails", step.detail, said)
    return EntryCheck(name, "ok")
