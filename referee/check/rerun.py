"""Sends a bot what one seat of a logged game was sent, and compares its moves with the log's."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from referee.base.limits import Limits
from referee.engine.replay import check_seat, walk
from referee.errors import BotFault
from referee.games import Game, IllegalMove
from referee.logs.model import Log
from referee.processes.channel import Channel
from referee.processes.child import Command
from referee.processes.cores import take_cores
from referee.processes.crew import Crew
from referee.processes.worker import Worker
from referee.wire.bot import Bot
from referee.wire.clock import Clock

_LONG_WAIT_SECONDS = 5


class SeatInput(NamedTuple):
    start: str
    turns: dict[int, str]  # by their numbers in the log, from 1
    end: str  # empty for a seat that forfeited

    @property
    def text(self) -> str:
        return self.start + "".join(self.turns.values()) + self.end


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


def seat_input(log: Log, game: Game, seat: int, file: str = "the log") -> SeatInput:
    """What a seat was sent. For a log with no seed or no times, those are made up."""
    check_seat(log, seat)
    clock, turns = Clock(log.limits or Limits()), {}
    for number, _, _, table in walk(log, game, file):
        coming = log.turns[number] if number < len(log.turns) else None
        if coming and coming.seat == seat == table.state.seat and not coming.at:
            turns[number + 1] = table.turn_text(seat, clock.go)
            clock.spend(coming.us or 0)
    end = "" if seat in table.state.forfeited else table.end_text(seat, log.result)
    return SeatInput(table.start_text(seat, log.seed or ""), turns, end)


def rerun_seat(
    log: Log,
    game: Game,
    sent: SeatInput,
    command: Command,
    limits: Limits,
    waiting: Callable[[int], None],
) -> Rerun:
    """With no clock a bot may be silent for ever, so `waiting` hears of a turn that drags."""
    rerun = Rerun(len(sent.turns))
    with Worker(_feed, command, replace(limits, clock=False), sent) as worker:
        for number in (0, *sent.turns):
            if not worker.has_news(within=_LONG_WAIT_SECONDS):
                waiting(number)
            if isinstance(message := worker.receive(), BotFault):
                rerun.fault = Failure(number, message.kind, message.detail)
                break
            if number:
                (_, move, note), us = message
                turn = log.turns[number - 1]
                logged = turn.move and _judged(log, game, number, turn.move, sent)[0]
                move, illegal = _judged(log, game, number, move, sent)
                rerun.replies.append(
                    Reply(number, move, logged, turn.forfeit, illegal, note, us / 1000)
                )
        rerun.stderr = worker.receive()
    return rerun


def _judged(
    log: Log, game: Game, number: int, move: str, sent: SeatInput
) -> tuple[str, str | None]:
    """A move at turn `number` as `legal` spells it, or as it came with the reason against it."""
    if move in sent.turns[number].rpartition("\nlegal ")[2].partition("\n")[0].split():
        return move, None
    before = next(islice(walk(log, game), number - 1, None))
    try:
        return before.table.play(move), None
    except IllegalMove as error:
        return move, str(error) or "the rules refuse it"


def _feed(channel: Channel, command: Command, limits: Limits, sent: SeatInput) -> None:
    """Send a message for the start, one for each turn up to any fault, and then stderr."""
    take_cores(limits.cores)
    bot = None
    try:
        bot = Bot(command, limits, Crew())
        bot.begin(sent.start)
        channel.send(None)
        for text in sent.turns.values():
            channel.send(bot.ask(text))
        bot.finish(sent.end)
    except BotFault as fault:
        channel.send(fault)
    if bot:
        bot.close()
    channel.send(bot.take_stderr() if bot else b"")
