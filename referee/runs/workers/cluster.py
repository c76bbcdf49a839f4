"""Plays a run's batches on a Dask cluster. `remote` is the half that runs on its workers."""

import os
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import NamedTuple, cast

from referee.bots.copies.workspace import describe_writes
from referee.bots.game_files import game_source
from referee.bots.source import Source
from referee.engine.game_process import find_game
from referee.engine.processes.watchdog import rule_time_ms
from referee.engine.processes.worker import MOST_ATTEMPTS, WorkerDied, make_final_error
from referee.errors import OutOfResources, RunError
from referee.games.catalog import openspiel_version
from referee.runs.workers.batches import Batch, Finished, describe_batch
from referee.runs.workers.dask_link import DaskLink
from referee.runs.workers.games import Setup
from referee.runs.workers.remote import BatchRequest, MissingFiles, Reply, Unfit
from referee.runs.workers.shipping import describe_source, read_contents

_REFRESH_SECONDS = 1.0  # how often to ask the scheduler for its list of workers
_WAIT_FOR_WORKERS_SECONDS = 300


class _Sent(NamedTuple):
    """A request that a worker has not answered yet."""

    request: BatchRequest
    worker: str
    attempt: int


class ClusterWorkers:
    """The workers of a Dask cluster, as a place to play batches.

    It chooses each batch's worker itself, and does not leave that to Dask, so that it can avoid
    workers that cannot play the run. Workers may join and leave at any time, and a lost batch is
    sent again.
    """

    batch_seconds = 1.0

    def __init__(
        self,
        address: str,
        jobs: int,
        setup: Setup,
        sources: Mapping[str, Source],
        sandbox: bool,
        warn: Callable[[str], None],
    ) -> None:
        game = find_game(setup.game)
        shipped_game = game_source(game)
        self._sources = sources
        self._by_digest = {s.digest: s for s in (*sources.values(), shipped_game) if s}
        self._setup = setup
        self._run_id = os.urandom(8).hex()
        game_info = describe_source(shipped_game) if shipped_game else None
        self._game = (game_info, game.rules, openspiel_version(game), rule_time_ms())
        self._sandbox = sandbox
        self._warn = warn
        self._capacity: dict[str, int] = {}  # how many batches each usable worker may hold
        self._unfit: dict[str, str] = {}  # why each of the other workers cannot be used
        self._unsent: deque[tuple[BatchRequest, int]] = deque()  # each with its attempt's number
        self._sent: dict[Future[bytes | str], _Sent] = {}
        self._next_refresh = 0.0
        self._empty_since: float | None = None
        self._link = DaskLink(address, jobs)

    @property
    def slots(self) -> int:
        """How many batches may be under way at once."""
        return max(1, sum(self._capacity.values()))

    def submit(self, batch: Batch) -> None:
        """Queue a batch, which is sent as soon as a worker has room for it."""
        names = batch.series.players
        setup = self._setup._replace(hashes={n: self._setup.hashes[n] for n in names}, commands={})
        bots = [describe_source(self._sources[name])._replace(name=name) for name in names]
        self._unsent.append(
            (BatchRequest(self._run_id, setup, batch, bots, *self._game, self._sandbox), 1)
        )
        self._send_waiting()

    def collect_within(self, seconds: float) -> tuple[Batch, Finished] | None:
        """Wait this long for any one batch, and return it with its results if it finishes."""
        self._send_waiting()
        if not self._sent:
            time.sleep(seconds)
        for future in wait(self._sent, seconds, FIRST_COMPLETED).done:
            sent = self._sent.pop(future)
            if finished := self._handle_reply(sent, _read_reply(future)):
                return sent.request.batch, finished
        return None

    def close(self, at_once: bool) -> None:
        """Cancel the unfinished batches, end the run on each worker, and disconnect.

        If a bot wrote files on a worker, a warning says where they are kept.
        """
        try:
            for future in self._sent:
                future.cancel()
            with suppress(Exception):  # if this fails, workers soon end the run by themselves
                asked = {self._link.call(w, "finish_run", self._run_id): w for w in self._capacity}
                for answer in wait(asked, 1 if at_once else 5).done:
                    for name, folder in pickle.loads(cast(bytes, answer.result())):
                        self._warn(
                            f"{describe_writes(name, folder)}, on the worker {asked[answer]}"
                        )
        finally:
            self._link.close()

    def _handle_reply(self, sent: _Sent, reply: Reply) -> Finished | None:
        """Return a reply's results, or else send its request again or raise its error."""
        request, worker, attempt = sent
        if isinstance(reply, Finished):
            return reply
        if isinstance(reply, MissingFiles):
            contents = {digest: read_contents(self._by_digest[digest]) for digest in reply.digests}
            self._send(request._replace(contents=contents), worker, attempt)
        elif isinstance(reply, Unfit):
            self._leave_out(worker, reply.reason)
            self._next_refresh = 0
            self._unsent.appendleft((request, attempt))
        elif not isinstance(reply, WorkerDied | OutOfResources):
            raise reply
        elif attempt == MOST_ATTEMPTS:
            raise make_final_error(reply, describe_batch(request.batch))
        else:
            self._next_refresh = 0
            self._unsent.appendleft((request, attempt + 1))
        return None

    def _leave_out(self, worker: str, reason: str) -> None:
        """Stop using a worker, and warn of that once."""
        if worker not in self._unfit:
            self._unfit[worker] = reason
            self._warn(f"the worker {worker} is left out: {reason}")

    def _send(self, request: BatchRequest, worker: str, attempt: int) -> None:
        future = self._link.call(worker, "play_batch", request)
        self._sent[future] = _Sent(request._replace(contents={}), worker, attempt)

    def _send_waiting(self) -> None:
        """Send queued requests, each to the least busy worker, until none has room."""
        if time.monotonic() >= self._next_refresh:
            self._refresh_workers()
        held = Counter(sent.worker for sent in self._sent.values())
        while self._unsent and self._capacity:
            worker = min(self._capacity, key=lambda name: held[name] / self._capacity[name])
            if held[worker] >= self._capacity[worker]:
                return
            request, attempt = self._unsent.popleft()
            self._send(request, worker, attempt)
            held[worker] += 1

    def _refresh_workers(self) -> None:
        """Find which workers have joined or left, and queue again the batches of those that left.

        It raises `RunError` if every worker is unfit, or if there have been none for five minutes.
        """
        threads, cores = self._link.threads_by_worker(), self._setup.limits.cores
        if new := [name for name in threads if name not in self._capacity | self._unfit]:
            mismatches = self._link.python_mismatches(new)
            for name in new:
                if name not in mismatches:
                    del threads[name]  # it did not answer, so it is asked again next time
                elif reason := mismatches[name]:
                    self._leave_out(name, reason)
        self._next_refresh = time.monotonic() + _REFRESH_SECONDS
        # A second batch waits behind each running one, so no core idles while results travel.
        self._capacity = {
            name: 2 * count if cores == 1 else max(1, count // cores)
            for name, count in threads.items()
            if name not in self._unfit
        }
        for future, sent in list(self._sent.items()):
            if sent.worker not in threads and future.cancel():
                del self._sent[future]
                self._handle_reply(sent, WorkerDied(f"the worker {sent.worker} died"))
        if self._capacity:
            self._empty_since = None
        elif threads:
            reasons = "".join(f"\n  {name}: {self._unfit[name]}" for name in threads)
            raise RunError(f"no worker in the cluster can play these games:{reasons}")
        elif self._empty_since is None:
            self._empty_since = time.monotonic()
            self._warn("the cluster has no workers; waiting for one to join")
        elif time.monotonic() - self._empty_since > _WAIT_FOR_WORKERS_SECONDS:
            raise RunError("no worker joined the cluster for five minutes")


def _read_reply(future: Future[bytes | str]) -> Reply:
    """Unpack a worker's reply. Any error in Dask itself counts as the worker's death."""
    try:
        result = future.result()
    except Exception as error:
        return WorkerDied(f"the cluster lost a batch ({type(error).__name__}: {error})")
    reply: Reply = Unfit(result) if isinstance(result, str) else pickle.loads(result)
    return reply
