"""Hands games to workers in batches, and their results to the run folder."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import Protocol, Self, cast

from referee.base.text import quote
from referee.bots.source import Source
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.errors import InputError
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row, row_from_line
from referee.runs.folder.run_folder import RunFolder
from referee.runs.options import RunOptions
from referee.runs.series import Series, consecutive_ranges
from referee.runs.workers.batches import Batch, BatchRunner, Finished, describe_batch
from referee.runs.workers.games import Setup

_LARGEST_BATCH = 500
_SECONDS_BETWEEN_LOOKS = 0.1  # at whether the run has been told to stop


class BatchWorkers(Protocol):
    """A place to play batches: this machine's cores, or a cluster."""

    batch_seconds: float  # how long a batch should take, to make sending it cheap

    @property
    def slots(self) -> int:
        """How many batches may be under way at once."""

    def submit(self, batch: Batch, /) -> None:
        """Start playing a batch."""

    def collect_within(self, seconds: float, /) -> tuple[Batch, Finished] | None:
        """Wait for any one batch. Each comes back once, however often it had to be played."""

    def close(self, at_once: bool) -> None:
        """End the workers, and give up any batch that is under way."""


class _LocalWorkers(Workers[Batch, Finished]):
    """Plays batches on this machine's cores. Each worker writes its own logs."""

    batch_seconds = 0.25

    def __init__(self, setup: Setup, out: Path, jobs: int) -> None:
        super().__init__(_serve_batches, setup, out.absolute(), describe=describe_batch)
        self.slots = jobs


def _serve_batches(channel: Channel, setup: Setup, out: Path) -> None:
    runner, files = BatchRunner(setup), RunFiles(out)
    for batch in channel:
        channel.send(runner.finish(batch, files))
    runner.launcher.close()


class Dispatcher:
    """Keeps the workers busy with the games that are added to it, and reports their results."""

    def __init__(self, folder: RunFolder, workers: BatchWorkers) -> None:
        self._folder = folder
        self._workers = workers
        self._waiting: deque[Batch] = deque()
        self._games_waiting = 0
        self._under_way = 0
        self._all_are_new = True  # then no worker need wait while its games are looked up
        self._seconds_per_game: dict[str, float] = {}

    def add(self, series: Series, numbers: Sequence[int]) -> None:
        """Queue some games of a series. Any that the folder has already are skipped."""
        self._all_are_new = self._all_are_new and not self._folder.played
        for stretch in consecutive_ranges(numbers):
            self._waiting.append(Batch(series, stretch))
            self._games_waiting += stretch.stop - stretch.start

    def results(self, stop: Event | None) -> Iterator[Row]:
        """Yield each game as it finishes, until none is left or `stop` is set.

        More games may be added meanwhile.
        """
        self._fill()
        while self._under_way and not (stop and stop.is_set()):
            if (collected := self._workers.collect_within(_SECONDS_BETWEEN_LOOKS)) is None:
                continue
            batch, finished = collected
            self._under_way -= 1
            for name in batch.series.players:
                self._learn(name, finished.seconds / len(batch.numbers))
            self._fill()
            for record in finished.records:
                self._folder.save(record)
            self._folder.append(finished.lines)
            for line, digest in zip(finished.lines.splitlines(), finished.hashes, strict=True):
                row = cast(Row, row_from_line(line))
                self._folder.played.add(row.id)
                self._folder.hash_cache.add(row.id, digest)
                yield row
            self._fill()

    def _learn(self, name: str, seconds: float) -> None:
        # Batches shrink at once after a slow game, and at most treble after a quick one.
        before = self._seconds_per_game.get(name, self._workers.batch_seconds)
        self._seconds_per_game[name] = max(seconds, before / 3)

    def _fill(self) -> None:
        while self._waiting and self._under_way < self._workers.slots:
            if batch := self._next_batch():
                self._workers.submit(batch)
                self._under_way += 1

    def _next_batch(self) -> Batch | None:
        series, numbers = self._waiting.popleft()
        workers, played = self._workers, self._folder.played
        cost = max(
            self._seconds_per_game.get(name, workers.batch_seconds) for name in series.players
        )
        # Near the end batches get smaller, so that the workers finish together.
        share = self._games_waiting // (2 * workers.slots)
        size = max(1, min(int(workers.batch_seconds / cost), share, _LARGEST_BATCH))
        start = stop = next((n for n in numbers if series.game_id(n) not in played), numbers.stop)
        if self._all_are_new:
            stop = min(start + size, numbers.stop)
        while stop < min(start + size, numbers.stop) and series.game_id(stop) not in played:
            stop += 1
        self._games_waiting -= stop - numbers.start
        if stop < numbers.stop:
            self._waiting.appendleft(Batch(series, range(stop, numbers.stop)))
        taken = range(start, stop)
        return Batch(series.cut_to(taken), taken) if taken else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._workers.close(at_once=error is not None)


def open_dispatcher(
    folder: RunFolder,
    setup: Setup,
    sources: Mapping[str, Source],
    options: RunOptions,
    sandbox: bool,
    warn: Callable[[str], None],
) -> Dispatcher:
    """Start workers here with `setup.commands`, or on a cluster, which builds `sources` itself."""
    jobs, cluster = games_at_once(options.jobs, setup.limits.cores), options.cluster
    if cluster is None:
        return Dispatcher(folder, _LocalWorkers(setup, folder.out, jobs))
    from referee.runs.workers.cluster import ClusterWorkers

    return Dispatcher(folder, ClusterWorkers(cluster, jobs, setup, sources, sandbox, warn))


def check_cluster(cluster: str | None) -> None:
    """Refuse a `--cluster` that cannot work, before anything is built."""
    if cluster is None:
        return
    if not re.fullmatch(r"local|((tcp|tls|wss?)://)?([\w.-]+|\[[\w:]+\]):[0-9]{1,5}", cluster):
        raise InputError(
            f"--cluster takes local, tcp://HOST:PORT or tls://HOST:PORT, not {quote(cluster)}"
        )
    if find_spec("distributed") is None:
        raise InputError(
            "--cluster needs Dask, which comes with the extra referee[cluster]."
            ' In a checkout of referee, run: pip install ".[cluster]"'
        )
