"""Sends a bot what one seat of an outside game was sent, with no need of the game's program.

A log does not say where a different answer would end. So an answer is over once it is the logged
one, or once the bot has written whole lines and then waits.
"""

from collections.abc import Callable
from time import monotonic

from referee.base.units import MB, show_time
from referee.checks.rerun_job import Failure, Reply, Rerun, RerunJob, Timeout
from referee.engine import forfeit_details
from referee.engine.conversation import EXIT_GRACE_SECONDS
from referee.engine.logs.model import Log, Turn
from referee.engine.outside.logged_clocks import times_allowed
from referee.engine.outside.table import BotRecord
from referee.engine.pipes import Pipes, Trace
from referee.engine.processes import system
from referee.engine.processes.supervisor import Supervisor
from referee.errors import BotFault, InputError
from referee.runs.workers.outside import contestant

_POLL_MS = 10
_QUIET_SECONDS = 0.05  # after an answer that differs from the log
_QUIET_WITHIN_AN_ANSWER_SECONDS = 1.0  # after only the start of the logged answer


def asked_turns(log: Log, seat: int, last_turn: int | None) -> dict[int, Turn]:
    """Return a seat's turns up to `last_turn`, by number. Each must have what it was sent."""
    numbered = enumerate(log.turns[:last_turn], 1)
    turns = {number: turn for number, turn in numbered if turn.seat == seat}
    for number, turn in turns.items():
        if turn.sent is None:
            raise InputError(
                f"the log had no room for what was sent at turn {number}; add --turn {number - 1}"
            )
    return turns


def logged_input(log: Log, seat: int, last_turn: int | None) -> str:
    """Return the text that a seat was sent, up to `last_turn` or else to the end."""
    sent = "".join(turn.sent or "" for turn in asked_turns(log, seat, last_turn).values())
    return sent + (log.program.ending(seat).sent if log.program and not last_turn else "")


def rerun_outside(
    job: RerunJob, supervisor: Supervisor, asking: Callable[[int], None], trace: Trace | None
) -> Rerun:
    """Rerun a seat in this process, which must be a worker."""
    log, seat = job.log, job.seat
    turns = asked_turns(log, seat, job.last_turn)
    # A runner's forfeit for an earlier answer is no question to the bot.
    turns = {
        n: t for n, t in turns.items() if t.sent or t.move is not None or t.forfeit != "illegal"
    }
    rerun, number, bot = Rerun(seat, list(turns)), 0, None
    try:
        bot = _Bot(job, supervisor, trace)
        for number, turn in turns.items():
            asking(number)
            answer, ms = bot.answer(turn)
            rerun.replies.append(Reply(number, answer, turn.move, turn.forfeit, None, None, ms))
            if turn.forfeit == "timeout" and log.program and log.program.kind == "judge":
                rerun.timeout = Timeout(number, ms, sum(times_allowed(log)[number - 1]))
            if job.to_first_difference and answer != turn.move:
                break
        else:
            bot.finish(log.program.ending(seat).sent if log.program and not job.last_turn else "")
    except BotFault as fault:
        rerun.fault = Failure(number, fault.kind, fault.detail)
        rerun.fault_is_logged = number in turns and turns[number].forfeit == fault.kind
    if bot:
        rerun.stderr = bot.close()
    return rerun


class _Bot:
    """The bot that is being rerun."""

    def __init__(self, job: RerunJob, supervisor: Supervisor, trace: Trace | None) -> None:
        self._limits, self._supervisor = job.limits, supervisor
        command = contestant(job.command, job.limits, job.log.params.get(job.seat, {})).command
        self._process = supervisor.start(command, job.limits.memory_mb * MB)
        self._pipes = Pipes(self._process, self, trace)
        self._record = BotRecord(len(job.log.players))
        self._is_judged = bool(job.log.program and job.log.program.kind == "judge")
        self._output = b""
        self._heard_at = 0.0

    def feed(self, data: bytes) -> None:
        """Take in more of its output."""
        if data:
            self._record.count_answer(data.decode(errors="replace"))
            self._output, self._heard_at = self._output + data, monotonic()

    def answer(self, turn: Turn) -> tuple[str, float]:
        """Send what a turn was sent, and return the answer with the milliseconds that it took."""
        began = self._heard_at = monotonic()
        self._pipes.send((turn.sent or "").encode())
        logged = None if turn.move is None else turn.move + "\n"
        while (answer := self._take_answer(logged)) is None:
            self._pipes.pump(_POLL_MS)
            self._check(began)
        return answer.removesuffix("\n"), round(1000 * (self._heard_at - began), 3)

    def _take_answer(self, logged: str | None) -> str | None:
        text = self._output.decode(errors="replace")
        text = text.replace("\r\n", "\n") if self._is_judged else text
        if logged and text.startswith(logged):  # any more belongs to a later turn
            self._output = text.removeprefix(logged).encode()
            return logged
        if not text or not (text.endswith("\n") or text + "\n" == logged):
            return None
        is_partial = logged and logged.startswith(text)
        patience = _QUIET_WITHIN_AN_ANSWER_SECONDS if is_partial else _QUIET_SECONDS
        if monotonic() - self._heard_at < patience or self._is_working():
            return None
        self._output = b""
        return text

    def _is_working(self) -> bool:
        threads = self._supervisor.measure(self._process).threads
        return self._process.status is None and any(map(system.wants_a_core, threads))

    def _check(self, began: float) -> None:
        """Raise `BotFault` if the bot can give no answer, or is out of time."""
        process, limits = self._process, self._limits
        self._supervisor.measure_all_if_due()
        if process.out_of_memory:
            raise forfeit_details.over_memory(process)
        if limits.clock and 1000 * (monotonic() - began) > limits.move_ms + limits.start_ms:
            raise BotFault("timeout", f"no answer within {show_time(limits.move_ms)}")
        if process.has_exited() or not process.is_open(process.stdout):
            self._pipes.receive()
            if not self._output:
                raise forfeit_details.crashed(process, "answer", "stdout")
            self._output = self._output.removesuffix(b"\n") + b"\n"

    def finish(self, last_sent: str) -> None:
        """Send what the seat was sent after its last answer, and give the bot a moment with it."""
        if last_sent:
            self._pipes.send(last_sent.encode())
            self._pipes.end_input()
            self._process.has_exited(within=EXIT_GRACE_SECONDS)

    def close(self) -> bytes:
        """End the bot, and return the end of its stderr."""
        self._pipes.receive(self._process.stderr)
        self._supervisor.kill(self._process)
        return self._process.stderr_tail
