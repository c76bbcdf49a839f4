"""The conversation with one bot process.

A quick answer costs a write and a read, and at most one poll. Everything else (pausing the other
bots, measuring memory and waiting time) starts only once a bot has been slow. A reused bot is
spared most of that while its CPU clock shows that it has the core on its turn, and rests off it.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from io import FileIO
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

_QUICK_US = 1000
_WATCHED_TURNS = 4  # after a slow answer, so many turns begin with the others paused
# A shorter timeout makes the kernel reprogram its timer, which costs more than a quick move.
_TICK_MS = 10
_PAUSE_RIVALS_NS = _TICK_MS * 1_000_000
_BETWEEN_LOOKS_NS = 50_000_000
EXIT_GRACE_SECONDS = 0.25
_SECOND_MOVE_WAIT_NS = 250_000_000
_QUICK_READ = 448  # bytes; a larger buffer comes from a slower allocator
_LONGEST_KNOWN_REPLY = 64
_MOST_KNOWN_REPLIES = 4096

# Replies that were exactly one move, which bots send over and over. A handshake's answer is never
# among them, since a dialect forgets the last game as it reads that.
_known_replies: defaultdict[type[Dialect], dict[bytes, Answer]] = defaultdict(dict)


class Bot:
    """A running bot. `begin` and `ask` raise `BotFault`; after one, only `close` it."""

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
        self.reusable = False
        self.process = supervisor.start(command, limits.memory_mb * MB)
        self._command = command
        self._supervisor = supervisor
        self._traced = trace is not None
        self._inbox = Inbox(dialect)
        self._known_replies = _known_replies[type(dialect)]
        self._pipes = Pipes(self.process, self._inbox, trace and partial(self._show, trace))
        self._watch: Stopwatch | None = None  # of the last answer that was watched
        self._stdout = FileIO(self.process.stdout, closefd=False)  # reads None where os.read raises
        self._quick_us = min(_QUICK_US, limits.move_ms * 1000)
        self._watched_turns = 1  # its handshake and its first move
        self._can_be_quick = False  # nothing is unsent or unread, and nothing has to be watched
        self._prompt = self._previous_prompt = b""
        self._may_rest = False
        self._start_left_us = 0
        self._last_words = ""  # of the game before, which go with whatever is sent next
        self._own_wait = system.own_wait_ns()

    def begin(self, handshake: Iterable[str]) -> None:
        """Send each step and await its answer, all within the one start time."""
        self._start_left_us = self.limits.start_ms * 1000
        # A bot that breaks its rest gains part of one turn, so that must not come in every game.
        self._may_rest = self.reusable and self.limits.cores == 1
        reusable = False
        for text in handshake:
            try:
                answer, us = self.ask(self._last_words + text, READY)
            except BotFault as fault:
                raise self._in_wrong_dialect(fault) or fault from None
            self._last_words = ""
            self._start_left_us -= us
            reusable = answer.reusable
        self.reusable = reusable
        self._prompt = b""

    def ask(self, text: str, awaited: AnswerKind = MOVE) -> tuple[Answer, int]:
        """Send a turn. Returns the answer, and the microseconds charged for it."""
        process = self.process
        self._previous_prompt = self._prompt
        self._prompt = data = text.encode()
        if not self._can_be_quick or process.paused or process.out_of_memory:
            return self._ask_watched(data, awaited)
        began = perf_counter_ns()
        try:
            sent = os.write(process.stdin, data)
        except OSError:
            sent = 0
        if sent < len(data):
            self._pipes.send(data[sent:])
        # A bot that shares this core has usually answered before the write returns.
        elif (reply := self._stdout.read(_QUICK_READ)) or (
            process.poller.poll(_TICK_MS) == self._pipes.only_stdout
            and (reply := self._stdout.read(_QUICK_READ))
        ):
            us = (perf_counter_ns() - began) // 1000
            if (
                us < self._quick_us
                and awaited == MOVE
                and (known := self._known_replies.get(reply))
            ):
                return known, us
            self._inbox.feed(reply)
            self._remember(reply)
        self._own_wait = max(self._own_wait, self._supervisor.own_wait_ns)
        return self._await(awaited, self._stopwatch(awaited, began, 0))

    def finish(self, end: str) -> None:
        """Note the game's last lines. They go with the next handshake, or on `close`."""
        self._last_words = end

    def sent_stale_move(self, move: str) -> BotFault | None:
        """Whether an illegal move was really a second answer to the turn before."""
        if not self._prompt_is_unread() and self.dialect.offered_last_turn(move):
            if self.process.paused:
                self._supervisor.resume(self.process)
            give_up = perf_counter_ns() + _SECOND_MOVE_WAIT_NS
            while not self._inbox.answers and perf_counter_ns() < give_up:
                self._pipes.pump(_TICK_MS)
        if self._inbox.answers or self._prompt_is_unread():
            return self._unasked(move)
        return None

    def take_stderr(self) -> bytes:
        """The end of what it wrote to stderr since the last call."""
        process = self.process
        if process.is_open(process.stderr) and process.poller.poll(0):
            self._pipes.pump(0)
            self._can_be_quick &= self._inbox.empty and process.is_open(process.stdout)
        tail, process.stderr_tail = process.stderr_tail, b""
        return tail

    def close(self, grace: float = EXIT_GRACE_SECONDS) -> bool:
        """End its input, and kill it after `grace` seconds. True if it had exited by then."""
        process = self.process
        if grace:
            if process.paused:
                self._supervisor.resume(process)
            self._pipes.send((self._last_words + self.dialect.quit()).encode())
            self._pipes.end_input()
            give_up = perf_counter_ns() + int(grace * 1e9)
            while (left := give_up - perf_counter_ns()) > 0 and not process.has_exited():
                if process.is_open(process.stdout) or process.is_open(process.stderr):
                    self._pipes.pump(_TICK_MS)
                else:
                    process.has_exited(within=left / 1e9)
        exited = process.has_exited()
        self._pipes.receive()
        self._supervisor.dismiss(process)
        return exited

    def _in_wrong_dialect(self, fault: BotFault) -> BotFault | None:
        """The fault with another hint, for a bot that has never answered."""
        if (output := self._inbox.opening) is None:
            return None
        from referee.engine.wrong_dialect import wrong_dialect_hint

        process = self.process
        is_idle = fault.kind == "timeout" and not (self._prompt_is_unread() or process.paused)
        hint = wrong_dialect_hint(self._command, output, process if is_idle else None)
        return BotFault(fault.kind, f"{fault.detail.partition('; ')[0]}; {hint}") if hint else None

    def _remember(self, reply: bytes) -> None:
        """Keep a reply that was one short line and a whole move, to save reading it again."""
        answers, known = self._inbox.answers, self._known_replies
        is_move = bool(answers) and answers[0].kind == MOVE
        is_one_line = reply.find(b"\n") == len(reply) - 1
        fits = len(reply) <= _LONGEST_KNOWN_REPLY and len(known) < _MOST_KNOWN_REPLIES
        if self.dialect.answers_stand_alone and is_move and is_one_line and fits:
            known[reply] = answers[0]

    def _ask_watched(self, data: bytes, awaited: AnswerKind) -> tuple[Answer, int]:
        process, supervisor = self.process, self._supervisor
        if self._watched_turns:
            supervisor.pause_all_but(process)
        supervisor.await_all_but(process)
        supervisor.patrol()
        debt, process.resting_since_ns = process.ran_at_rest_ns(), None
        has_rested = debt is not None
        if process.paused:
            debt = supervisor.resume(process)
        elif self._watched_turns and not has_rested:
            supervisor.measure(process)
        if awaited == MOVE:
            self._pipes.pump(0)
            if self._inbox.answers and (stale := self._next_answer(MOVE)):
                raise self._unasked(stale.move)
        if has_rested:
            self._own_wait = max(self._own_wait, supervisor.own_wait_ns)
        else:
            self._own_wait = system.own_wait_ns()
        watch = self._watch = self._stopwatch(awaited, perf_counter_ns(), debt or 0)
        if self._may_rest and (has_rested or self._watched_turns):
            watch.cpu_clock_ns = process.cpu_clock_ns
        self._pipes.send(data)
        return self._await(awaited, watch)

    def _show(self, trace: Trace, direction: str, data: bytes) -> None:
        began = perf_counter_ns()
        trace(direction, data)
        if self._watch:
            self._watch.stop_for_showing(len(data), perf_counter_ns() - began)

    def _stopwatch(self, awaited: AnswerKind, began: int, debt: int) -> Stopwatch:
        clock = self.clock
        limit = clock.move_us + clock.bank_us if awaited == MOVE else self._start_left_us
        return Stopwatch(began, self.process.usage, limit, self.limits.cores, debt)

    def _await(self, awaited: AnswerKind, watch: Stopwatch) -> tuple[Answer, int]:
        self._can_be_quick = False
        next_tick = watch.began + (_BETWEEN_LOOKS_NS if self._watched_turns else _PAUSE_RIVALS_NS)
        answers = self._inbox.answers
        while not answers or (answer := self._next_answer(awaited)) is None:
            self._check_alive(awaited)
            if not answers:
                self._pipes.await_news(next_tick)
            if not answers and (now := watch.look(self._own_wait)) >= next_tick:
                self._tick(awaited, watch, now)
                next_tick = perf_counter_ns() + _BETWEEN_LOOKS_NS
        now = watch.look(self._own_wait)
        us = watch.elapsed_us(now)
        if us >= self._quick_us or self._watched_turns:
            us = self._settle(awaited, answer, watch, now)
        needs_care = self._watched_turns or self._pipes.unsent or self._traced
        is_talking = self.process.is_open(self.process.stdout)
        self._can_be_quick = self._inbox.empty and is_talking and not needs_care
        return answer, us

    def _tick(self, awaited: AnswerKind, watch: Stopwatch, began: int) -> None:
        process = self.process
        self._supervisor.pause_all_but(process)
        usage = process.usage if self._supervisor.patrol() else self._supervisor.measure(process)
        process.has_exited()
        watch.rivals_ns = self._supervisor.taken_off_turn_ns()
        now = watch.look(self._own_wait)
        # As of the start, since measuring a large rival takes time.
        expired = self.limits.clock and watch.expired(began, usage)
        # An answer that is already waiting counts, whatever has happened since it was written.
        self._pipes.pump(0)
        if self._inbox.answers:
            watch.excuse(now - began)
            return
        self._own_wait = system.own_wait_ns()
        self._check_alive(awaited)
        self._pipes.check_input()
        if expired:
            unread = self._prompt_is_unread() or bool(self._pipes.unsent)
            unfinished = self._inbox.unfinished
            hint = forfeit_details.silence_hint(
                self.dialect, awaited, unfinished, unread, usage.runnable
            )
            raise self._timeout(awaited, hint)

    def _settle(self, awaited: AnswerKind, answer: Answer, watch: Stopwatch, now: int) -> int:
        """Work out what a slow or watched answer costs, and whether it stands."""
        us = watch.elapsed_us(now)
        if watch.stood_still:
            self._supervisor.pause_afresh()
        if awaited == MOVE:
            if self._prompt_is_unread():
                raise self._unasked(answer.move)
            self._watched_turns = max(0, self._watched_turns - 1)
        if us >= self._quick_us:
            us = self._charge_slow_answer(watch, now)
            if awaited == MOVE:
                self._watched_turns = _WATCHED_TURNS
        if self.process.out_of_memory:
            raise forfeit_details.over_memory(self.process)
        if self.limits.clock and us > watch.limit_us:
            raise self._timeout(awaited, f"it answered after {show_time(us / 1000)}")
        if awaited == MOVE:
            self.clock.spend(us)
        return us

    def _charge_slow_answer(self, watch: Stopwatch, now: int) -> int:
        """Pause the bot, unless it had the core to itself and can be trusted to rest."""
        process = self.process
        if watch.cpu_clock_ns is not None and not process.is_restless:
            us = watch.charged_if_alone_us(now, process.read_cpu_clock())
            if us is not None:
                process.resting_since_ns = process.cpu_clock_ns
                return us
        own_wait = system.own_wait_ns()
        late_ns = own_wait - self._own_wait  # the referee was kept from noticing the answer
        self._own_wait = own_wait
        self._supervisor.pause(process)
        return watch.charged_us(now, process.usage, late_ns)

    def _timeout(self, awaited: AnswerKind, hint: str) -> BotFault:
        limit = self.clock.describe() if awaited == MOVE else show_time(self.limits.start_ms)
        what = "move" if awaited == MOVE else f"`{self.dialect.terms.ready}`"
        return BotFault("timeout", f"no {what} within {limit}; {hint}")

    def _prompt_is_unread(self) -> bool:
        return self._pipes.unread() >= len(self._prompt)

    def _unasked(self, move: str) -> BotFault:
        moved_before = bool(self._previous_prompt)
        return forfeit_details.unasked_move(self.dialect.terms, move, moved_before)

    def _next_answer(self, awaited: AnswerKind) -> Answer | None:
        answers = self._inbox.answers
        for place, answer in enumerate(answers):
            if answer.kind == awaited:
                del answers[: place + 1]
                return answer
            # A reused bot's last game is over, so a move left from it is only dropped.
            if answer.kind == MOVE and not self.reusable:
                raise forfeit_details.move_before_ready(self.dialect.terms)
        answers.clear()
        return None

    def _check_alive(self, awaited: AnswerKind) -> None:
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
                line = self.dialect.term(awaited)
                raise self._inbox.fault or forfeit_details.crashed(process, line, closed)
