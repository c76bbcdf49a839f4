"""Joins one stand-in to its real bot, records their conversation, and notices the bot's death."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter_ns

from referee.base.units import MB, show_time
from referee.engine import forfeit_details
from referee.engine.logs.model import Exchange, Stats, Turn
from referee.engine.outside.stand_in import StandIn
from referee.engine.outside.table import MOST_SENT, BotRecord, Table
from referee.engine.pipes import Pipes
from referee.engine.processes.supervisor import ProcessTree
from referee.engine.processes.system import readable
from referee.errors import BotFault

# What to do when each descriptor is ready.
Handlers = dict[int, Callable[[], None]]

_EXIT_NS = 200_000_000  # how long a bot that has closed its stdout is given to exit
_FAREWELL_SECONDS = 1.0


@dataclass(slots=True)
class _Reply:
    """All that a bot wrote between two pieces of its input, and the input before it."""

    sent: bytes
    answer: bytearray
    asked_ns: int
    answered_ns: int
    stats: Stats | None = None


class Relay:
    """One seat of a runner's game. Its bot waits, paused, until the runner starts the stand-in.

    `death` is set if the bot fails while the runner still wants it. Once the runner has closed
    the bot's input, a bot that has answered may end as it likes.
    """

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        self.stand_in: StandIn | None = None
        self.death: BotFault | None = None
        self.status: int | None = None  # of a bot that has died
        self.record = BotRecord(len(table.bots))
        self.replies: list[_Reply] = []
        self.unanswered = bytearray()
        self.size = 0  # of all the input
        self.active_ns = 0  # when there was last any traffic
        self._supervisor, self._trace = table.supervisor, table.trace_of(seat)
        self._to_runner = b""
        self._is_heard = True  # the runner reads the stand-in's stdout
        self._is_released = self._is_gone = self._was_wanted_later = False
        self._asked_ns = self._silent_since = 0
        self._exit_with: int | None = None  # for the stand-in, once the output has been passed on
        self._bot: ProcessTree | None = None
        command, limits = table.bots[seat]
        try:
            self._bot = table.supervisor.start(command, limits.memory_mb * MB)
        except BotFault as fault:
            self.death, self.status, self._exit_with = fault, 1, 1
        else:
            self._pipes = Pipes(self._bot, self, self._hear)
            table.supervisor.pause(self._bot)

    # What the runner's loop calls

    def connect(self, stand_in: StandIn, is_heard: bool) -> None:
        """Let the bot begin. Unless `is_heard`, its output is recorded but not passed on."""
        self.stand_in, self._is_heard = stand_in, is_heard
        self.active_ns = perf_counter_ns()
        for pipe in (stand_in.stdin, stand_in.stdout)[: 1 + is_heard]:
            os.set_blocking(pipe, False)
        self._resume()
        self._flush()

    def add_handlers(self, readers: Handlers, writers: Handlers) -> None:
        """Say what to wait for. A side is not read until the other has taken what it last wrote."""
        stand_in, bot = self.stand_in, self._bot
        if stand_in is None or self._is_gone:
            return
        readers[stand_in.link.fileno()] = self._read_news
        if bot and self._pipes.unsent:
            writers[bot.stdin] = self._write_to_bot
        elif not self._is_released:
            readers[stand_in.stdin] = self._read_runner
        if self._to_runner:
            writers[stand_in.stdout] = self._flush
        elif bot and bot.is_open(bot.stdout):
            readers[bot.stdout] = self._read_bot
        if bot and bot.is_open(bot.stderr):
            readers[bot.stderr] = self._read_stderr

    def look(self) -> None:
        """Notice what no pipe shows: a paused stand-in, and a bot that has ended."""
        bot = self._bot
        if bot is None or self.stand_in is None or self._is_gone:
            return
        if bot.out_of_memory:
            self._end_bot(forfeit_details.over_memory(bot))
        elif self._silent_since or bot.has_exited():
            self._await_exit(bot)
        elif not bot.paused and self.stand_in.is_stopped():
            self._supervisor.pause(bot)

    def read_last_input(self) -> None:
        """Read what the runner wrote just before it ended, or before it ended the stand-in."""
        size = -1
        while size < self.size <= MOST_SENT:
            size = self.size
            self._read_runner()

    def close(self) -> None:
        """End the bot, and let go of the stand-in."""
        self._end_bot(None)
        if self.stand_in:
            self.stand_in.close()

    # What the result depends on

    @property
    def is_thinking(self) -> bool:
        """Whether the runner may be waiting for this bot's answer."""
        return bool(self._bot and self.unanswered and not self._is_gone)

    @property
    def looks_finished(self) -> bool:
        """Whether it seems to have been told that the game was over.

        That is so if its last input is unanswered, or if it left quietly and was not missed.
        """
        if self.death:
            return bool(self.replies) and self.status == 0 and not self._was_wanted_later
        return bool(self.replies and self.unanswered)

    def answers_after_all(self) -> bool:
        """Give a bot a little longer with its last input, and say whether it answers that."""
        if (bot := self._bot) is None:
            return False
        self._resume()
        self._pipes.end_input()
        has_news = bot.is_open(bot.stdout) and readable(bot.stdout, _FAREWELL_SECONDS)
        return has_news and bool(bot.read(bot.stdout))

    def reported_fault(self) -> BotFault:
        """Return the likeliest fault behind the runner's word that this seat was at fault."""
        if self.death:
            return self.death
        if self.unanswered or not self.replies:
            return BotFault(
                "timeout", "the runner reported a fault, and its last input got no answer"
            )
        last = self.replies[-1]
        took = show_time((last.answered_ns - last.asked_ns) / 1e6)
        return BotFault(
            "illegal", f"the runner refused an answer as illegal or late; it took {took}"
        )

    def turns(self) -> list[tuple[int, Turn]]:
        """Return its answers as turns, each with the moment at which it was complete."""
        turns = []
        for reply in self.replies:
            move = reply.answer.decode(errors="replace").removesuffix("\n")
            us = max(0, reply.answered_ns - reply.asked_ns) // 1000
            exchange = Exchange(reply.sent.decode(errors="replace"))
            turn = Turn(self.seat, move, us, stats=reply.stats, exchange=exchange)
            turns.append((reply.answered_ns, turn))
        return turns

    # From the runner to the bot

    def _read_news(self) -> None:
        assert self.stand_in
        if not self.stand_in.has_gone():
            self._resume()
            return
        self._is_gone = True
        self.read_last_input()
        self.stand_in.close()
        if self._bot:
            self._supervisor.pause(self._bot)

    def _resume(self) -> None:
        if self._bot and self._bot.paused:
            self._supervisor.resume(self._bot)
            self._asked_ns = perf_counter_ns()

    def _read_runner(self) -> None:
        if self._is_released or not self.stand_in or self.stand_in.stdin < 0:
            return
        try:
            data = os.read(self.stand_in.stdin, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.size += len(data)
        self._is_released = not data
        if self._bot is None:
            self._was_wanted_later |= bool(data)
        elif data:
            self._asked_ns = self.active_ns = perf_counter_ns()
            self._keep_stats()
            self.unanswered += data
            self._pipes.send(data)
        else:
            self._pipes.end_input()

    def _write_to_bot(self) -> None:
        if self._bot and self._pipes.unsent:
            self._pipes.send(b"")

    # From the bot to the runner

    def _read_bot(self) -> None:
        if bot := self._bot:
            self._pipes.receive(bot.stdout)
            if self._bot and not bot.is_open(bot.stdout):
                bot.has_exited(within=0.005)
                self._await_exit(bot)

    def _read_stderr(self) -> None:
        if bot := self._bot:
            self._pipes.receive(bot.stderr)

    def _hear(self, direction: str, data: bytes) -> None:
        if direction == "!":
            self.record.hear(data)
        if self._trace:
            self._trace(direction, data)

    def feed(self, data: bytes) -> None:
        """Take in more of the bot's output, and pass it on."""
        if not data:
            return
        try:
            self.record.count_answer(data.decode(errors="replace"))
        except BotFault as fault:
            self._end_bot(None if self._is_released and self.replies else fault)
            return
        self.active_ns = now = perf_counter_ns()
        self._to_runner += data
        self._flush()
        if self.unanswered or not self.replies:
            self.replies.append(_Reply(bytes(self.unanswered), bytearray(), self._asked_ns, now))
            self.unanswered.clear()
        self.replies[-1].answer += data
        self.replies[-1].answered_ns = now

    def _flush(self) -> None:
        """Pass on as much of the bot's output as the runner will take, and then any exit."""
        if (stand_in := self.stand_in) is None or stand_in.stdout < 0:
            return
        try:
            sent = os.write(stand_in.stdout, self._to_runner) if self._is_heard else None
        except BlockingIOError:
            sent = 0
        except OSError:
            sent = None
        self._to_runner = b"" if sent is None else self._to_runner[sent:]
        if self._exit_with is not None and not self._to_runner:
            stand_in.exit(self._exit_with)

    def _keep_stats(self) -> None:
        """Give the last answer the figures that the bot has written since it was asked for it."""
        if self.replies and not self.unanswered and (stats := self.record.take_stats()):
            self.replies[-1].stats = stats

    # The end of the bot

    def _await_exit(self, bot: ProcessTree) -> None:
        """Deal with a bot that has exited or closed its stdout. It is called until that is done."""
        self._pipes.receive()
        if self._bot is None:
            return
        self._silent_since = self._silent_since or perf_counter_ns()
        is_overdue = perf_counter_ns() - self._silent_since > _EXIT_NS
        is_wanted = not self._is_released or bool(self.unanswered and not self.replies)
        # A runner's own crash also closes the bots' input. So a bot that then exits with no answer
        # is to blame only if the runner goes on waiting for it.
        if is_overdue or (bot.has_exited() and not (is_wanted and self._is_released)):
            self._end_bot(_crash_of(bot) if is_wanted else None)

    def _end_bot(self, death: BotFault | None) -> None:
        bot, self._bot = self._bot, None
        if bot is None:
            return
        self._pipes.receive(bot.stderr)
        self._keep_stats()
        self._supervisor.kill(bot)
        self._exit_with = bot.status or 0
        if death:
            self.death, self.status, self.active_ns = death, self._exit_with, perf_counter_ns()
        self._flush()


def _crash_of(bot: ProcessTree) -> BotFault:
    if bot.status is None:
        return BotFault("crash", "closed its stdout when `answer` was expected")
    return forfeit_details.crashed(bot, "answer", "stdout")
