"""Moves bytes to and from one bot without ever blocking."""

import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable
from time import perf_counter_ns

from referee.engine.processes import system
from referee.engine.processes.child import Child

# Takes ">" for bytes sent to the bot, "<" for its stdout or "!" for its stderr, and the bytes.
Trace = Callable[[str, bytes], None]


class Pipes:
    """Its stdout goes to `inbox`, and its stderr to the process's own tail."""

    def __init__(self, process: Child, inbox: Inbox, trace: Trace | None) -> None:
        self.unsent = b""
        self.input_closed = False
        self._process = process
        self._inbox = inbox
        self._trace = trace
        self.only_stdout = [(process.stdout, select.POLLIN)]  # as a poll reports that

    def send(self, data: bytes) -> None:
        """Write what the pipe will take. `pump` writes the rest."""
        process = self._process
        if self._trace and data:
            self._trace(">", data)
        data = self.unsent + data
        self._stop_sending()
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
        self._stop_sending()
        self._process.close(self._process.stdin)

    def pump(self, timeout_ms: int) -> None:
        """Wait for any pipe to be ready, and move what can be moved."""
        self._move(self._process.poller.poll(timeout_ms))

    def await_news(self, until_ns: int) -> None:
        """As `pump`, but wait on through output that cannot hold an answer."""
        process, inbox = self._process, self._inbox
        while (left_ns := until_ns - perf_counter_ns()) > 0:
            ready = process.poller.poll(left_ns // 1_000_000 + 1)
            if ready != self.only_stdout or self._trace:
                self._move(ready)
                return
            if not inbox.feed_lazily(process.read(process.stdout)):
                return

    def _move(self, ready: list[tuple[int, int]]) -> None:
        for pipe, _ in ready:
            if pipe == self._process.stdin:
                self.send(b"")
            else:
                self.receive(pipe)

    def receive(self, *pipes: int) -> None:
        """Read what is waiting in these pipes, or by default in both."""
        process = self._process
        for pipe in pipes or (process.stdout, process.stderr):
            if pipe == process.stderr:
                data = process.read_stderr()
            else:
                self._inbox.feed(data := process.read(pipe))
            if self._trace and data:
                self._trace("!" if pipe == process.stderr else "<", data)

    def check_input(self) -> None:
        """Bring `input_closed` up to date, without writing, and notice a closed stdout."""
        process, poller = self._process, select.poll()
        poller.register(process.stdin, 0)
        self.input_closed |= bool(poller.poll(0)) or process.has_closed(process.stdin)
        if process.has_closed(process.stdout) and not system.readable(process.stdout, 0):
            process.stop_reading(process.stdout)

    def unread(self) -> int:
        """Bytes sent to the bot that it has not read."""
        try:
            count = fcntl.ioctl(self._process.stdin, termios.FIONREAD, bytes(4))
        except OSError:
            return 0
        return int.from_bytes(count, sys.byteorder)

    def _stop_sending(self) -> None:
        if self.unsent:
            self.unsent = b""
            self._process.poller.unregister(self._process.stdin)
