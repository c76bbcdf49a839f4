"""Plays one game under a runner: a program that starts the bots itself, and prints the result."""

import os
import select
import socket
from functools import partial
from operator import itemgetter
from pathlib import Path
from time import perf_counter_ns

from referee.base.countdown import Countdown
from referee.base.files import files_under, remove_tree
from referee.base.units import MB, show_time
from referee.engine.logs.model import Ending, Exchange, Turn
from referee.engine.loop import LONGEST_GAME
from referee.engine.outside.relay import Handlers, Relay
from referee.engine.outside.stand_in import StandIn, StandIns
from referee.engine.outside.table import (
    MOST_SENT,
    Played,
    ProgramFailed,
    RunningProgram,
    SeenEnough,
    Table,
    forfeit_turn,
    result_of,
)
from referee.engine.seats import check_machine
from referee.errors import BotFault
from referee.games.outside.results import NoResult, Verdict

DEFAULT_GAME_MS = 600_000
# The names of `{replay}` and `{dir}`, which are also how their copies beside a log end.
REPLAY, FOLDER = "replay", "files"
_MOST_OUTPUT = 64 * MB  # on stdout and stderr together
_MOST_IN_FILES = 256 * MB
_LOOK_NS = 5_000_000
# Some runners wait for ever for a bot that has died, or until a long time limit has passed.
_PATIENCE_AFTER_A_DEATH_NS = 3_000_000_000


def play_by_runner(table: Table) -> Played:
    """Play a game to its end. Raises `GameFault` if the runner fails, unless a bot already has."""
    folder = table.scratch / "game"
    (folder / "out" / FOLDER).mkdir(parents=True)
    try:
        return _RunnerGame(table, folder).play()
    finally:
        remove_tree(folder)


class _RunnerGame:
    """One game in progress."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table, self._out = table, folder / "out"
        self._stdout = bytearray()
        self._printed = 0
        self._stand_ins = StandIns(folder, len(table.bots), table.program.suffix)
        self._newcomers: list[socket.socket] = []  # that have not yet said whose they are
        self._relays = [Relay(table, seat) for seat in range(len(table.bots))]
        values = {**table.values, "replay": str(self._out / REPLAY), "dir": str(self._out / FOLDER)}
        words = table.program.command(values, self._stand_ins.paths)
        self._runner = RunningProgram(table, words, self, self._count)
        self._runner.pipes.end_input()
        pipes = self._runner.process.stdout, self._runner.process.stderr
        self._own_pipes = [os.fstat(pipe) for pipe in pipes]

    def feed(self, data: bytes) -> None:
        """Take in more of the runner's stdout."""
        self._stdout += data

    def _count(self, direction: str, data: bytes) -> None:
        self._printed += len(data)

    def play(self) -> Played:
        """Play the game, and end every process of it."""
        verdict, files = None, None
        try:
            self._relay_until_exit()
            files = self._read_files()
            verdict = self._read_verdict()
            forfeits = self._forfeits_beside(verdict)
        except (ProgramFailed, NoResult) as failure:
            if not (forfeits := self._culprits_of(failure)):
                problem, advice = self._explain(failure)
                raise self._runner.fault(problem, bytes(self._stdout), advice) from None
        finally:
            self._close()
        for seat in forfeits:
            check_machine(self._table.bots[seat].command)
        return self._played(verdict, forfeits, files)

    def _close(self) -> None:
        self._runner.close()
        for relay in self._relays:
            relay.close()
        for link in (*self._newcomers, self._stand_ins.listener):
            link.close()

    # Passing the traffic

    def _relay_until_exit(self) -> None:
        process, game_ms = self._runner.process, self._table.program.game_ms or DEFAULT_GAME_MS
        countdown, next_look = Countdown(game_ms / 1000), 0
        while True:
            readers, writers = self._handlers()
            readable, writable, _ = select.select(readers, writers, (), _LOOK_NS / 1e9)
            for handle in (*map(readers.get, readable), *map(writers.get, writable)):
                handle()  # type: ignore[misc]
            if perf_counter_ns() < next_look and process.is_open(process.stdout):
                continue
            if process.has_exited(within=0 if readable or writable else 0.001):
                self._read_last_output()
                return
            self._look()
            if countdown.expired():
                raise ProgramFailed(f"did not end within its `game_time` of {show_time(game_ms)}")
            next_look = perf_counter_ns() + _LOOK_NS

    def _handlers(self) -> tuple[Handlers, Handlers]:
        process = self._runner.process
        readers: Handlers = {self._stand_ins.listener.fileno(): self._accept}
        writers: Handlers = {}
        for pipe in filter(process.is_open, (process.stdout, process.stderr)):
            readers[pipe] = partial(self._runner.pipes.receive, pipe)
        for link in self._newcomers:
            readers[link.fileno()] = partial(self._greet, link)
        for relay in self._relays:
            relay.add_handlers(readers, writers)
        return readers, writers

    def _accept(self) -> None:
        self._newcomers.append(self._stand_ins.accept())

    def _greet(self, link: socket.socket) -> None:
        self._newcomers.remove(link)
        if (stand_in := self._stand_ins.greet(link)) is None:
            return
        relay = self._relays[stand_in.seat]
        if relay.stand_in or stand_in.arguments:
            stand_in.close()
            did = "twice" if relay.stand_in else "with arguments, which referee cannot pass on"
            raise ProgramFailed(f"started the bot in seat {relay.seat} {did}")
        relay.connect(stand_in, is_heard=not self._shares_output(stand_in))

    def _shares_output(self, stand_in: StandIn) -> bool:
        """Whether a bot's lines would go straight to where the runner's result is read from."""
        return any(os.path.samestat(os.fstat(stand_in.stdout), own) for own in self._own_pipes)

    def _look(self) -> None:
        """Check on the bots, and raise `ProgramFailed` if the runner floods or is stuck."""
        relays, table = self._relays, self._table
        table.supervisor.measure_all_if_due()
        for relay in relays:
            relay.look()
        self._check_output()
        answers = sum(len(relay.replies) for relay in relays)
        if answers > LONGEST_GAME or sum(relay.size for relay in relays) > MOST_SENT:
            raise ProgramFailed(
                f"did not end within {LONGEST_GAME:,} turns and {MOST_SENT // MB} MB"
            )
        if table.has_seen_enough and table.has_seen_enough(answers > 0):
            raise SeenEnough
        if self._waits_for_the_dead():
            raise ProgramFailed("went on waiting for a bot that had died")

    def _check_output(self) -> None:
        if self._printed > _MOST_OUTPUT:
            raise ProgramFailed(f"printed more than {_MOST_OUTPUT // MB} MB")

    def _waits_for_the_dead(self) -> bool:
        """Whether deaths have decided the game, and nothing has happened for a while since."""
        relays = self._relays
        if len(relays) - len(self._dead()) > 1 or any(relay.is_thinking for relay in relays):
            return False
        if all(relay.looks_finished for relay in relays):
            return False
        quiet_ns = perf_counter_ns() - max(relay.active_ns for relay in relays)
        return quiet_ns > _PATIENCE_AFTER_A_DEATH_NS

    def _read_last_output(self) -> None:
        printed = -1
        while printed < self._printed:
            printed = self._printed
            self._runner.pipes.receive()
            self._check_output()
        for relay in self._relays:
            relay.read_last_input()

    # The result

    def _read_verdict(self) -> Verdict:
        form = self._table.program.result
        assert form is not None
        answers = (b"".join(reply.answer for reply in relay.replies) for relay in self._relays)
        said = [text.decode(errors="replace") for text in answers]
        return form.read(self._stdout.decode(errors="replace"), said)

    def _read_files(self) -> dict[str, bytes]:
        files = list(files_under(self._out))
        if sum(file.stat().st_size for file in files) > _MOST_IN_FILES:
            raise ProgramFailed(f"wrote more than {_MOST_IN_FILES // MB} MB of files")
        return {os.path.relpath(file, self._out): Path(file).read_bytes() for file in files}

    def _dead(self) -> dict[int, BotFault]:
        """Return the fault of each bot that died after the runner had started its stand-in."""
        return {each.seat: each.death for each in self._relays if each.death and each.stand_in}

    def _forfeits_beside(self, verdict: Verdict) -> dict[int, BotFault]:
        """Return the forfeits in a game that the runner has ranked.

        A bot that has played may crash on the news that it has won, so its crash is a forfeit only
        if the runner reports a fault or ranks it last.
        """
        relays, merits = self._relays, verdict.merits
        forfeits = {}
        for seat, death in self._dead().items():
            relay = relays[seat]
            is_last = merits[seat] == min(merits) and merits.count(merits[seat]) == 1
            has_played = relay.replies or (relay.status == 0 and not relay.size)
            if death.kind != "crash" or not has_played or (is_last and relay.status):
                forfeits[seat] = death
        for seat, is_at_fault in enumerate(verdict.faults):
            if is_at_fault:
                forfeits[seat] = relays[seat].reported_fault()
        return forfeits

    def _culprits_of(self, failure: Exception) -> dict[int, BotFault]:
        """Return the bots that lose for the runner's failure. If none do, the game is to blame."""
        if isinstance(failure, NoResult) and failure.forgers:
            forgery = BotFault("protocol", "wrote a result, which only the runner may do")
            return dict.fromkeys(failure.forgers, forgery)
        dead, relays = self._dead(), self._relays
        was_over = dead and all(relay.looks_finished for relay in relays)
        return {} if was_over and not any(each.answers_after_all() for each in relays) else dead

    def _explain(self, failure: Exception) -> tuple[str, str]:
        """Say what the runner did, and which bots it may have been waiting for."""
        process = self._runner.process
        if isinstance(failure, NoResult):
            return f"{process.ending()} and {failure}" if process.status else str(failure), ""
        seats = " and ".join(str(relay.seat) for relay in self._relays if relay.is_thinking)
        advice = f"Seat {seats} had not answered; a runner must keep the clock for each move."
        return str(failure), advice if seats and "game_time" in str(failure) else ""

    def _played(
        self, verdict: Verdict | None, forfeits: dict[int, BotFault], files: dict[str, bytes] | None
    ) -> Played:
        timed = (pair for relay in self._relays for pair in relay.turns())
        turns = [turn for _, turn in sorted(timed, key=itemgetter(0))]
        endings = []
        for relay in self._relays:
            unanswered = relay.unanswered.decode(errors="replace")
            if fault := forfeits.get(relay.seat):
                turns.append(forfeit_turn(relay.seat, fault, unanswered))
            elif relay.death and relay.status:
                _note_crash(turns, relay.seat, relay.death)
            endings.append(Ending("" if fault else unanswered, relay.status))
        zeros = [0] * len(self._relays)
        merits, scores = (verdict.merits, verdict.scores or zeros) if verdict else (zeros, zeros)
        result = result_of(merits, scores, forfeits, is_cut_short=verdict is None)
        stderr = {relay.seat: relay.record.stderr for relay in self._relays if relay.record.stderr}
        return Played(turns, result, endings, stderr, files=files)


def _note_crash(turns: list[Turn], seat: int, crash: BotFault) -> None:
    """Record, on a seat's last turn, a crash that the runner has not held against it."""
    for place, turn in reversed(list(enumerate(turns))):
        if turn.seat == seat:
            turns[place] = turn._replace(exchange=Exchange(turn.sent, f"then it {crash.detail}"))
            return
