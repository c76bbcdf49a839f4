"""Words a forfeit so that the bot's author knows what to change.

Details are published in logs, so they never repeat stderr or stray output, which may hold paths.
"""

import re

from referee.base.text import quoted
from referee.errors import BotFault
from referee.processes.crew import Member
from referee.wire.inbox import Inbox

# What runtimes say as they die for want of memory.
_NO_MEMORY = re.compile(
    rb"^MemoryError|OutOfMemoryError|std::bad_alloc|heap out of memory"
    rb"|^memory allocation of \d+ bytes failed|runtime: out of memory",
    re.MULTILINE,
)


def over_memory(process: Member) -> BotFault:
    return BotFault("memory", f"needed more than its {process.memory >> 20} MB of memory")


def crashed(process: Member, awaited: str, closed: str) -> BotFault:
    """For a bot that exited, or that closed the pipe `closed`."""
    if not process.has_exited(within=0.25):
        return BotFault("crash", f"closed its {closed} when `{awaited}` was expected")
    process.read_stderr()
    if process.status and _NO_MEMORY.search(process.stderr_tail[-8192:]):
        return over_memory(process)
    return BotFault("crash", f"{process.ending()} when `{awaited}` was expected")


def unasked_move(text: str, moved_before: bool) -> BotFault:
    when = "a second move for one `go`" if moved_before else "a move before any `go`"
    return BotFault("protocol", f"sent {when}: {quoted(text)}; send one move after each `go`")


def silence_hint(awaited: str, inbox: Inbox, prompt: bytes, unread: bool, busy: bool) -> str:
    """The likeliest reason why the `awaited` line did not come."""
    legal = prompt.decode().rpartition("\nlegal ")[2].partition("\n")[0].lower().split()
    words = inbox.last_ignored.lower().split()
    if inbox.unfinished.strip().lower().startswith(awaited.encode()):
        return f"its `{awaited}` line had no newline: end each line with one, and flush"
    if len(words) == 1 and words[0] in legal:
        move = inbox.last_ignored
        return f"it printed {quoted(move)} without the word `move`: print `move {move}`"
    if words and words[0].startswith(awaited) and len(words[0]) <= len(awaited) + 1:
        return f"the first word must be exactly `{awaited}`, in lower case, then a space"
    if unread:
        return "it never read its input: read lines from stdin, and flush each answer"
    if busy:
        return "it was still computing"
    example = "ready" if awaited == "ready" else "move MOVE"
    return f"print `{example}` to stdout, and flush it, since output to a pipe is buffered"
