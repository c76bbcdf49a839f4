"""What a cluster's worker does with a batch: build the bots, and play in a process of its own."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from referee.bots.build import build, open_sandbox
from referee.bots.workspace import Workspaces
from referee.engine.game_process import installed_game
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.watchdog import RULE_TIME
from referee.engine.processes.worker import Worker
from referee.errors import GameFault, InputError, RefereeError, explain
from referee.games import Game
from referee.games.catalog import openspiel_version
from referee.runs.workers.games import Setup
from referee.runs.workers.jobs import Batch, BatchRunner, Finished
from referee.runs.workers.shipping import Contents, Label, arrived, is_here, unpack

# An organiser can vanish without a word, so its bots are ended once it stops sending work.
_IDLE_SECONDS = 3.0


class Order(NamedTuple):
    run: str  # tells one run's orders from another's
    setup: Setup  # with only this batch's hashes, and no commands
    batch: Batch
    bots: list[Label]
    game_file: Label | None
    rules: int
    openspiel: str | None
    rule_ms: int  # the organiser's limit on one call into the game
    sandbox: bool
    contents: Mapping[str, Contents] = {}  # by digest, once asked for


class Missing(NamedTuple):
    digests: list[str]


class Unfit(NamedTuple):
    """This machine cannot play the run's games."""

    reason: str


Reply = Finished | Missing | Unfit | RefereeError


class _Run:
    """What this machine keeps between one run's orders."""

    def __init__(self, run_id: str) -> None:
        self.workspaces = Workspaces(on_kept=lambda *kept: _written[run_id].append(kept))
        self.building = threading.Lock()
        self.commands: dict[str, Command] = {}
        self.sandbox: Sandbox | None = None
        self.game: Game | None = None  # held, so that it is not loaded again for each order
        self.checked: set[str] = set()  # digests whose files were found sound
        self.unpacking = threading.Lock()
        self.idle: list[Worker] = []
        self.orders_open = 0
        self.expiry: threading.Timer | None = None


_runs: dict[str, _Run] = {}
_written: dict[str, list[tuple[str, Path]]] = defaultdict(list)  # by run: a bot, and its files
_lock = threading.Lock()


def carry_out(order: Order, cancelled: Callable[[], bool]) -> Reply:
    with _lock:
        run = _runs.setdefault(order.run, _Run(order.run))
        run.orders_open += 1
        if run.expiry:
            run.expiry.cancel()
    try:
        return _carry_out(order, run, cancelled)
    except Exception as error:
        return explain(error)
    finally:
        with _lock:
            run.orders_open -= 1
            if run.orders_open == 0:
                run.expiry = threading.Timer(_IDLE_SECONDS, end_run, [order.run])
                run.expiry.daemon = True
                run.expiry.start()


def end_run(run_id: str) -> None:
    """End a run's bots, unless one of its orders is still being played."""
    with _lock:
        run = _runs.get(run_id)
        if run is None or run.orders_open:
            return
        del _runs[run_id]
    for worker in run.idle:
        worker.close()
    run.workspaces.close()


def say_goodbye(run_id: str) -> list[tuple[str, Path]]:
    """End a run, and tell where on this machine its bots' writes are kept."""
    end_run(run_id)
    return [(name, folder.absolute()) for name, folder in _written.pop(run_id, ())]


def _carry_out(order: Order, run: _Run, cancelled: Callable[[], bool]) -> Reply:
    labels = [*order.bots, *filter(None, [order.game_file])]
    with run.unpacking:
        for label in labels:
            if label.digest in order.contents:
                unpack(label, order.contents[label.digest])
            if not label.folder.is_dir():
                run.checked.discard(label.digest)
            elif label.digest not in run.checked and is_here(label):
                run.checked.add(label.digest)
        missing = [label.digest for label in labels if label.digest not in run.checked]
    if missing:
        return Missing(missing)
    try:
        setup = _prepared(order, run)
    except GameFault:
        raise
    except RefereeError as error:
        return Unfit(str(error))
    with _lock:
        worker = run.idle.pop() if run.idle else None
    worker = worker or Worker(_serve, setup, order.rule_ms)
    try:
        worker.send((order.batch, setup.hashes, setup.commands))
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
    """Each batch comes with its bots' hashes and commands, since `setup` has only the first's."""
    os.environ[RULE_TIME] = f"{rule_ms}ms"
    runner = BatchRunner(setup)
    for batch, hashes, commands in channel:
        setup.hashes.update(hashes)
        setup.commands.update(commands)
        channel.send(runner.finish(batch))
    runner.launcher.close()


def _prepared(order: Order, run: _Run) -> Setup:
    setup = order.setup
    if order.game_file:
        setup = setup._replace(game=str(order.game_file.folder / order.game_file.recipe.main))
    else:
        game = run.game = installed_game(setup.game, order.rule_ms)
        rules, openspiel = game.rules, openspiel_version(game)
        if openspiel != order.openspiel:
            raise InputError(f"it has OpenSpiel {openspiel}, not {order.openspiel}")
        if rules != order.rules:
            raise InputError(f"it has version {rules} of the {setup.game} rules, not {order.rules}")
    if order.sandbox and run.sandbox is None:
        run.sandbox = open_sandbox()
    where = run.sandbox or run.workspaces
    with run.building:
        for label in (label for label in order.bots if label.name not in run.commands):
            memory_mb = setup.limits_of(label.name).memory_mb
            run.commands[label.name] = build(arrived(label, label.folder), memory_mb, where)
    return setup._replace(commands={label.name: run.commands[label.name] for label in order.bots})
