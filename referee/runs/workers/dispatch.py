"""Hands games to a pool in batches, and their results to the run folder."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from typing import Self, cast

from referee.base.text import quote
from referee.bots.source import Source
from referee.engine.processes.cores import games_at_once
from referee.errors import InputError
from referee.runs.folder.rows import Row, row_from_line
from referee.runs.folder.run_folder import RunFolder
from referee.runs.series import Series, stretches
from referee.runs.workers.games import Setup
from referee.runs.workers.jobs import Batch
from referee.runs.workers.pool import LocalPool, Pool

_LARGEST_BATCH = 500


class Dispatcher:
    """`add` games, then read `results`. Games that the folder has already are skipped."""

    def __init__(self, folder: RunFolder, pool: Pool) -> None:
        self._folder = folder
        self._pool = pool
        self._waiting: deque[Batch] = deque()
        self._games_waiting = 0
        self._under_way = 0
        self._all_are_new = True  # then no worker need wait while its games are looked up
        self._seconds_per_game: dict[str, float] = {}

    def add(self, series: Series, numbers: Sequence[int]) -> None:
        self._all_are_new = self._all_are_new and not self._folder.played
        for stretch in stretches(numbers):
            self._waiting.append(Batch(series, stretch))
            self._games_waiting += stretch.stop - stretch.start

    def results(self) -> Iterator[Row]:
        """Each new game as it finishes, until none is left. More may be added meanwhile."""
        self._fill()
        while self._under_way:
            batch, finished = self._pool.collect()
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
                self._folder.fresh_hashes.add(row.id, digest)
                yield row
            self._fill()

    def _learn(self, name: str, seconds: float) -> None:
        # Batches shrink at once after a slow game, and at most treble after a quick one.
        before = self._seconds_per_game.get(name, self._pool.batch_seconds)
        self._seconds_per_game[name] = max(seconds, before / 3)

    def _fill(self) -> None:
        while self._waiting and self._under_way < self._pool.slots:
            if batch := self._next_batch():
                self._pool.submit(batch)
                self._under_way += 1

    def _next_batch(self) -> Batch | None:
        series, numbers = self._waiting.popleft()
        pool, played = self._pool, self._folder.played
        cost = max(self._seconds_per_game.get(name, pool.batch_seconds) for name in series.players)
        # Near the end batches get smaller, so that the workers finish together.
        share = self._games_waiting // (2 * pool.slots)
        size = max(1, min(int(pool.batch_seconds / cost), share, _LARGEST_BATCH))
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
        self._pool.close(at_once=error is not None)


def open_dispatcher(
    folder: RunFolder,
    setup: Setup,
    sources: Mapping[str, Source],
    *,
    jobs: int | None,
    cluster: str | None,
    sandbox: bool,
    warn: Callable[[str], None],
) -> Dispatcher:
    """Play here with `setup.commands`, or send `sources` to a cluster, which builds its own."""
    jobs = games_at_once(jobs, setup.limits.cores)
    if cluster is None:
        return Dispatcher(folder, LocalPool(setup, folder.out, jobs))
    from referee.runs.workers.cluster import ClusterPool

    return Dispatcher(folder, ClusterPool(cluster, jobs, setup, sources, sandbox, warn))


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
