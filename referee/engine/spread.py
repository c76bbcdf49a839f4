"""Does the same work for each of many logs, on every core once there is enough of it."""

import time
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Any, Generic, NamedTuple, Self, TypeVar

from referee.engine.game_process import RemoteGame
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.errors import InputError, LogFault
from referee.games import Game

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called with the number of items that are done, and the total.
OnProgress = Callable[[int, int], None]

_SECONDS_WORTH_SPREADING = 0.25  # less work is done before workers would have paid for themselves
_SECONDS_TO_MEASURE = 0.01
_SECONDS_PER_BATCH = 0.05
_SECONDS_TO_REPORT = 0.25


class _Batch(NamedTuple):
    """Some consecutive items. `start` is the place of the first among them all."""

    start: int
    items: Sequence[Any]


class _Answer(NamedTuple):
    """The results of a batch's first items. It ends early at an error, or if it takes long."""

    results: list[Any]
    error: Exception | None
    seconds: float


class Spread(Generic[Item, Result]):
    """Calls `work` for each item that `map` is given. Leaving its `with` block ends every worker.

    The first items are done in this process. If they show that the rest would take long, those go
    to workers in batches. Each worker has its own copy of `work`, so that must be a value that can
    be pickled, and must return all that it changes. If it has a `close`, a worker calls that last.

    All the work goes to workers if it steps through a user's `game`, which is slow from here, or if
    a number of `workers` is given. `task` names the work in an error, as in "writing replays".
    """

    def __init__(
        self,
        work: Callable[[Item], Result],
        task: str,
        game: Game | None = None,
        progress: OnProgress | None = None,
        *,
        total: int = 0,
        workers: int | None = None,
    ) -> None:
        self._work = work
        self._workers: Workers[_Batch, _Answer] = Workers(_serve, work, describe=lambda _: task)
        self._most_workers = workers
        self._is_spread = workers is not None or isinstance(game, RemoteGame)
        self._progress = progress or (lambda done, total: None)
        self._done, self._total = 0, total
        self._seconds_here = 0.0
        self._batch_size = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._workers.close(at_once=error is not None)

    def map(self, items: Sequence[Item]) -> Iterator[Result]:
        """Yield each item's result in order, or raise the error of the first item that has one."""
        self._total = max(self._total, self._done + len(items))
        for place, item in enumerate(items):
            if self._is_spread or self._is_worth_spreading():
                self._is_spread = True
                yield from self._map_in_workers(items[place:])
                return
            start = time.monotonic()
            result = self._work(item)
            if self._done:  # the first item also pays for imports
                self._seconds_here += time.monotonic() - start
            self._count(1)
            yield result

    def _is_worth_spreading(self) -> bool:
        if self._seconds_here <= _SECONDS_TO_MEASURE:
            return False
        seconds_left = self._seconds_here / (self._done - 1) * (self._total - self._done)
        return seconds_left > _SECONDS_WORTH_SPREADING

    def _map_in_workers(self, items: Sequence[Item]) -> Iterator[Result]:
        most = self._most_workers = self._most_workers or games_at_once(None, 1)
        unsent = [(0, len(items))]  # a heap of the starts and ends of stretches of items
        answers: dict[int, _Answer] = {}  # by the start of their batch
        yielded = busy = 0
        while yielded < len(items):
            # Workers are fed first, so that none waits for the caller.
            while unsent and busy < most:
                start, end = heappop(unsent)
                stop = start + min(self._batch_size, -((start - end) // most))
                if stop < end:
                    heappush(unsent, (stop, end))
                self._workers.submit(_Batch(start, items[start:stop]))
                busy += 1
            while answer := answers.pop(yielded, None):
                yield from answer.results
                if answer.error:
                    raise answer.error
                yielded += len(answer.results)
            if busy and (finished := self._workers.collect_within(_SECONDS_TO_REPORT)):
                (start, sent), answer = finished
                answers[start], busy, done = answer, busy - 1, len(answer.results)
                if done < len(sent) and not answer.error:
                    heappush(unsent, (start + done, start + len(sent)))
                fitting = int(done * _SECONDS_PER_BATCH / max(answer.seconds, 1e-6))
                self._batch_size = max(1, min(fitting, 4 * self._batch_size))
                self._done += done
            self._count(0)

    def _count(self, done: int) -> None:
        self._done += done
        self._progress(self._done, self._total)


def _serve(channel: Channel, work: Callable[[Any], Any]) -> None:
    """Be a worker: answer each batch that comes."""
    for batch in channel:
        results, error, start = [], None, time.monotonic()
        try:
            for item in batch.items:
                results.append(work(item))
                if time.monotonic() - start > _SECONDS_TO_REPORT:
                    break  # so that other workers can share the rest
        except (InputError, LogFault) as found:
            error = found
        channel.send(_Answer(results, error, time.monotonic() - start))
    if hasattr(work, "close"):
        work.close()
