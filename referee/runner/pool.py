"""Places to play batches: the interface, and this machine's cores."""

from pathlib import Path
from typing import Protocol

from referee.bots.source import Source
from referee.processes.child import Command
from referee.processes.pool import WorkerPool
from referee.runner.games import Setup
from referee.runner.jobs import Batch, Finished, serve_batches

# A batch, and its bots' hashes and commands.
_Job = tuple[Batch, dict[str, str], dict[str, Command]]


class Pool(Protocol):
    batch_seconds: float  # how long a batch should take, to make sending it cheap

    @property
    def slots(self) -> int:
        """How many batches may be under way at once."""

    def add_bot(self, source: Source, command: Command) -> None:
        """Let later batches seat one more bot, under a name that is new to the run."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> tuple[Batch, Finished]:
        """Wait for any one batch. Each comes back once, however often it had to be played."""

    def close(self, at_once: bool) -> None: ...


def games_of(batch: Batch) -> str:
    return f"games of {' and '.join(batch.series.players)}"


class LocalPool:
    batch_seconds = 0.25

    def __init__(self, setup: Setup, out: Path, jobs: int) -> None:
        self.slots = jobs
        self._hashes = dict(setup.hashes)
        self._commands = dict(setup.commands)
        self._workers: WorkerPool[_Job, Finished] = WorkerPool(
            serve_batches, setup, out.absolute(), describe=lambda job: games_of(job[0])
        )

    def add_bot(self, source: Source, command: Command) -> None:
        self._hashes[source.name] = source.digest
        self._commands[source.name] = command

    def submit(self, batch: Batch) -> None:
        hashes = {name: self._hashes[name] for name in batch.series.players}
        commands = {name: self._commands[name] for name in batch.series.players}
        self._workers.submit((batch, hashes, commands))

    def collect(self) -> tuple[Batch, Finished]:
        (batch, _, _), finished = self._workers.collect()
        return batch, finished

    def close(self, at_once: bool) -> None:
        self._workers.close(at_once)
