"""Places to play batches: the interface, and this machine's cores."""

from pathlib import Path
from typing import Protocol

from referee.engine.processes.channel import Channel
from referee.engine.processes.worker import Workers
from referee.runs.folder.files import RunFiles
from referee.runs.workers.games import Setup
from referee.runs.workers.jobs import Batch, BatchRunner, Finished


class Pool(Protocol):
    batch_seconds: float  # how long a batch should take, to make sending it cheap

    @property
    def slots(self) -> int:
        """How many batches may be under way at once."""

    def submit(self, batch: Batch, /) -> None: ...

    def collect(self) -> tuple[Batch, Finished]:
        """Wait for any one batch. Each comes back once, however often it had to be played."""

    def close(self, at_once: bool) -> None: ...


def games_of(batch: Batch) -> str:
    return f"games of {' and '.join(batch.series.players)}"


class LocalPool(Workers[Batch, Finished]):
    batch_seconds = 0.25

    def __init__(self, setup: Setup, out: Path, jobs: int) -> None:
        super().__init__(_serve_batches, setup, out.absolute(), describe=games_of)
        self.slots = jobs


def _serve_batches(channel: Channel, setup: Setup, out: Path) -> None:
    runner, files = BatchRunner(setup), RunFiles(out)
    for batch in channel:
        channel.send(runner.finish(batch, files))
    runner.launcher.close()
