"""Reads, judges and reruns one bot's games in a worker, log after log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from referee.bots.source import Source
from referee.checks.rerun import apply_bot_flags, rerun_in_worker, rerun_process
from referee.checks.rerun_job import Rerun, RerunJob
from referee.engine.bot_settings import BotFlags
from referee.engine.logs.model import Log
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.replay import GameFinder, judge
from referee.engine.seats import ProcessSeat
from referee.games import Game
from referee.runs.folder.found_logs import LogFile


class Builds(NamedTuple):
    """The bot to rerun with, as far as it has been found and built."""

    flags: BotFlags
    sources: Mapping[str, Source]  # by game
    commands: Mapping[tuple[str, int], Command]  # by game and memory limit


class Unbuilt(NamedTuple):
    """What a log needs the bot to be built for, before it can be rerun."""

    game: str
    memory_mb: int | None  # None if the bot has not even been found for that game


@dataclass
class Rerunner:
    """Reruns the seats that `name` played in each log that it is called with.

    With `reuse`, a bot that offers to play again is kept for its next game in the same seat.
    """

    builds: Builds
    finder: GameFinder
    name: str
    last_turn: int | None
    patience_ms: int
    cores: int
    reuse: bool
    _kept: dict[int, ProcessSeat] = field(default_factory=dict)  # by seat

    @cached_property
    def _supervisor(self) -> Supervisor:
        take_cores(self.cores)
        return Supervisor()

    def __call__(self, file: LogFile) -> Rerun | Unbuilt | None:
        """Return the rerun of the seat that differs first, or None if the bot has no seat."""
        log = file.read()
        if log is None or not (seats := seats_named(log, self.name)):
            return None
        game, jobs = self.finder.game_of(log, file.path), []
        for seat in seats:
            if isinstance(job := self._job(log, game, seat), Unbuilt):
                return job
            jobs.append(_with_generous_clock(job, self.patience_ms))
        judge(log, game, file.path)
        earliest = min((self._rerun(job, game) for job in jobs), key=_earliest_first)
        del earliest.replies[:-1]  # only the last reply can differ from the log
        return earliest

    def close(self) -> None:
        """End every process that was kept."""
        while self._kept:
            self._kept.popitem()[1].close()

    def _job(self, log: Log, game: Game, seat: int) -> RerunJob | Unbuilt:
        flags, sources, commands = self.builds
        if game.name not in sources:
            return Unbuilt(game.name, None)
        log, limits = apply_bot_flags(log, seat, flags, sources[game.name])
        if command := commands.get((game.name, limits.memory_mb)):
            return RerunJob(log, seat, command, limits, self.last_turn)
        return Unbuilt(game.name, limits.memory_mb)

    def _rerun(self, job: RerunJob, game: Game) -> Rerun:
        """Rerun a seat. Only a new process can show a difference, which thus always repeats."""
        if job.log.program or not self.reuse:
            return rerun_in_worker(job, game, self._supervisor)
        if (process := self._kept.get(job.seat)) and process.running:
            if process.limits == job.limits:
                rerun = rerun_process(job, game, process, keep=True)
                if not (rerun.fault or rerun.differences or rerun.start_forfeit):
                    return rerun
            process.close()
        process = self._kept[job.seat] = ProcessSeat(job.command, job.limits, self._supervisor)
        return rerun_process(job, game, process, keep=True)


def seats_named(log: Log, name: str) -> list[int]:
    """The seats that were played under this name."""
    return [seat for seat, each in enumerate(log.names) if each == name]


def _with_generous_clock(job: RerunJob, patience_ms: int) -> RerunJob:
    """Make a job stop at its first difference, under a clock that only a hung bot runs out of.

    Each move gets all the time that the logged game could have given it, and `patience_ms` more.
    With no clock at all, one game in which the bot hangs would hold up all the others.
    """
    logged = job.limits
    most_ms = logged.move_ms + logged.bank_ms + logged.increment_ms * len(job.log.turns)
    if logged.period_moves:
        most_ms += logged.bank_ms * (len(job.log.turns) // logged.period_moves)
    limits = replace(
        logged,
        clock=True,
        move_ms=most_ms + patience_ms,
        bank_ms=0,
        start_ms=logged.start_ms + patience_ms,
    )
    return job._replace(limits=limits, to_first_difference=True)


def _earliest_first(rerun: Rerun) -> tuple[bool, int, bool]:
    """A sort key that puts the earliest difference first, and a rerun with nothing to show last."""
    turn = rerun.first_difference
    return turn is None, turn or 0, not (rerun.fault or rerun.differences)
