"""Moves bytes to and from one bot without ever blocking, and turns its output into answers."""

import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable
from io import FileIO
from typing import Protocol

from referee.engine.dialects.interface import LONGEST_LINE, Answer, AnswerKind, Dialect
from referee.engine.processes import system
from referee.engine.processes.child import Child
from referee.errors import BotFault

# Takes ">" for bytes sent to the bot, "<" for its stdout or "!" for its stderr, and the bytes.
Trace = Callable[[str, bytes], None]

_EARLY_OUTPUT_KEPT = 8192
_QUICK_READ = 448  # bytes; a larger buffer comes from a slower allocator


class Inbox:
    """Cuts a bot's output into lines for its dialect, and holds the answers, in bounded memory.

    A flood, or a line that the dialect refuses, becomes `fault`. The answers before it still count.
    """

    def __init__(self, dialect: Dialect) -> None:
        self.answers: list[Answer] = []
        self.fault: BotFault | None = None
        self.unfinished = b""  # a line with no newline yet
        self.early_output: bytes | None = b""  # the end of its output, until its first answer
        self._dialect = dialect
        self._received = 0  # bytes in whole lines since the last answer

    @property
    def empty(self) -> bool:
        """Whether everything that the bot wrote has been dealt with."""
        return not (self.answers or self.unfinished or self._received or self.fault)

    def feed(self, data: bytes) -> None:
        """Take in more of the bot's output."""
        if self.fault:
            return
        if self.early_output is not None:
            self.early_output = (self.early_output + data)[-_EARLY_OUTPUT_KEPT:]
        lines = (self.unfinished + data).split(b"\n")
        self.unfinished = lines.pop()
        try:
            for line in lines:
                self._received += len(line) + 1
                if self._received > LONGEST_LINE:
                    self._check_size(line, self._received)
                if answer := self._dialect.read(line.decode("utf-8", "replace").lstrip("\ufeff")):
                    self.answers.append(answer)
                    self._received, self.early_output = 0, None
            if self.unfinished:
                self._check_size(self.unfinished, self._received + len(self.unfinished))
        except BotFault as fault:
            self.fault, self.unfinished = fault, b""

    def take_only_answer(self, kind: AnswerKind) -> Answer | None:
        """Take an answer of this kind, if the inbox holds that and nothing else."""
        answers = self.answers
        has_more = self.unfinished or self._received or self.fault
        if len(answers) == 1 and answers[0].kind == kind and not has_more:
            return answers.pop()
        return None

    def _check_size(self, line: bytes, in_turn: int) -> None:
        """Raise `BotFault` if a line, or the turn's output up to its end, is too large."""
        if len(line) > LONGEST_LINE and len(line.removesuffix(b"\r")) > LONGEST_LINE:
            excess = "a line of more than 64 KiB"
        elif in_turn > self._dialect.most_per_turn:
            excess = f"more than {self._dialect.most_per_turn >> 20} MiB in one turn"
        else:
            return
        raise BotFault("flood", f"wrote {excess}; send debugging output to stderr")


class Reader(Protocol):
    """Whatever takes in a program's output, as an `Inbox` does."""

    def feed(self, data: bytes) -> None:
        """Take in more of the output."""


class Pipes:
    """A bot's three pipes. Its stdout goes to `inbox`, and its stderr to `process.stderr_tail`."""

    def __init__(self, process: Child, inbox: Reader, trace: Trace | None) -> None:
        self.unsent = b""
        self.input_closed = False
        self._process = process
        self._inbox = inbox
        self._trace = trace
        self._stdout = FileIO(process.stdout, closefd=False)  # gives None where os.read raises

    def exchange(self, data: bytes, timeout_ms: int) -> bytes:
        """Send `data`, and return any output that comes within the timeout.

        This is all the I/O of a quick turn. The caller feeds the inbox, and leaves anything else
        to `pump`. Nothing must be unsent, and nothing is traced.
        """
        try:
            sent = os.write(self._process.stdin, data)
        except OSError:
            sent = 0
        if sent < len(data):
            self.send(data[sent:])
            return b""
        # A bot that shares this core has usually answered before the write returns.
        if output := self._stdout.read(_QUICK_READ):
            return output
        self._process.poller.poll(timeout_ms)
        return self._stdout.read(_QUICK_READ) or b""

    def send(self, data: bytes) -> None:
        """Write as much as the pipe will take. `pump` writes the rest."""
        process = self._process
        if self._trace and data:
            self._trace(">", data)
        if self.unsent:
            data = self.unsent + data
            self._drop_unsent()
        try:
            data = data[os.write(process.stdin, data) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self.input_closed, data = True, b""
        if data:
            self.unsent = data
            process.poller.register(process.stdin, select.POLLOUT)

    def end_input(self) -> None:
        """Close the bot's stdin, and drop whatever it has not taken."""
        if self.unsent:
            self._drop_unsent()
        self._process.close(self._process.stdin)

    def pump(self, timeout_ms: int) -> None:
        """Wait for any pipe to be ready, and move what can be moved."""
        for pipe, _ in self._process.poller.poll(timeout_ms):
            if pipe == self._process.stdin:
                self.send(b"")
            else:
                self.receive(pipe)

    def receive(self, *pipes: int) -> None:
        """Read what is waiting in these pipes, or by default in both stdout and stderr."""
        process = self._process
        for pipe in pipes or (process.stdout, process.stderr):
            if pipe == process.stderr:
                data = process.read_stderr()
            else:
                self._inbox.feed(data := process.read(pipe))
            if self._trace and data:
                self._trace("!" if pipe == process.stderr else "<", data)

    def notice_closed_pipes(self) -> None:
        """Find out, without writing, whether the bot has closed its stdin or its stdout."""
        process, poller = self._process, select.poll()
        poller.register(process.stdin, 0)
        self.input_closed |= bool(poller.poll(0)) or process.has_closed(process.stdin)
        if process.has_closed(process.stdout) and not system.readable(process.stdout, 0):
            process.stop_reading(process.stdout)

    def unread(self) -> int:
        """Return how many bytes have been written to the bot that it has not read."""
        try:
            count = fcntl.ioctl(self._process.stdin, termios.FIONREAD, bytes(4))
        except OSError:
            return 0
        return int.from_bytes(count, sys.byteorder)

    def _drop_unsent(self) -> None:
        self.unsent = b""
        self._process.poller.unregister(self._process.stdin)
