"""Sends a bot what one seat of a logged game was sent, and compares its moves with the log's."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from referee.base.bot_settings import BotFlags
from referee.base.limits import Limits
from referee.base.text import pick
from referee.bots.source import Source
from referee.engine.dialects import check_params
from referee.engine.dialects.interface import Start
from referee.engine.dialects.native import Native
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Result
from referee.engine.loop import play_game
from referee.engine.pipes import Trace
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import NATIVE_DIALECT, Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import Worker
from referee.engine.replay import dealt, position_after
from referee.engine.seats import LogSeat, ProcessSeat, Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Game, IllegalMove
from referee.games.catalog import reference_to

_LONG_WAIT_SECONDS = 5


class Reply(NamedTuple):
    turn: int
    move: str
    logged: str | None
    forfeit: str | None  # what the log has in place of a move
    illegal: str | None  # why the rules refuse `move`
    note: str | None
    ms: float


class Failure(NamedTuple):
    turn: int  # 0 for the start
    kind: str
    detail: str


class Timeout(NamedTuple):
    """A timeout in the log, which the bot has now answered."""

    turn: int  # 0 for the start
    ms: float  # that it took this time
    allowed_ms: float


@dataclass
class Rerun:
    seat: int
    asked: list[int]  # the numbers of the turns that were due
    start_forfeit: Failure | None = None  # in the log, under its turn's number
    replies: list[Reply] = field(default_factory=list)
    fault: Failure | None = None
    fault_is_logged: bool = False
    timeout: Timeout | None = None
    stderr: bytes = b""

    @property
    def differences(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.move != reply.logged]

    @property
    def first_difference(self) -> int | None:
        """To fail just as in the log is no difference."""
        if change := next((reply for reply in self.replies if _is_change(reply)), None):
            return change.turn
        if self.fault and not self.fault_is_logged:
            return self.fault.turn or min(self.asked, default=1)
        return self.start_forfeit.turn if self.start_forfeit and not self.fault else None

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "turns": len(self.asked),
            "answered": len(self.replies),
            "same": not (self.differences or self.fault or self.start_forfeit),
            "first_difference": self.first_difference,
            "differences": [reply._asdict() for reply in self.differences],
            "last": self.replies[-1]._asdict() if self.replies else None,
            "fault": self.fault and self.fault._asdict(),
            "timeout": self.timeout and self.timeout._asdict(),
            "stderr": self.stderr.decode(errors="replace"),
        }


def _is_change(reply: Reply) -> bool:
    return reply.move != reply.logged and not (reply.illegal and reply.forfeit == "illegal")


class SeatRerun(NamedTuple):
    """What to rerun. The log has been judged."""

    log: Log
    seat: int
    command: Command
    limits: Limits  # with no clock, or one that only ends a bot that hangs
    last_turn: int | None = None
    to_first_difference: bool = False


def with_flags(
    log: Log, seat: int, flags: BotFlags, bot: Source | None = None
) -> tuple[Log, Limits]:
    """The log with the user's parameters over a seat's, and the limits for the bot that reruns it.

    The flags may call that bot by its own name, or by the seat's.
    """
    name, logged = bot.name if bot else log.names[seat], log.limits_of(seat)
    own = flags.for_one_bot([name, log.names[seat]], logged)
    params = {**log.params.get(seat, {}), **own.params}
    check_params(bot.recipe.dialect if bot else NATIVE_DIALECT, name, params)
    return replace(log, params={**log.params, seat: params}), own.limits_over(flags.shared(logged))


def seat_input(log: Log, game: Game, seat: int, last_turn: int | None = None) -> str:
    """What a seat of a judged log was sent. With no seed or no times, those are made up."""
    listener = _InputSeat(log, seat, last_turn)
    _play_again(log, game, seat, listener)
    return listener.text


def rerun_seat(
    job: SeatRerun, game: Game, waiting: Callable[[int], None], trace: Trace | None = None
) -> Rerun:
    """With no clock a bot may be silent for ever, so `waiting` hears of a turn that drags."""
    job = job._replace(limits=replace(job.limits, clock=False))
    turn, patient_until = 0, time.monotonic() + _LONG_WAIT_SECONDS
    with Worker(_serve_seat, job, reference_to(game), trace is not None) as worker:
        while True:
            left = patient_until - time.monotonic()
            if left != math.inf and (left <= 0 or not worker.has_news(within=left)):
                waiting(turn)
                patient_until = math.inf
            match worker.receive():
                case Rerun() as rerun:
                    return rerun
                case int() as turn:
                    patient_until = time.monotonic() + _LONG_WAIT_SECONDS
                case traffic if trace:
                    trace(*traffic)


def _serve_seat(channel: Channel, job: SeatRerun, game: str, traced: bool) -> None:
    take_cores(job.limits.cores)
    trace = (lambda *traffic: channel.send(traffic)) if traced else None
    channel.send(rerun_here(job, find_game(game), Supervisor(), channel.send, trace))


def rerun_here(
    job: SeatRerun,
    game: Game,
    supervisor: Supervisor,
    asking: Callable[[int], None] = lambda _: None,
    trace: Trace | None = None,
) -> Rerun:
    """Only in a worker. `asking` is told each turn's number before the bot is."""
    process = ProcessSeat(job.command, job.limits, supervisor, trace)
    seat = _RerunSeat(job, game, process, asking)
    _play_again(job.log, game, job.seat, seat)
    process.close()
    seat.rerun.stderr = process.take_stderr()
    return seat.rerun


def _play_again(log: Log, game: Game, number: int, seat: Seat) -> None:
    seats: list[Seat] = [LogSeat(log, each) for each in range(len(log.players))]
    seats[number] = seat
    position = dealt(log, game)
    # The referee's logs, which all have limits, list each option sent. Any other was added since.
    if log.limits:
        position.options = {
            name: position.options[name]
            for logged in log.options
            if (name := pick(logged, position.options))
        }
    with suppress(_RerunOver):
        play_game(position, seats, log.seed or "")


class _RerunOver(Exception):
    """Ends a rerun. A `BotFault` would only be taken for a forfeit in the log."""


class _InputSeat(LogSeat):
    """Plays as logged, and keeps what a bot on our wire was sent."""

    def __init__(self, log: Log, number: int, last_turn: int | None) -> None:
        super().__init__(log, number)
        self.text = ""
        self._last_turn = last_turn or math.inf
        self._dialect = Native()

    def begin(self, start: Start) -> None:
        self.text += "".join(self._dialect.start(start, start.clocks[start.seat]))
        super().begin(start)

    def choose(self) -> TimedAnswer:
        if self.coming_number <= self._last_turn:
            self.text += self._dialect.turn(self.clock)
        if self.coming_number >= self._last_turn:
            raise _RerunOver
        return super().choose()

    def end(self, result: Result) -> None:
        self.text += self._dialect.end(result)


class _RerunSeat(LogSeat):
    """Plays as logged, and first asks a bot, which is shown the logged clock."""

    def __init__(
        self, job: SeatRerun, game: Game, process: ProcessSeat, asking: Callable[[int], None]
    ) -> None:
        super().__init__(job.log, job.seat)
        self._job, self._game = job, game
        self._process = process
        self._asking = asking
        self.rerun = Rerun(job.seat, [])
        for number, turn in enumerate(job.log.turns, 1):
            if turn.seat == job.seat and turn.at:
                self.rerun.start_forfeit = Failure(number, turn.forfeit or "", turn.detail or "")
            elif turn.seat == job.seat and number <= (job.last_turn or number):
                self.rerun.asked.append(number)

    def begin(self, start: Start) -> None:
        logged = self.rerun.start_forfeit.kind if self.rerun.start_forfeit else None
        began = time.monotonic()
        with self._failing_at(0, logged):
            self._process.launch()
            bot = self._process.bot
            bot.begin(bot.dialect.start(start, start.clocks[start.seat]))
        if logged == "timeout":
            ms = round((time.monotonic() - began) * 1000, 3)
            self.rerun.timeout = Timeout(0, ms, self.limits.start_ms)
        super().begin(start)

    def choose(self) -> TimedAnswer:
        bot, turn, number = self._process.bot, self.coming, self.coming_number
        if number > (self._job.last_turn or number):
            raise _RerunOver
        self._asking(number)
        with self._failing_at(number, turn.forfeit):
            answer, us = bot.ask(bot.dialect.turn(self.clock))
        logged = turn.move and self._judged(turn.move)[0]
        move, illegal = self._judged(answer.move)
        reply = Reply(number, move, logged, turn.forfeit, illegal, answer.note, us / 1000)
        self.rerun.replies.append(reply)
        if turn.forfeit == "timeout":
            allowed_us = self.clock.move_us + self.clock.bank_us
            self.rerun.timeout = Timeout(number, reply.ms, allowed_us / 1000)
        if number == self._job.last_turn or (self._job.to_first_difference and _is_change(reply)):
            raise _RerunOver
        return super().choose()

    @contextmanager
    def _failing_at(self, number: int, logged_forfeit: str | None) -> Iterator[None]:
        try:
            yield
        except BotFault as fault:
            self.rerun.fault = Failure(number, fault.kind, fault.detail)
            self.rerun.fault_is_logged = fault.kind == logged_forfeit
            raise _RerunOver from None

    def end(self, result: Result) -> None:
        self._process.end(result)

    def _judged(self, move: str) -> tuple[str, str | None]:
        """A move as `legal` spells it, or as it came with the reason against it."""
        if move in self.start.state.legal():
            return move, None
        copy = position_after(self._job.log, self._game, len(self.start.turns))
        try:
            return copy.try_move(self.start.seat, move), None
        except IllegalMove as error:
            return move, str(error) or "the rules refuse it"
