"""Words a forfeit so that the bot's author knows what to change.

Details are published in logs, so they never repeat stderr or stray output, which may hold paths.
"""

import re
import signal

from referee.base.text import quote
from referee.engine.dialects.interface import MOVE, AnswerKind, Dialect, Terms
from referee.engine.processes import system
from referee.engine.processes.supervisor import ProcessTree
from referee.errors import BotFault

# What each language's programs say as they die for want of memory. All are tried on every bot,
# since a script may start a program in another language.
_OUT_OF_MEMORY = re.compile(
    rb"^MemoryError"  # Python
    rb"|std::bad_alloc"  # C++
    rb"|runtime: out of memory"  # Go
    rb"|OutOfMemoryError"  # Java
    rb"|heap out of memory"  # JavaScript
    rb"|^memory allocation of \d+ bytes failed",  # Rust
    re.MULTILINE,
)
# The signals that a program brings on itself, with what each usually means.
_FAULT_SIGNALS: dict[int, str] = {
    signal.SIGSEGV: "a bad memory access or a stack overflow",
    signal.SIGBUS: "a bad memory access",
    signal.SIGABRT: "a failed assertion or an uncaught exception",
    signal.SIGFPE: "a division by zero",
    signal.SIGILL: "an instruction that this processor lacks, or a missing `return`",
    signal.SIGTRAP: "a trap",
}
_SIGNAL_IN_A_SHELL = 128  # a shell exits with this plus the signal that killed its command
_BACKTRACE = (
    "for a backtrace, save its input with `referee rerun LOG --seat N --print-input > input.txt`,"
    ' build it with -g, and run `gdb -ex "run < input.txt" -ex bt PROGRAM`'
)


def over_memory(process: ProcessTree) -> BotFault:
    """Return the fault of a bot that needed more memory than its limit."""
    return BotFault("memory", f"needed more than its {process.memory >> 20} MB of memory")


def crashed(process: ProcessTree, awaited: str, closed: str) -> BotFault:
    """Return the fault of a bot that exited, or closed a pipe, when a line was `awaited`.

    `closed` names the pipe. A bot that says as it dies that it is out of memory forfeits for that.
    """
    if not process.has_exited(within=0.25):
        return BotFault("crash", f"closed its {closed} when `{awaited}` was expected")
    process.read_stderr()
    if process.status and _OUT_OF_MEMORY.search(process.stderr_tail[-8192:]):
        return over_memory(process)
    detail = f"{process.ending()} when `{awaited}` was expected"
    status = process.status or 0
    number = -status if status < 0 else status - _SIGNAL_IN_A_SHELL
    if cause := _FAULT_SIGNALS.get(number):
        name = signal.Signals(number).name
        named = name if status < 0 else f"that is how a shell reports {name}, which"
        detail += f"; {named} usually means {cause}; {_BACKTRACE}"
    return BotFault("crash", detail)


def unasked_move(terms: Terms, move: str, moved_before: bool) -> BotFault:
    """Return the fault of a bot that sent a move which nothing had asked for."""
    go = f"`{terms.go}`"
    when = f"a second move for one {go}" if moved_before else f"a move before any {go}"
    return BotFault("protocol", f"sent {when}: {quote(move)}; send one move after each {go}")


def move_before_ready(terms: Terms) -> BotFault:
    """Return the fault of a bot that sent a move during its handshake."""
    start, ready = f"`{terms.start}`", f"`{terms.ready}`"
    return BotFault("protocol", f"sent a move before {ready}; answer {start} with {ready}")


def silence_hint(
    dialect: Dialect,
    awaited: AnswerKind,
    unfinished: bytes,
    unread: bool,
    usage: system.Usage,
    moved_before: bool,
) -> str:
    """Give the likeliest reason why the awaited answer did not come.

    A buffer is blamed only if the bot is idle, and none of its moves has arrived in this game.
    """
    if hint := dialect.near_miss(awaited, unfinished):
        return hint
    if unread:
        return "it never read its input: read lines from stdin, and do so before any slow work"
    if usage.runnable:
        return "it was still computing"
    # The threads of a runtime may sleep at any time, so only main threads count.
    if any(b"nanosleep" in system.read_proc(f"{pid}/wchan") for pid in usage.groups):
        return "it was sleeping"
    example = dialect.example(awaited)
    if awaited == MOVE and moved_before:
        return f"it was waiting for something, or it skipped `{example}` on this turn"
    return f"print `{example}` to stdout, and flush it, since output to a pipe is buffered"
