"""Starts workers and talks to them. Bots, builds and users' games only ever run under one."""

import gc
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import Any, Generic, ParamSpec, Self, TypeVar, cast

from referee.base.files import fill_standard_descriptors
from referee.engine.processes import keeper, system
from referee.engine.processes.channel import Channel
from referee.errors import OutOfResources, RefereeError, RunError

P = ParamSpec("P")
T = TypeVar("T")
Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_ATTEMPTS = 5
_SECONDS_TO_FINISH = 3
_START_KEEPER = (
    "import sys; sys.path[:] = sys.argv[4:]; from referee.engine.processes.keeper import keep;"
    " keep(*map(int, sys.argv[1:4]))"
)


class WorkerDied(RunError):
    """A worker ended without answering, and no game is to blame. Trying again may help."""


class Worker:
    """Runs `function(channel, *arguments)` in a new process, under a keeper.

    With `environment`, it is a new Python, which has those variables too. With `inherit`, it is a
    fork of this process, so the arguments need not be values that can be pickled.
    """

    def __init__(
        self,
        function: Callable[..., None],
        *arguments: object,
        environment: Mapping[str, str] = {},
        inherit: bool = False,
    ) -> None:
        fill_standard_descriptors()
        lifeline, self._lifeline = os.pipe()
        requests, outgoing = os.pipe()
        incoming, replies = os.pipe()
        self._channel = Channel(incoming, outgoing)
        self._keeper: int | None
        descriptors, task = (lifeline, requests, replies), (function, arguments)
        # A fork saves starting Python again, but is only sure to be safe with a single thread.
        may_fork = system.LINUX and threading.active_count() == 1 and not environment
        try:
            if inherit or may_fork:
                self._keeper = _fork_keeper(descriptors, task if inherit else None)
            else:
                self._keeper = _spawn_keeper(descriptors, environment)
        finally:
            for descriptor in descriptors:
                os.close(descriptor)
        if not inherit:
            self.send(task)

    def fileno(self) -> int:
        """Return the descriptor that becomes readable when the worker answers or ends."""
        return self._channel.incoming

    def send(self, message: object) -> None:
        """Send a message. If the worker has gone, the next `receive` says what became of it."""
        with suppress(EOFError):
            self._channel.send(message)

    def has_news(self, within: float) -> bool:
        """Wait up to that many seconds, and tell whether it has sent a message or has gone."""
        return system.readable(self.fileno(), within)

    def receive(self) -> Any:
        """Wait for its next message. If that is an error, raise it."""
        try:
            message = self._channel.receive()
        except EOFError:
            raise WorkerDied("a worker process died") from None
        if isinstance(message, RefereeError):
            raise message
        return message

    def close(self, at_once: bool = False) -> None:
        """End the worker and all it started. Unless `at_once`, it has time to stop its bots."""
        pid, self._keeper = self._keeper, None
        if pid is None:
            return
        os.close(self._channel.outgoing)
        try:
            if not at_once:
                self.has_news(within=_SECONDS_TO_FINISH)
        finally:
            os.close(self._lifeline)
            os.close(self._channel.incoming)
            with suppress(ChildProcessError):
                os.waitpid(pid, 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.close(at_once=error is not None)


def call_in_worker(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a module-level function in a new worker, and leave none of its processes behind."""
    with Worker(_reply_with, function, args, kwargs) as worker:
        return cast(T, worker.receive())


def _reply_with(channel: Channel, function: Callable[..., object], args: Any, kwargs: Any) -> None:
    channel.send(function(*args, **kwargs))


def _spawn_keeper(descriptors: tuple[int, int, int], environment: Mapping[str, str]) -> int:
    # Each goes to a number above them all, where it cannot displace another.
    moved = {old: max(descriptors) + 1 + place for place, old in enumerate(descriptors)}
    return os.posix_spawn(
        sys.executable,
        [sys.executable, "-P", "-c", _START_KEEPER, *map(str, moved.values()), *sys.path],
        {**os.environ, **environment},
        file_actions=[(os.POSIX_SPAWN_DUP2, old, new) for old, new in moved.items()],
        setsigmask=keeper.STOP_SIGNALS,
    )


def _fork_keeper(descriptors: tuple[int, int, int], task: keeper.Task | None) -> int:
    if system.LINUX:
        system.load_prctl()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, keeper.STOP_SIGNALS)
    try:
        if (pid := os.fork()) == 0:
            # Collecting the parent's garbage here would close descriptors that are now ours.
            gc.freeze()
            keeper.keep(*descriptors, task)
        return pid
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def make_final_error(error: RunError, task: str) -> RunError:
    """Make the error for a task that has failed at every attempt."""
    return RunError(f"{error}, {MOST_ATTEMPTS} times over, in {task}")


class Workers(Generic[Job, Result]):
    """Workers that each take one job at a time, such as a batch of games or a bot to check.

    A worker is started when it is first needed. If it dies, its job goes to another.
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
        """Give a job to an idle worker, or to a new one."""
        worker = self._idle.pop() if self._idle else Worker(self._serve, *self._arguments)
        self._busy[worker.fileno()] = worker, job, attempt
        worker.send(job)

    def collect(self) -> tuple[Job, Result]:
        """Wait for any one job. Each comes back once, however often it had to be tried."""
        while (finished := self.collect_within(None)) is None:
            pass
        return finished

    def collect_within(self, seconds: float | None) -> tuple[Job, Result] | None:
        """Wait this long for any one job. Return None if none ends, or if one is started again."""
        poller = select.poll()
        for descriptor in self._busy:
            poller.register(descriptor, select.POLLIN)
        if not (events := poller.poll(None if seconds is None else seconds * 1000)):
            return None
        ready = events[0][0]
        worker, job, attempt = self._busy[ready]
        try:
            result = worker.receive()
        except (WorkerDied, OutOfResources) as error:
            del self._busy[ready]
            worker.close(at_once=True)
            if attempt == MOST_ATTEMPTS:
                raise make_final_error(error, self._describe(job)) from None
            if isinstance(error, OutOfResources):
                time.sleep(0.1 * attempt)
            self.submit(job, attempt + 1)
            return None
        self._idle.append(self._busy.pop(ready)[0])
        return job, result

    def run_all(self, jobs: Iterable[Job], workers: int) -> Iterator[tuple[Job, Result]]:
        """Yield each job with its result as it finishes, and then end the workers."""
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
        """End every worker. Unless `at_once`, an idle one has time to stop its bots."""
        with ExitStack() as closing:
            for worker in self._idle:
                closing.callback(worker.close, at_once)
            for worker, _, _ in self._busy.values():
                closing.callback(worker.close, at_once=True)
