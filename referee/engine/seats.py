"""Whoever decides a seat's moves: a process, a person or a log."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import cast

from referee.base.disks import check_files_exist, check_room
from referee.engine.bot_settings import NO_PARAMS, Params
from referee.engine.conversation import EXIT_GRACE_SECONDS, Bot
from referee.engine.dialects import find_dialect
from referee.engine.dialects.interface import LONGEST_LINE, MOVE, Answer, Start
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Result, Turn
from referee.engine.pipes import Trace
from referee.engine.processes.child import Command
from referee.engine.processes.supervisor import Supervisor
from referee.errors import BotFault, ForfeitKind, RunError, broken_game

_SURELY_SHORT = LONGEST_LINE // 4  # characters, each of at most four bytes

# An answer, and the microseconds charged for it if it was timed.
TimedAnswer = tuple[Answer, int | None]
# Given a seat and the turns so far, a person's move.
AskPerson = Callable[[int, Sequence[Turn]], str]


class Seat(ABC):
    """Whoever decides one seat's moves, as the game loop sees them.

    To forfeit, `begin` or `choose` raises `BotFault`. Then `leave` is called, and not `end`.
    """

    # These are for its next game. A seat runs its own clock, which is one of `start.clocks`.
    limits = Limits()
    params: Params = NO_PARAMS

    def begin(self, start: Start) -> None:
        """Get ready for a new game."""
        self.start = start

    @abstractmethod
    def choose(self) -> TimedAnswer:
        """Pick a move, without changing the game's state."""

    def explain_illegal(self, move: str) -> BotFault | None:
        """Return the real fault behind a move that the rules refused, if there is another."""
        return None

    def leave(self, fault: BotFault, at_start: bool) -> None:  # noqa: B027
        """Leave the game, after forfeiting it for `fault`."""

    def end(self, result: Result) -> None:  # noqa: B027
        """Take note of the result, once the game is over."""


class ProcessSeat(Seat):
    """A seat that a bot plays. Its process starts at `begin`, and lasts until `close`."""

    bot: Bot

    def __init__(
        self, command: Command, limits: Limits, supervisor: Supervisor, trace: Trace | None = None
    ) -> None:
        self.running = False
        self.restarted = False  # its process failed to begin a later game
        self._command = command
        self.limits = limits
        self._supervisor = supervisor
        self._trace = trace
        self._last_stderr = b""

    def begin(self, start: Start) -> None:
        if self.running:
            try:
                self._shake_hands(start)
                return
            except BotFault:  # a fault between two games costs neither, so start afresh
                self.restarted = True
                self.bot.close(grace=0)
        self.launch()
        self._shake_hands(start)

    def _shake_hands(self, start: Start) -> None:
        self.start = start
        bot = self.bot
        bot.clock = start.clocks[start.seat]
        bot.begin(bot.dialect.start(start, bot.clock))

    def launch(self) -> None:
        """Start a new process for the bot, and send it nothing yet."""
        self.running = False
        dialect = find_dialect(self._command.dialect)()
        try:
            self.bot = Bot(self._command, dialect, self.limits, self._supervisor, self._trace)
        except (OSError, RunError):
            check_machine(self._command)
            raise
        self.running = True

    def choose(self) -> TimedAnswer:
        bot = self.bot
        text = bot.dialect.turn(bot.clock)
        if len(text) > _SURELY_SHORT and max(map(len, text.encode().split(b"\n"))) > LONGEST_LINE:
            raise broken_game(self.start.game, "made a line of more than 64 KiB for a bot")
        timed: TimedAnswer
        try:
            timed = bot.ask(text)
        except BotFault:
            if (answer := bot.dialect.answer_for_it()) is None:
                raise
            timed, bot.reusable = (answer, None), False
        bot.clock.add_increment()
        return timed

    def explain_illegal(self, move: str) -> BotFault | None:
        return self.bot.sent_stale_move(move)

    def leave(self, fault: BotFault, at_start: bool) -> None:
        if not at_start:
            self.bot.dialect.check_answerable()
        check_machine(self._command)
        if self.running:
            self.bot.keep_last_words()
        self.close(grace=0)

    def end(self, result: Result) -> None:
        self.bot.finish(self.bot.dialect.end(result))

    def close(self, grace: float = EXIT_GRACE_SECONDS) -> bool:
        """End the bot's process. True if it exited by itself within `grace` seconds."""
        if not self.running:
            return False
        self.running = False
        exited = self.bot.close(grace)
        self._last_stderr = self.bot.take_stderr()
        return exited

    def take_stderr(self) -> bytes:
        """Return the end of what the bot has written to stderr since the last call."""
        return self.bot.take_stderr() if self.running else self._last_stderr


def check_machine(command: Command) -> None:
    """Raise `RunError` if a bot may have failed for a lost file or a full disk."""
    check_files_exist(command.required_files)
    # A sandboxed bot can write only to folders of its own.
    if command.sandbox is None:
        check_room([command.folder])


class PersonSeat(Seat):
    """A seat that a person plays, with no clock. The bots are paused while the person thinks."""

    def __init__(self, ask: AskPerson, supervisor: Supervisor) -> None:
        self._ask = ask
        self._supervisor = supervisor

    def choose(self) -> TimedAnswer:
        self._supervisor.pause_all_but(None)
        return Answer(MOVE, self._ask(self.start.seat, self.start.turns)), None


class LogSeat(Seat):
    """A seat that repeats what it did in a log. The log must have been judged already."""

    def __init__(self, log: Log, number: int) -> None:
        self.limits = log.limits_of(number)
        self.params = log.params.get(number, {})
        self._turns = log.turns

    @property
    def next_turn_number(self) -> int:
        """The number of its next turn, from 1. Others in the same tick may come before it."""
        place = len(self.start.turns)
        while self._turns[place].seat != self.start.seat:
            place += 1
        return place + 1

    @property
    def coming(self) -> Turn:
        """Its next turn in the log."""
        return self._turns[self.next_turn_number - 1]

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.clock = start.clocks[start.seat]
        for turn in self._turns[: start.state.players]:
            if turn.at and turn.seat == start.seat:
                raise _fault_in(turn)

    def choose(self) -> TimedAnswer:
        turn = self.coming
        if turn.move is None:
            raise _fault_in(turn)
        self.clock.charge_move(turn.us or 0)
        return Answer(MOVE, turn.move, turn.note, stats=turn.stats), turn.us


def _fault_in(turn: Turn) -> BotFault:
    return BotFault(cast(ForfeitKind, turn.forfeit), turn.detail or "")
