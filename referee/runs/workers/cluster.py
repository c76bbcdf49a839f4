"""A pool on a Dask cluster. It chooses each batch's worker itself, to avoid unfit ones."""

import os
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import NamedTuple, cast

from referee.bots.source import Recipe, Source
from referee.bots.workspace import files_kept
from referee.engine.game_process import find_game
from referee.engine.processes.watchdog import rule_time_ms
from referee.engine.processes.worker import MOST_ATTEMPTS, WorkerDied, make_final_error
from referee.errors import OutOfResources, RunError
from referee.games.catalog import game_file, openspiel_version
from referee.runs.workers.dask_link import DaskLink
from referee.runs.workers.games import Setup
from referee.runs.workers.jobs import Batch, Finished
from referee.runs.workers.pool import games_of
from referee.runs.workers.remote import Missing, Order, Reply, Unfit
from referee.runs.workers.shipping import contents_of, label_of

_ROLL_CALL_SECONDS = 1.0
_WAIT_FOR_WORKERS_SECONDS = 300


class _Sent(NamedTuple):
    order: Order
    worker: str
    attempt: int


class ClusterPool:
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
        file = game_file(game)
        shipped_game = file and Source(game.name, Recipe(main=file.name), {file.name: file})
        self._sources = sources
        self._by_digest = {s.digest: s for s in (*sources.values(), shipped_game) if s}
        self._setup = setup
        self._run = os.urandom(8).hex()
        label = label_of(shipped_game) if shipped_game else None
        self._game = (label, game.rules, openspiel_version(game), rule_time_ms())
        self._sandbox = sandbox
        self._warn = warn
        self._room: dict[str, int] = {}  # how many batches each fit worker should be holding
        self._unfit: dict[str, str] = {}
        self._unsent: deque[tuple[Order, int]] = deque()
        self._sent: dict[Future[bytes | str], _Sent] = {}
        self._next_roll_call = 0.0
        self._deserted_since: float | None = None
        self._link = DaskLink(address, jobs)

    @property
    def slots(self) -> int:
        return max(1, sum(self._room.values()))

    def submit(self, batch: Batch) -> None:
        names = batch.series.players
        setup = self._setup._replace(hashes={n: self._setup.hashes[n] for n in names}, commands={})
        bots = [label_of(self._sources[name])._replace(name=name) for name in names]
        self._unsent.append((Order(self._run, setup, batch, bots, *self._game, self._sandbox), 1))
        self._send_waiting()

    def collect(self) -> tuple[Batch, Finished]:
        while True:
            self._send_waiting()
            if not self._sent:
                time.sleep(_ROLL_CALL_SECONDS / 4)
            for future in wait(self._sent, _ROLL_CALL_SECONDS, FIRST_COMPLETED).done:
                sent = self._sent.pop(future)
                if finished := self._handle(sent, _reply(future)):
                    return sent.order.batch, finished

    def close(self, at_once: bool) -> None:
        try:
            for future in self._sent:
                future.cancel()
            with suppress(Exception):  # workers end an abandoned run by themselves
                goodbyes = {self._link.call(w, "say_goodbye", self._run): w for w in self._room}
                for answer in wait(goodbyes, 1 if at_once else 5).done:
                    for name, folder in pickle.loads(cast(bytes, answer.result())):
                        self._warn(f"{files_kept(name, folder)}, on the worker {goodbyes[answer]}")
        finally:
            self._link.close()

    def _handle(self, sent: _Sent, reply: Reply) -> Finished | None:
        order, worker, attempt = sent
        if isinstance(reply, Finished):
            return reply
        if isinstance(reply, Missing):
            contents = {digest: contents_of(self._by_digest[digest]) for digest in reply.digests}
            self._send(order._replace(contents=contents), worker, attempt)
        elif isinstance(reply, Unfit):
            self._leave_out(worker, reply.reason)
            self._next_roll_call = 0
            self._unsent.appendleft((order, attempt))
        elif not isinstance(reply, WorkerDied | OutOfResources):
            raise reply
        elif attempt == MOST_ATTEMPTS:
            raise make_final_error(reply, games_of(order.batch))
        else:
            self._next_roll_call = 0
            self._unsent.appendleft((order, attempt + 1))
        return None

    def _leave_out(self, worker: str, reason: str) -> None:
        if worker not in self._unfit:
            self._unfit[worker] = reason
            self._warn(f"the worker {worker} is left out: {reason}")

    def _send(self, order: Order, worker: str, attempt: int) -> None:
        future = self._link.call(worker, "carry_out", order)
        self._sent[future] = _Sent(order._replace(contents={}), worker, attempt)

    def _send_waiting(self) -> None:
        if time.monotonic() >= self._next_roll_call:
            self._roll_call()
        held = Counter(sent.worker for sent in self._sent.values())
        while self._unsent and self._room:
            worker = min(self._room, key=lambda name: held[name] / self._room[name])
            if held[worker] >= self._room[worker]:
                return
            order, attempt = self._unsent.popleft()
            self._send(order, worker, attempt)
            held[worker] += 1

    def _roll_call(self) -> None:
        """See who has come and gone, and take back the batches of those who went."""
        threads, cores = self._link.threads_by_worker(), self._setup.limits.cores
        if new := [name for name in threads if name not in self._room | self._unfit]:
            mismatches = self._link.python_mismatches(new)
            for name in new:
                if name not in mismatches:
                    del threads[name]
                elif reason := mismatches[name]:
                    self._leave_out(name, reason)
        self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
        # A second batch waits behind each running one, so no core idles while results travel.
        self._room = {
            name: 2 * count if cores == 1 else max(1, count // cores)
            for name, count in threads.items()
            if name not in self._unfit
        }
        for future, sent in list(self._sent.items()):
            if sent.worker not in threads and future.cancel():
                del self._sent[future]
                self._handle(sent, WorkerDied(f"the worker {sent.worker} died"))
        if self._room:
            self._deserted_since = None
        elif threads:
            reasons = "".join(f"\n  {name}: {self._unfit[name]}" for name in threads)
            raise RunError(f"no worker in the cluster can play these games:{reasons}")
        elif self._deserted_since is None:
            self._deserted_since = time.monotonic()
            self._warn("the cluster has no workers; waiting for one to join")
        elif time.monotonic() - self._deserted_since > _WAIT_FOR_WORKERS_SECONDS:
            raise RunError("no worker joined the cluster for five minutes")


def _reply(future: Future[bytes | str]) -> Reply:
    try:
        result = future.result()
    except Exception as error:
        return WorkerDied(f"the cluster lost a batch ({type(error).__name__}: {error})")
    reply: Reply = Unfit(result) if isinstance(result, str) else pickle.loads(result)
    return reply
