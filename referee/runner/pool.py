"""Places to play batches: the interface, and this machine's cores."""

import select
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol

from referee.errors import OutOfResources, RunError
from referee.processes.worker import Worker, WorkerDied
from referee.runner.jobs import Batch, Finished, Setup, serve_batches

MOST_ATTEMPTS = 5


class Pool(Protocol):
    batch_seconds: float  # how long a batch should take, to make sending it cheap

    @property
    def slots(self) -> int:
        """How many batches may be under way at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> tuple[Batch, Finished]:
        """Wait for any one batch. Each comes back once, however often it had to be played."""

    def close(self, at_once: bool) -> None: ...


def given_up(error: RunError, batch: Batch) -> RunError:
    players = " and ".join(batch.series.players)
    return RunError(f"{error}, {MOST_ATTEMPTS} times over, in games of {players}")


class LocalPool:
    """A worker per job, started when first needed and again if it dies."""

    batch_seconds = 0.1

    def __init__(self, setup: Setup, out: Path, jobs: int) -> None:
        self.slots = jobs
        self._arguments = setup, out.absolute()
        self._idle: list[Worker] = []
        self._busy: dict[int, tuple[Worker, Batch, int]] = {}

    def submit(self, batch: Batch, attempt: int = 1) -> None:
        worker = self._idle.pop() if self._idle else Worker(serve_batches, *self._arguments)
        self._busy[worker.fileno()] = worker, batch, attempt
        worker.send((batch, {}, {}))

    def collect(self) -> tuple[Batch, Finished]:
        while True:
            poller = select.poll()
            for descriptor in self._busy:
                poller.register(descriptor, select.POLLIN)
            ready = poller.poll()[0][0]
            worker, batch, attempt = self._busy[ready]
            try:
                finished = worker.receive()
            except (WorkerDied, OutOfResources) as error:
                del self._busy[ready]
                worker.close(at_once=True)
                if attempt == MOST_ATTEMPTS:
                    raise given_up(error, batch) from None
                if isinstance(error, OutOfResources):
                    time.sleep(0.1 * attempt)
                self.submit(batch, attempt + 1)
            else:
                self._idle.append(self._busy.pop(ready)[0])
                return batch, finished

    def close(self, at_once: bool) -> None:
        with ExitStack() as closing:
            for worker in self._idle:
                closing.callback(worker.close, at_once)
            for worker, _, _ in self._busy.values():
                closing.callback(worker.close, at_once=True)
