"""The half of a cluster run that runs on Dask's workers. `cluster` is the half that sends it work.

`play_batch` and `finish_run` are called through Dask, possibly on several threads at once. Games
are played in a `Worker` process, which is kept for the run's next batch.
"""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from referee.bots.build import build, open_sandbox
from referee.bots.copies.workspace import Workspaces
from referee.engine.game_process import installed_game
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.watchdog import RULE_TIME
from referee.engine.processes.worker import Worker
from referee.errors import GameFault, InputError, RefereeError, explain
from referee.games import Game
from referee.games.catalog import openspiel_version
from referee.runs.workers.batches import Batch, BatchRunner, Finished
from referee.runs.workers.games import Setup
from referee.runs.workers.shipping import Contents, SourceInfo, is_cached, load_source, unpack

# The command that started a run may die without notice. So a run's bots are ended once no request
# has been open for this long.
_IDLE_SECONDS = 3.0


class BatchRequest(NamedTuple):
    """Asks a machine to play a batch, and tells it all that it needs to know for that."""

    run_id: str  # random, since several runs may share a cluster
    setup: Setup  # with only this batch's hashes, and no commands
    batch: Batch
    bots: list[SourceInfo]
    game_file: SourceInfo | None  # None for an installed game
    rules: int  # the version of the game's rules
    openspiel: str | None  # the version of OpenSpiel, for one of its games
    rule_ms: int  # the sender's time limit on one call into the game
    sandbox: bool
    contents: Mapping[str, Contents] = {}  # by digest; sent only in answer to `MissingFiles`


class MissingFiles(NamedTuple):
    """The reply of a machine that needs the files of these sources before it can play."""

    digests: list[str]


class Unfit(NamedTuple):
    """The reply of a machine that cannot play the run's games at all."""

    reason: str


Reply = Finished | MissingFiles | Unfit | RefereeError


class _Run:
    """What this machine keeps between the requests of one run."""

    def __init__(self, run_id: str) -> None:
        self.workspaces = Workspaces(on_kept=lambda *kept: _kept_files[run_id].append(kept))
        self.building = threading.Lock()
        self.commands: dict[str, Command] = {}
        self.sandbox: Sandbox | None = None
        self.game: Game | None = None  # held, so that it is not loaded again for each batch
        self.checked: set[str] = set()  # the digests whose cached files have been verified
        self.unpacking = threading.Lock()
        self.idle: list[Worker] = []
        self.open_requests = 0
        self.expiry: threading.Timer | None = None


_runs: dict[str, _Run] = {}
# For each run, the name of each bot that wrote files, and the folder in which they are kept.
_kept_files: dict[str, list[tuple[str, Path]]] = defaultdict(list)
_lock = threading.Lock()


def play_batch(request: BatchRequest, cancelled: Callable[[], bool]) -> Reply:
    """Play a request's batch, and return its results or why it was not played.

    An error is returned, and not raised. The batch is abandoned once `cancelled` gives True.
    """
    with _lock:
        run = _runs.setdefault(request.run_id, _Run(request.run_id))
        run.open_requests += 1
        if run.expiry:
            run.expiry.cancel()
    try:
        return _play_batch(request, run, cancelled)
    except Exception as error:
        return explain(error)
    finally:
        with _lock:
            run.open_requests -= 1
            if run.open_requests == 0:
                run.expiry = threading.Timer(_IDLE_SECONDS, _end_run, [request.run_id])
                run.expiry.daemon = True
                run.expiry.start()


def _end_run(run_id: str) -> None:
    """End a run's bots and processes, unless one of its requests is still open."""
    with _lock:
        run = _runs.get(run_id)
        if run is None or run.open_requests:
            return
        del _runs[run_id]
    for worker in run.idle:
        worker.close()
    run.workspaces.close()


def finish_run(run_id: str) -> list[tuple[str, Path]]:
    """End a run, and return each bot that wrote files, with their folder on this machine."""
    _end_run(run_id)
    return [(name, folder.absolute()) for name, folder in _kept_files.pop(run_id, ())]


def _play_batch(request: BatchRequest, run: _Run, cancelled: Callable[[], bool]) -> Reply:
    """Unpack the files, build the bots, and play the batch in an idle `Worker` or a new one."""
    sources = [*request.bots, *filter(None, [request.game_file])]
    with run.unpacking:
        for info in sources:
            if info.digest in request.contents:
                unpack(info, request.contents[info.digest])
            if not info.folder.is_dir():
                run.checked.discard(info.digest)
            elif info.digest not in run.checked and is_cached(info):
                run.checked.add(info.digest)
        missing = [info.digest for info in sources if info.digest not in run.checked]
    if missing:
        return MissingFiles(missing)
    try:
        setup = _prepare_setup(request, run)
    except GameFault:
        raise
    except RefereeError as error:
        return Unfit(str(error))
    with _lock:
        worker = run.idle.pop() if run.idle else None
    worker = worker or Worker(_serve, setup, request.rule_ms)
    try:
        worker.send((request.batch, setup.hashes, setup.commands))
        while not worker.has_news(within=0.25):
            if cancelled():
                raise RefereeError("the batch was cancelled")
        finished: Finished = worker.receive()
    except BaseException:
        worker.close(at_once=True)
        raise
    run.idle.append(worker)
    return finished


def _serve(channel: Channel, setup: Setup, rule_ms: int) -> None:
    """Play batches in a `Worker` process until its channel closes.

    Each batch comes with the hashes and commands of its bots, since `setup` has only the first
    batch's.
    """
    os.environ[RULE_TIME] = f"{rule_ms}ms"
    runner = BatchRunner(setup)
    for batch, hashes, commands in channel:
        setup.hashes.update(hashes)
        setup.commands.update(commands)
        channel.send(runner.finish(batch))
    runner.launcher.close()


def _prepare_setup(request: BatchRequest, run: _Run) -> Setup:
    """Check that this machine has the same game, build the bots, and return a setup for here."""
    setup = request.setup
    if request.game_file:
        setup = setup._replace(game=str(request.game_file.folder / request.game_file.recipe.main))
        # Its files were checked on arrival, and those that it names by a full path may not be here.
        setup = setup._replace(game_hash=None)
    else:
        game = run.game = installed_game(str(setup.game), request.rule_ms)
        rules, openspiel = game.rules, openspiel_version(game)
        if openspiel != request.openspiel:
            raise InputError(f"it has OpenSpiel {openspiel}, not {request.openspiel}")
        if rules != request.rules:
            raise InputError(
                f"it has version {rules} of the {setup.game} rules, not {request.rules}"
            )
    if request.sandbox and run.sandbox is None:
        run.sandbox = open_sandbox()
    where = run.sandbox or run.workspaces
    with run.building:
        for info in (info for info in request.bots if info.name not in run.commands):
            memory_mb = setup.limits_of(info.name).memory_mb
            run.commands[info.name] = build(load_source(info, info.folder), memory_mb, where)
    return setup._replace(commands={info.name: run.commands[info.name] for info in request.bots})
