"""The conversation with one bot's process: asking it, timing it, and finding its faults.

A bot is asked in one of two ways. While it answers within a millisecond, a turn is only a write
and a read, and costs the bot its wall time. Once it has been slower it is *watched*: its rivals
are paused before it is asked, a `Stopwatch` works out what to charge, and it is paused in turn.
"""

from collections.abc import Iterable
from functools import partial
from time import perf_counter_ns

from referee.base.units import MB, show_time
from referee.engine import forfeit_details
from referee.engine.dialects.interface import MOVE, READY, Answer, AnswerKind, Dialect
from referee.engine.limits import Clock, Limits
from referee.engine.pipes import Inbox, Pipes, Trace
from referee.engine.processes import system
from referee.engine.processes.child import Command
from referee.engine.processes.supervisor import Supervisor
from referee.engine.stopwatch import Stopwatch
from referee.errors import BotFault

EXIT_GRACE_SECONDS = 0.25

_QUICK_US = 1000  # a quicker answer is too short to be worth measuring or pausing for
# With no move time, a quick answer's wall time comes out of the bank, waiting included. So it must
# also be under one of this many parts of the bank, and a bot that is short of time is watched.
_BANK_PARTS = 1000
_WATCHED_TURNS = 4  # how many of a bot's turns are watched after a slow answer
# A shorter timeout makes the kernel reprogram its timer, which costs more than a quick move.
_POLL_MS = 10
_FIRST_CHECK_NS = _POLL_MS * 1_000_000  # in an unwatched turn, when the rivals are paused
_BETWEEN_CHECKS_NS = 50_000_000
_SECOND_MOVE_WAIT_NS = 250_000_000


class Bot:
    """A running bot. `begin` and `ask` raise `BotFault`; after one, only `close` it."""

    may_answer_early = False  # before it has read what it was sent

    def __init__(
        self,
        command: Command,
        dialect: Dialect,
        limits: Limits,
        supervisor: Supervisor,
        trace: Trace | None = None,
    ) -> None:
        self.dialect = dialect
        self.limits = limits
        self.clock = Clock(limits)
        self.reusable = False  # it has offered to play another game
        self.process = supervisor.start(command, limits.memory_mb * MB)
        self._command = command
        self._supervisor = supervisor
        self._traced = trace is not None
        self._inbox = Inbox(dialect)
        self._pipes = Pipes(self.process, self._inbox, trace and partial(self._show, trace))
        self._stopwatch: Stopwatch | None = None  # of the last watched turn
        self._quick_us = 0  # for this turn
        self._watched_turns = 1  # its handshake and its first move
        self._can_be_quick = False  # nothing is unsent or unread, and the turn need not be watched
        self._prompt = self._previous_prompt = b""
        self._start_left_us = 0
        self._end_of_last_game = ""  # not sent yet
        self._own_wait_ns = system.own_wait_ns()

    def begin(self, handshake: Iterable[str]) -> None:
        """Send each step of a handshake and await its answer, all within the one start time."""
        self._start_left_us = self.limits.start_ms * 1000
        reusable = False
        for text in handshake:
            try:
                answer, us = self.ask(self._end_of_last_game + text, READY)
            except BotFault as fault:
                raise self._blame_wrong_dialect(fault) or fault from None
            self._end_of_last_game = ""
            self._start_left_us -= us
            reusable = answer.reusable
        self.reusable = reusable
        self._prompt = b""

    def ask(self, text: str, awaited: AnswerKind = MOVE) -> tuple[Answer, int]:
        """Send `text`, and return the answer with the microseconds that are charged for it."""
        self._previous_prompt, self._prompt = self._prompt, text.encode()
        clock = self.clock
        self._quick_us = (
            _QUICK_US if clock.move_us else min(_QUICK_US, clock.bank_us // _BANK_PARTS)
        )
        if not self._can_be_quick or self.process.paused or self.process.out_of_memory:
            return self._ask_watched(awaited)
        began = perf_counter_ns()
        reply = self._pipes.exchange(self._prompt, _POLL_MS)
        us = (perf_counter_ns() - began) // 1000
        self._inbox.feed(reply)
        if us < self._quick_us and (answer := self._inbox.take_only_answer(awaited)):
            if us > clock.move_us and self._is_on_the_clock(awaited):
                clock.spend(us)
            return answer, us
        self._own_wait_ns = max(self._own_wait_ns, self._supervisor.own_wait_ns)
        return self._await_answer(awaited, self._start_stopwatch(awaited, began, debt_ns=0))

    def finish(self, end: str) -> None:
        """Hold a game's last lines, to be sent with the next handshake or on `close`."""
        self._end_of_last_game = end

    def sent_stale_move(self, move: str) -> BotFault | None:
        """Return a protocol fault if an illegal move was a second answer to the turn before."""
        if not self._prompt_is_unread() and self.dialect.offered_last_turn(move):
            # If so, the real answer to this turn is still to come.
            if self.process.paused:
                self._supervisor.resume(self.process)
            give_up = perf_counter_ns() + _SECOND_MOVE_WAIT_NS
            while not self._inbox.answers and perf_counter_ns() < give_up:
                self._pipes.pump(_POLL_MS)
        if self._inbox.answers or self._prompt_is_unread():
            return self._unasked_move(move)
        return None

    def keep_last_words(self) -> None:
        """Add to the bot's stderr what it last said on stdout, which may tell why it failed.

        They may hold paths, so they do not belong in the log.
        """
        self._pipes.receive()
        if words := [f"(on stdout) {line.rstrip()[:300]}\n" for line in self.dialect.last_words()]:
            before = self.process.stderr_tail.removesuffix(b"\n")
            self.process.stderr_tail = (before and before + b"\n") + "".join(words).encode()

    def take_stderr(self) -> bytes:
        """Return the end of what the bot has written to stderr since the last call."""
        process = self.process
        if process.is_open(process.stderr) and process.poller.poll(0):
            self._pipes.pump(0)
            self._can_be_quick &= self._inbox.empty and process.is_open(process.stdout)
        tail, process.stderr_tail = process.stderr_tail, b""
        return tail

    def close(self, grace: float = EXIT_GRACE_SECONDS) -> bool:
        """End the bot's input, and kill it after `grace` seconds. True if it exited by itself."""
        process = self.process
        if grace:
            if process.paused:
                self._supervisor.resume(process)
            self._pipes.send((self._end_of_last_game + self.dialect.quit()).encode())
            self._pipes.end_input()
            give_up = perf_counter_ns() + int(grace * 1e9)
            while (left := give_up - perf_counter_ns()) > 0 and not process.has_exited():
                if process.is_open(process.stdout) or process.is_open(process.stderr):
                    self._pipes.pump(_POLL_MS)
                else:
                    process.has_exited(within=left / 1e9)
        exited = process.has_exited()
        self._pipes.receive()
        self._supervisor.kill(process)
        return exited

    def _ask_watched(self, awaited: AnswerKind) -> tuple[Answer, int]:
        """Clear the core for the bot, and then send the prompt with a stopwatch running."""
        process, supervisor = self.process, self._supervisor
        if self._watched_turns:
            supervisor.pause_all_but(process)
        supervisor.await_all_but(process)
        supervisor.measure_all_if_due()
        debt_ns = 0
        if process.paused:
            debt_ns = supervisor.resume(process)
        elif self._watched_turns:
            supervisor.measure(process)
        if awaited == MOVE and not self.may_answer_early:
            self._pipes.pump(0)
            if stale := self._next_answer(MOVE):
                raise self._unasked_move(stale.move)
        self._own_wait_ns = system.own_wait_ns()
        self._stopwatch = self._start_stopwatch(awaited, perf_counter_ns(), debt_ns)
        self._pipes.send(self._prompt)
        return self._await_answer(awaited, self._stopwatch)

    def _start_stopwatch(self, awaited: AnswerKind, began: int, debt_ns: int) -> Stopwatch:
        limit_us = self._start_left_us
        if self._is_on_the_clock(awaited):
            limit_us = self.clock.move_us + self.clock.bank_us
        elif awaited == MOVE:
            limit_us = self.limits.start_ms * 1000
        return Stopwatch(began, self.process.usage, limit_us, self.limits.cores, debt_ns)

    def _is_on_the_clock(self, awaited: AnswerKind) -> bool:
        return awaited == MOVE and not self.dialect.is_off_the_clock

    def _await_answer(self, awaited: AnswerKind, watch: Stopwatch) -> tuple[Answer, int]:
        """Wait until the bot answers or is at fault, checking on it at intervals."""
        self._can_be_quick = False
        next_check = watch.began + (_BETWEEN_CHECKS_NS if self._watched_turns else _FIRST_CHECK_NS)
        answers = self._inbox.answers
        while (answer := self._next_answer(awaited)) is None:
            self._check_alive(awaited)
            if not answers:
                self._pipes.pump(max(0, (next_check - perf_counter_ns()) // 1_000_000 + 1))
            if not answers and (now := watch.read(self._own_wait_ns)) >= next_check:
                self._check_while_thinking(awaited, watch, now)
                next_check = perf_counter_ns() + _BETWEEN_CHECKS_NS
        now = watch.read(self._own_wait_ns)
        us = watch.elapsed_us(now)
        if us >= self._quick_us or self._watched_turns:
            us = self._charge(awaited, answer, watch, now)
        elif self._is_on_the_clock(awaited):
            self.clock.spend(us)
        needs_care = self._watched_turns or self._pipes.unsent or self._traced
        is_talking = self.process.is_open(self.process.stdout)
        self._can_be_quick = self._inbox.empty and is_talking and not needs_care
        return answer, us

    def _check_while_thinking(self, awaited: AnswerKind, watch: Stopwatch, began: int) -> None:
        """Pause the rivals, and raise `BotFault` if the bot is dead, or out of time or memory."""
        process, supervisor = self.process, self._supervisor
        supervisor.pause_all_but(process)
        usage = process.usage if supervisor.measure_all_if_due() else supervisor.measure(process)
        process.has_exited()
        watch.rivals_ns = supervisor.taken_off_turn_ns()
        now = watch.read(self._own_wait_ns)
        # As of when this check began, since measuring a large rival takes time.
        expired = self.limits.clock and watch.expired(began, usage)
        # An answer that is already waiting counts, whatever has happened since it was written.
        self._pipes.pump(0)
        if self._inbox.answers:
            watch.excuse(now - began)
            return
        self._own_wait_ns = system.own_wait_ns()
        self._check_alive(awaited)
        self._pipes.notice_closed_pipes()
        if expired:
            unread = self._prompt_is_unread() or bool(self._pipes.unsent)
            unfinished = self._inbox.unfinished
            hint = forfeit_details.silence_hint(
                self.dialect, awaited, unfinished, unread, usage, bool(self._previous_prompt)
            )
            raise self._timeout(awaited, hint)

    def _charge(self, awaited: AnswerKind, answer: Answer, watch: Stopwatch, now: int) -> int:
        """Take a slow or watched answer's time off the clock, and return it in microseconds.

        A slow bot is paused. Raises `BotFault` if the answer came too late or too early.
        """
        us = watch.elapsed_us(now)
        if watch.stood_still:
            self._supervisor.forgive_paused()
        if awaited == MOVE:
            if not self.may_answer_early and self._prompt_is_unread():
                raise self._unasked_move(answer.move)
            self._watched_turns = max(0, self._watched_turns - 1)
        if us >= self._quick_us:
            before, self._own_wait_ns = self._own_wait_ns, system.own_wait_ns()
            self._supervisor.pause(self.process)
            us = watch.charged_us(now, self.process.usage, late_ns=self._own_wait_ns - before)
            if awaited == MOVE:
                self._watched_turns = _WATCHED_TURNS
        if self.process.out_of_memory:
            raise forfeit_details.over_memory(self.process)
        if self.limits.clock and us > watch.limit_us:
            raise self._timeout(awaited, f"it answered after {show_time(us / 1000)}")
        if self._is_on_the_clock(awaited):
            self.clock.spend(us)
        elif awaited == MOVE:
            return 0
        return us

    def _next_answer(self, awaited: AnswerKind) -> Answer | None:
        """Take the first answer of this kind from the inbox, and drop any before it."""
        answers = self._inbox.answers
        for place, answer in enumerate(answers):
            if answer.kind == awaited:
                del answers[: place + 1]
                return answer
            # A reused bot's last game is over, so a move left from it is only dropped.
            if answer.kind == MOVE and not self.reusable:
                raise forfeit_details.move_before_ready(self.dialect.step_terms())
        answers.clear()
        return None

    def _check_alive(self, awaited: AnswerKind) -> None:
        """Raise `BotFault` if the bot can give no more answers."""
        process = self.process
        if process.out_of_memory:
            raise forfeit_details.over_memory(process)
        if self._inbox.fault:
            raise self._inbox.fault
        talking = process.is_open(process.stdout)
        if process.status is not None or not talking or self._pipes.input_closed:
            self._pipes.receive()
            if not self._inbox.answers:
                closed = "stdin" if talking else "stdout"
                raise self._inbox.fault or self._crash(awaited, closed)

    def _crash(self, awaited: AnswerKind, closed: str) -> BotFault:
        fault = forfeit_details.crashed(self.process, self.dialect.term(awaited), closed)
        # Of several commands that were sent at once, this names the one that it failed at.
        hint = self.dialect.game and self.dialect.near_miss(awaited, b"")
        return BotFault(fault.kind, f"{fault.detail}; {hint}") if hint else fault

    def _show(self, trace: Trace, direction: str, data: bytes) -> None:
        """Pass traffic to `trace`, without charging the bot for the time that it takes."""
        began = perf_counter_ns()
        trace(direction, data)
        if self._stopwatch:
            self._stopwatch.stop_for_showing(len(data), perf_counter_ns() - began)

    def _prompt_is_unread(self) -> bool:
        return self._pipes.unread() >= len(self._prompt)

    def _timeout(self, awaited: AnswerKind, hint: str) -> BotFault:
        is_move = self._is_on_the_clock(awaited)
        limit = self.clock.describe() if is_move else show_time(self.limits.start_ms)
        what = "move" if is_move else f"`{self.dialect.step_terms().ready}`"
        return BotFault("timeout", f"no {what} within {limit}; {hint}")

    def _unasked_move(self, move: str) -> BotFault:
        moved_before = bool(self._previous_prompt)
        return forfeit_details.unasked_move(self.dialect.terms, move, moved_before)

    def _blame_wrong_dialect(self, fault: BotFault) -> BotFault | None:
        """Return `fault` with a new hint, if the bot has never answered and speaks another way."""
        if (output := self._inbox.early_output) is None:
            return None
        from referee.engine.wrong_dialect import wrong_dialect_hint

        process = self.process
        is_idle = fault.kind == "timeout" and not (self._prompt_is_unread() or process.paused)
        hint = wrong_dialect_hint(self._command, output, process if is_idle else None)
        return BotFault(fault.kind, f"{fault.detail.partition('; ')[0]}; {hint}") if hint else None
