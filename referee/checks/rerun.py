"""Sends a bot what one seat of a logged game was sent, and compares its moves with the log's.

The game always follows the log, whatever the bot answers.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from referee.base.text import pick
from referee.bots.source import Source
from referee.checks.rerun_job import Failure, Reply, Rerun, RerunJob, Timeout, is_change
from referee.engine.bot_settings import BotFlags
from referee.engine.dialects import check_params
from referee.engine.dialects.interface import Start
from referee.engine.dialects.native import Native
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Result
from referee.engine.loop import play_game
from referee.engine.pipes import Trace
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import NATIVE_DIALECT
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import Worker
from referee.engine.replay import position_after, start_position
from referee.engine.seats import LogSeat, ProcessSeat, Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Game, IllegalMove
from referee.games.catalog import GameReference, reference_to
from referee.games.go.rules import PASS, PASS_AND_ASK

_LONG_WAIT_SECONDS = 5


def apply_bot_flags(
    log: Log, seat: int, flags: BotFlags, bot: Source | None = None
) -> tuple[Log, Limits]:
    """Apply the user's flags to a seat. Return a log with its new parameters, and its limits.

    The flags may call the bot by its own name, or by the seat's name in the log.
    """
    name, logged = bot.name if bot else log.names[seat], log.limits_of(seat)
    own = flags.for_one_bot([name, log.names[seat]], logged)
    params = {**log.params.get(seat, {}), **own.params}
    check_params(bot.recipe.dialect if bot else NATIVE_DIALECT, name, params)
    return replace(log, params={**log.params, seat: params}), own.limits_over(flags.shared(logged))


def seat_input(log: Log, game: Game, seat: int, last_turn: int | None = None) -> str:
    """Rebuild the text that a seat was sent, from a log that has passed `judge`.

    If the log has no seed or no times, they are made up.
    """
    if log.program:
        from referee.checks.outside.rerun import logged_input

        return logged_input(log, seat, last_turn)
    recorder = _InputSeat(log, seat, last_turn)
    _replay_with_seat(log, game, seat, recorder)
    return recorder.text


def rerun_seat(
    job: RerunJob, game: Game, waiting: Callable[[int], None], trace: Trace | None = None
) -> Rerun:
    """Rerun a seat in a new worker process, with no clock.

    A silent bot is waited for without limit. So `waiting` is called with the number of any turn
    that takes over five seconds, or with 0 for the start.
    """
    job = job._replace(limits=replace(job.limits, clock=False))
    turn, report_at = 0, time.monotonic() + _LONG_WAIT_SECONDS
    with Worker(_serve_seat, job, reference_to(game), trace is not None) as worker:
        while True:
            left = report_at - time.monotonic()
            if left != math.inf and (left <= 0 or not worker.has_news(within=left)):
                waiting(turn)
                report_at = math.inf
            match worker.receive():
                case Rerun() as rerun:
                    return rerun
                case int() as turn:
                    report_at = time.monotonic() + _LONG_WAIT_SECONDS
                case traffic if trace:
                    trace(*traffic)


def _serve_seat(channel: Channel, job: RerunJob, game: GameReference, traced: bool) -> None:
    """Rerun a seat in the worker, and send back each turn's number, any traffic, and the result."""
    take_cores(job.limits.cores)
    trace = (lambda *traffic: channel.send(traffic)) if traced else None
    channel.send(rerun_in_worker(job, find_game(game), Supervisor(), channel.send, trace))


def rerun_in_worker(
    job: RerunJob,
    game: Game,
    supervisor: Supervisor,
    asking: Callable[[int], None] = lambda _: None,
    trace: Trace | None = None,
) -> Rerun:
    """Rerun a seat in this process, which must be a worker.

    `asking` is called with each turn's number just before the bot is sent that turn.
    """
    if job.log.program:
        from referee.checks.outside.rerun import rerun_outside

        return rerun_outside(job, supervisor, asking, trace)
    process = ProcessSeat(job.command, job.limits, supervisor, trace)
    return rerun_process(job, game, process, asking)


def rerun_process(
    job: RerunJob,
    game: Game,
    process: ProcessSeat,
    asking: Callable[[int], None] = lambda _: None,
    keep: bool = False,
) -> Rerun:
    """Rerun a seat of a game in Python with this process, which is started unless it is running.

    With `keep`, the process is left running if it saw the game out and offered to play another.
    """
    seat = _RerunSeat(job, game, process, asking)
    _replay_with_seat(job.log, game, job.seat, seat)
    if not (keep and seat.has_ended and process.bot.reusable):
        process.close()
    seat.rerun.stderr = process.take_stderr()
    return seat.rerun


def _replay_with_seat(log: Log, game: Game, number: int, seat: Seat) -> None:
    """Play the logged game again, with `seat` in place of the seat of that `number`."""
    seats: list[Seat] = [LogSeat(log, each) for each in range(len(log.players))]
    seats[number] = seat
    position = start_position(log, game)
    # A log that has limits is referee's own, and lists every option that the bots were sent. Any
    # other option was added to the game later, and must not be sent now.
    if log.limits:
        position.options = {
            name: position.options[name]
            for logged in log.options
            if (name := pick(logged, position.options))
        }
    with suppress(_RerunOver):
        play_game(position, seats, log.seed or "")


class _RerunOver(Exception):
    """Ends a rerun early. A `BotFault` would not do, since the game would take it as a forfeit."""


class _InputSeat(LogSeat):
    """Plays as the log says, and collects the text that the native dialect would send a bot."""

    def __init__(self, log: Log, number: int, last_turn: int | None) -> None:
        super().__init__(log, number)
        self.text = ""
        self._first_turn, self._last_turn = log.from_turn, last_turn or math.inf
        self._dialect = Native()

    def begin(self, start: Start) -> None:
        self.text += "".join(self._dialect.start(start, start.clocks[start.seat]))
        super().begin(start)

    def choose(self) -> TimedAnswer:
        if self._first_turn <= self.next_turn_number <= self._last_turn:
            self.text += self._dialect.turn(self.clock)
        if self.next_turn_number >= self._last_turn:
            raise _RerunOver
        return super().choose()

    def end(self, result: Result) -> None:
        self.text += self._dialect.end(result)


class _RerunSeat(LogSeat):
    """Plays as the log says, but first asks a bot at each turn, showing it the logged clock."""

    def __init__(
        self, job: RerunJob, game: Game, process: ProcessSeat, asking: Callable[[int], None]
    ) -> None:
        super().__init__(job.log, job.seat)
        self._job, self._game = job, game
        self._process = process
        self._asking = asking
        self.has_ended = False
        self.rerun = Rerun(job.seat, [])
        for number, turn in enumerate(job.log.turns, 1):
            if turn.seat == job.seat and turn.at:
                self.rerun.start_forfeit = Failure(number, turn.forfeit or "", turn.detail or "")
            elif turn.seat == job.seat and job.log.from_turn <= number <= (job.last_turn or number):
                self.rerun.asked.append(number)

    def begin(self, start: Start) -> None:
        logged = self.rerun.start_forfeit.kind if self.rerun.start_forfeit else None
        began = time.monotonic()
        with self._recording_faults(0, logged):
            if not self._process.running:
                self._process.launch()
            bot = self._process.bot
            bot.begin(bot.dialect.start(start, start.clocks[start.seat]))
        if logged == "timeout":
            ms = round((time.monotonic() - began) * 1000, 3)
            self.rerun.timeout = Timeout(0, ms, self.limits.start_ms)
        super().begin(start)

    def choose(self) -> TimedAnswer:
        bot, turn, number = self._process.bot, self.coming, self.next_turn_number
        if number > (self._job.last_turn or number):
            raise _RerunOver
        if number < self._job.log.from_turn:
            return super().choose()
        self._asking(number)
        with self._recording_faults(number, turn.forfeit):
            answer, us = bot.ask(bot.dialect.turn(self.clock))
        move, illegal = self._check_move(answer.move)
        logged = move if turn.move == answer.move else turn.move and self._check_move(turn.move)[0]
        if (logged, move) == (PASS, PASS_AND_ASK):  # no engine was asked in an older log of Go
            move = PASS
        reply = Reply(number, move, logged, turn.forfeit, illegal, answer.note, us / 1000)
        self.rerun.replies.append(reply)
        if turn.forfeit == "timeout":
            allowed_us = self.clock.move_us + self.clock.bank_us
            self.rerun.timeout = Timeout(number, reply.ms, allowed_us / 1000)
        if number == self._job.last_turn or (self._job.to_first_difference and is_change(reply)):
            raise _RerunOver
        return super().choose()

    @contextmanager
    def _recording_faults(self, number: int, logged_forfeit: str | None) -> Iterator[None]:
        """Record any fault of the bot as happening at turn `number`, and end the rerun."""
        try:
            yield
        except BotFault as fault:
            self.rerun.fault = Failure(number, fault.kind, fault.detail)
            self.rerun.fault_is_logged = fault.kind == logged_forfeit
            raise _RerunOver from None

    def end(self, result: Result) -> None:
        self._process.end(result)
        self.has_ended = True

    def _check_move(self, move: str) -> tuple[str, str | None]:
        """Return the move as `legal` spells it and None, or as it came and why it is illegal."""
        if move in self.start.state.legal():
            return move, None
        copy = position_after(self._job.log, self._game, len(self.start.turns))
        try:
            return copy.try_move(self.start.seat, move), None
        except IllegalMove as error:
            return move, str(error) or "the rules refuse it"
