"""Shares the steps of a game's check among workers, each of which has loaded the game."""

import select
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, Self

from referee.engine.processes.worker import Worker
from referee.errors import GameFault


class Loaded(NamedTuple):
    """A worker's first message, once it has the game."""

    name: str
    legal_is_examples: bool


class Outcome(NamedTuple):
    """What came of one step."""

    problem: str | None
    where: str | None
    optional: frozenset[str] = frozenset()  # the optional steps that apply, as far as is known yet
    printed: str = ""  # the start of what the game has printed in that worker
    is_fatal: bool = False  # the game has ended the worker


@dataclass
class _Task:
    """A step that a worker is taking, and the game that it has come to."""

    step: str
    games_done: int = 0
    where: str | None = None


class StepWorkers:
    """Up to `most` workers, which `start` makes as they are needed. Use it in a `with` statement.

    A worker announces each game as it begins. `progress` is given the first step that is not over,
    and how many games it has finished.
    """

    def __init__(
        self, start: Callable[[], Worker], most: int, progress: Callable[[str, int], None]
    ) -> None:
        self._start, self._most, self._progress = start, most, progress
        self._closing = ExitStack()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Task] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        for worker in self._idle if error is None else ():
            worker.close()
        self._closing.close()

    def load(self) -> Loaded:
        """Start the first worker, and raise its error if the game does not load."""
        self._idle.append(worker := self._new_worker())
        loaded: Loaded = worker.receive()
        return loaded

    def take(self, steps: Sequence[str]) -> Iterator[Outcome]:
        """Take steps that do not depend on each other, and yield their outcomes in order."""
        waiting, outcomes = deque(steps), dict[str, Outcome]()
        for step in steps:
            while step not in outcomes:
                while waiting and len(self._busy) < self._most:
                    worker = self._idle.pop() if self._idle else self._new_worker()
                    self._busy[worker] = task = _Task(waiting.popleft())
                    worker.send(task.step)
                for worker in self._with_news():
                    task = self._busy[worker]
                    if outcome := self._hear(worker, task):
                        outcomes[task.step] = outcome
                        del self._busy[worker]
                        self._idle += [] if outcome.is_fatal else [worker]
                    elif task.step == step:
                        self._progress(step, task.games_done)
            yield outcomes[step]

    def _new_worker(self) -> Worker:
        worker = self._start()
        self._closing.callback(worker.close, at_once=True)
        return worker

    def _with_news(self) -> list[Worker]:
        poller = select.poll()
        for worker in self._busy:
            poller.register(worker, select.POLLIN)
        ready = dict(poller.poll())
        return [worker for worker in self._busy if worker.fileno() in ready]

    def _hear(self, worker: Worker, task: _Task) -> Outcome | None:
        """Take a worker's next message, and return the step's outcome if that is what it was."""
        try:
            message = worker.receive()
        except GameFault as fault:
            return Outcome(str(fault), task.where, is_fatal=True)
        if isinstance(message, Outcome):
            return message
        if not isinstance(message, Loaded):
            task.games_done += task.where is not None
            task.where = message
        return None
