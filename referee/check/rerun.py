"""Sends a bot what one seat of a logged game was sent, and compares its moves with the log's."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from referee.base.bot_settings import BotFlags
from referee.base.limits import Limits
from referee.base.text import pick
from referee.bots.source import Source
from referee.catalog import find_game, reference_to
from referee.dialects import check_params
from referee.dialects.interface import Start
from referee.dialects.native import Native
from referee.engine.loop import play_game
from referee.engine.replay import dealt, position_after
from referee.engine.seats import Choice, LogSeat, ProcessSeat, Seat
from referee.errors import BotFault
from referee.games import Game, IllegalMove
from referee.logs.model import Log, Result
from referee.processes.channel import Channel
from referee.processes.child import NATIVE_DIALECT, Command
from referee.processes.cores import take_cores
from referee.processes.supervisor import Supervisor
from referee.processes.worker import Worker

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


@dataclass
class Rerun:
    turns: int
    replies: list[Reply] = field(default_factory=list)
    fault: Failure | None = None
    stderr: bytes = b""

    @property
    def differences(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.move != reply.logged]

    def to_json(self) -> dict[str, Any]:
        return {
            "turns": self.turns,
            "answered": len(self.replies),
            "same": not self.differences and not self.fault,
            "differences": [reply._asdict() for reply in self.differences],
            "fault": self.fault and self.fault._asdict(),
            "stderr": self.stderr.decode(errors="replace"),
        }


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


def seat_input(log: Log, game: Game, seat: int) -> str:
    """What a seat of a judged log was sent. With no seed or no times, those are made up."""
    listener = _InputSeat(log, seat)
    _play_again(log, game, seat, listener)
    return listener.text


def rerun_seat(
    log: Log,
    game: Game,
    seat: int,
    command: Command,
    limits: Limits,
    waiting: Callable[[int], None],
) -> Rerun:
    """With no clock a bot may be silent for ever, so `waiting` hears of a turn that drags."""
    numbers = [n for n, turn in enumerate(log.turns, 1) if turn.seat == seat and not turn.at]
    rerun = Rerun(len(numbers))
    limits = replace(limits, clock=False)
    with Worker(_rerun_here, log, reference_to(game), seat, command, limits) as worker:
        for number in (0, *numbers):
            if not worker.has_news(within=_LONG_WAIT_SECONDS):
                waiting(number)
            if isinstance(message := worker.receive(), BotFault):
                rerun.fault = Failure(number, message.kind, message.detail)
                break
            if number:
                rerun.replies.append(message)
        rerun.stderr = worker.receive()
    return rerun


def _rerun_here(
    channel: Channel, log: Log, game: str, seat: int, command: Command, limits: Limits
) -> None:
    """Send a message for the start, one for each turn up to any fault, and then stderr."""
    take_cores(limits.cores)
    rules, process = find_game(game), ProcessSeat(command, limits, Supervisor())
    try:
        _play_again(log, rules, seat, _RerunSeat(log, seat, rules, process, channel.send))
    except _BotFailed as failed:
        channel.send(failed.__cause__)
    process.close()
    channel.send(process.take_stderr())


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
    play_game(position, seats, log.seed or "")


class _BotFailed(Exception):
    """Ends a rerun. A `BotFault` would only be taken for a forfeit in the log."""


class _InputSeat(LogSeat):
    """Plays as logged, and keeps what a bot on our wire was sent."""

    def __init__(self, log: Log, number: int) -> None:
        super().__init__(log, number)
        self.text = ""
        self._dialect = Native()

    def begin(self, start: Start) -> None:
        self.text += "".join(self._dialect.start(start, start.clocks[start.seat]))
        super().begin(start)

    def choose(self) -> Choice:
        self.text += self._dialect.turn(self.clock)
        return super().choose()

    def end(self, result: Result) -> None:
        self.text += self._dialect.end(result)


class _RerunSeat(LogSeat):
    """Plays as logged, and first asks a bot, which is shown the logged clock."""

    def __init__(
        self,
        log: Log,
        number: int,
        game: Game,
        process: ProcessSeat,
        report: Callable[[Reply | None], None],
    ) -> None:
        super().__init__(log, number)
        self._log, self._game = log, game
        self._process = process
        self._report = report

    def begin(self, start: Start) -> None:
        try:
            self._process.launch()
            bot = self._process.bot
            bot.begin(bot.dialect.start(start, start.clocks[start.seat]))
        except BotFault as fault:
            raise _BotFailed from fault
        self._report(None)
        super().begin(start)

    def choose(self) -> Choice:
        bot, turn = self._process.bot, self.coming
        try:
            answer, us = bot.ask(bot.dialect.turn(self.clock))
        except BotFault as fault:
            raise _BotFailed from fault
        number = self.coming_number
        logged = turn.move and self._judged(turn.move)[0]
        move, illegal = self._judged(answer.move)
        self._report(Reply(number, move, logged, turn.forfeit, illegal, answer.note, us / 1000))
        return super().choose()

    def end(self, result: Result) -> None:
        self._process.end(result)

    def _judged(self, move: str) -> tuple[str, str | None]:
        """A move as `legal` spells it, or as it came with the reason against it."""
        if move in self.start.state.legal():
            return move, None
        copy = position_after(self._log, self._game, len(self.start.turns))
        try:
            return copy.try_move(self.start.seat, move), None
        except IllegalMove as error:
            return move, str(error) or "the rules refuse it"
