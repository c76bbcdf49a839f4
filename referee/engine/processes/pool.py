"""Workers that take one job at a time: batches of games, replays to write, bots to check."""

import select
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Generic, TypeVar

from referee.engine.processes.worker import Worker, WorkerDied
from referee.errors import OutOfResources, RunError

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_ATTEMPTS = 5


def given_up(error: RunError, task: str) -> RunError:
    return RunError(f"{error}, {MOST_ATTEMPTS} times over, in {task}")


class Workers(Generic[Job, Result]):
    """A worker for each job under way, started when first needed and again if it dies.

    Each runs `serve(channel, *arguments)`, which sends one result for each job in the channel.
    `describe` names a job in an error.
    """

    def __init__(
        self, serve: Callable[..., None], *arguments: object, describe: Callable[[Job], str]
    ) -> None:
        self._serve = serve
        self._arguments = arguments
        self._describe = describe
        self._idle: list[Worker] = []
        self._busy: dict[int, tuple[Worker, Job, int]] = {}

    def submit(self, job: Job, attempt: int = 1) -> None:
        worker = self._idle.pop() if self._idle else Worker(self._serve, *self._arguments)
        self._busy[worker.fileno()] = worker, job, attempt
        worker.send(job)

    def collect(self) -> tuple[Job, Result]:
        """Wait for any one job. Each comes back once, however often it had to be tried."""
        while True:
            poller = select.poll()
            for descriptor in self._busy:
                poller.register(descriptor, select.POLLIN)
            ready = poller.poll()[0][0]
            worker, job, attempt = self._busy[ready]
            try:
                result = worker.receive()
            except (WorkerDied, OutOfResources) as error:
                del self._busy[ready]
                worker.close(at_once=True)
                if attempt == MOST_ATTEMPTS:
                    raise given_up(error, self._describe(job)) from None
                if isinstance(error, OutOfResources):
                    time.sleep(0.1 * attempt)
                self.submit(job, attempt + 1)
            else:
                self._idle.append(self._busy.pop(ready)[0])
                return job, result

    def run_all(self, jobs: Iterable[Job], workers: int) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, as it finishes. Then the pool is closed."""
        try:
            for job in jobs:
                finished = [self.collect()] if len(self._busy) == workers else []
                self.submit(job)  # first, so that no worker waits for the caller
                yield from finished
            while self._busy:
                yield self.collect()
        finally:
            self.close(at_once=bool(self._busy))

    def close(self, at_once: bool) -> None:
        with ExitStack() as closing:
            for worker in self._idle:
                closing.callback(worker.close, at_once)
            for worker, _, _ in self._busy.values():
                closing.callback(worker.close, at_once=True)
