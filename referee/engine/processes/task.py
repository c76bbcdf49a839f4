"""Runs a program, such as a build, to its end within limits on time and memory."""

from typing import BinaryIO, NamedTuple

from referee.base.countdown import Countdown
from referee.base.units import MB
from referee.engine.processes.child import Command
from referee.engine.processes.supervisor import Supervisor

_POLL_MS = 50
_HEAD_KEPT = 32 * 1024


class Outcome(NamedTuple):
    """How a task ended, and the start of its output. `problem` is None if it succeeded."""

    problem: str | None  # a phrase, such as "exited with status 1"
    output: str


def run_task(
    command: Command, seconds: float, memory_mb: int, product: BinaryIO | None = None, room: int = 0
) -> Outcome:
    """Run a command to its end, or until it passes a limit. Call it only in a worker.

    If there is a `product`, up to `room` bytes of stdout go there, and only stderr is output.
    """
    supervisor = Supervisor()
    task = supervisor.start(command, memory_mb * MB)
    task.close(task.stdin)
    countdown = Countdown(seconds)
    output = b""  # the start of it, where a compiler's first error is
    problem = None
    while problem is None:
        exited = task.has_exited(within=0 if task.is_open(task.stdout) else _POLL_MS / 1000)
        task.poller.poll(0 if exited or not task.is_open(task.stdout) else _POLL_MS)
        written, said = task.read(task.stdout), task.read_stderr()
        if product is None:
            said += written
        else:
            room -= product.write(written)
        output += said[: _HEAD_KEPT - len(output)]
        supervisor.measure_all_if_due()
        if task.out_of_memory:
            problem = f"used more than {memory_mb} MB of memory"
        elif room < 0:
            problem = "made files that are too large"
        elif countdown.expired():
            problem = f"was stopped at the time limit of {seconds:g} s"
        elif exited and not written and not said:
            problem = task.ending() if task.status else ""
    supervisor.kill(task)
    return Outcome(problem or None, output.decode(errors="replace").strip())
