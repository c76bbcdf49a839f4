"""One started program: its pipes, its exit, and the tail of its stderr."""

import errno
import fcntl
import os
import select
import signal
import time
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from referee.base.text import printable_lines
from referee.errors import BotFault, RunError
from referee.processes import keeper, system
from referee.processes.syscalls import seccomp_filter

STDERR_KEPT = 64 * 1024
# Descendants inherit this variable, which tells whose a detached process is.
OWNER_VARIABLE = "REFEREE_PROCESS"
NATIVE_DIALECT = "native"
FILTER_DESCRIPTOR = 5  # where a sandbox reads its seccomp filter
_DEFAULT_SIGNALS = (*keeper.STOP_SIGNALS, signal.SIGPIPE, signal.SIGXFSZ)
_SANDBOX_START_SECONDS = 30


class Command(NamedTuple):
    """How to start a program. A sandboxed one gets no environment but what it sets itself."""

    words: tuple[str, ...]
    folder: str
    environment: Mapping[str, str] = {}
    sandboxed: bool = False
    dialect: str = NATIVE_DIALECT  # how a bot is spoken to: a key of `dialects.DIALECTS`


class Child:
    """A program in its own process group. Call only in a worker: it changes directory."""

    def __init__(self, command: Command) -> None:
        self.sandboxed = command.sandboxed
        self.status: int | None = None  # as in subprocess: minus the number of a fatal signal
        self.stderr_tail = b""
        self.token = os.urandom(8).hex()
        theirs: list[int] = []
        self._open: list[int] = []
        try:
            for reads in (False, True, True, True)[: 4 if command.sandboxed else 3]:
                read_end, write_end = os.pipe()
                self._open.append(read_end if reads else write_end)
                theirs.append(write_end if reads else read_end)
                os.set_blocking(self._open[-1], False)
                if command.sandboxed:
                    # It may run as another user, who could not otherwise open /dev/stdin.
                    os.fchmod(read_end, 0o622 if reads else 0o644)
            if command.sandboxed:
                theirs.append(_pipe_holding(seccomp_filter()))
            self.pid = _spawn(command, theirs, self.token)
        except BaseException:
            self.close_pipes()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        keeper.report_group(self.pid, running=True)
        self.stdin, self.stdout, self.stderr = self._open[:3]
        self.poller = select.poll()
        self.poller.register(self.stdout, select.POLLIN)
        self.poller.register(self.stderr, select.POLLIN)
        if command.sandboxed:
            self._await_sandbox(self._open[3])

    def _await_sandbox(self, signal_pipe: int) -> None:
        """Until the sandbox says that it is up, a failure is not the program's."""
        if not (system.readable(signal_pipe, _SANDBOX_START_SECONDS) and os.read(signal_pipe, 1)):
            self.kill()
            said = printable_lines(self.stderr_tail.decode(errors="replace").strip())
            raise RunError(f"the sandbox did not start: {said or 'it gave no reason'}")

    def read_stderr(self) -> bytes:
        data = self.read(self.stderr)
        self.stderr_tail = (self.stderr_tail + data)[-STDERR_KEPT:]
        return data

    def read(self, pipe: int) -> bytes:
        """What is waiting in a pipe, if anything. A pipe at its end is closed."""
        if pipe not in self._open:
            return b""
        try:
            data = os.read(pipe, 1 << 16)
        except BlockingIOError:
            return b""
        if not data:
            self.poller.unregister(pipe)
            self.close(pipe)
        return data

    def is_open(self, pipe: int) -> bool:
        return pipe in self._open

    def close(self, pipe: int) -> None:
        if pipe in self._open:
            self._open.remove(pipe)
            os.close(pipe)

    def close_pipes(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def has_exited(self, within: float = 0) -> bool:
        give_up = time.monotonic() + within
        while self.status is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.status = os.waitstatus_to_exitcode(status)
                if self.sandboxed and 128 < self.status < 128 + signal.NSIG:
                    self.status = 128 - self.status
            elif (left := give_up - time.monotonic()) > 0:
                system.await_exit(self.pid, left)
            else:
                break
        return self.status is not None

    def ending(self) -> str:
        """How the program ended, as a phrase."""
        assert self.status is not None
        if self.status >= 0:
            return f"exited with status {self.status}"
        names = {member.value: member.name for member in signal.Signals}
        return f"was killed by signal {-self.status} ({names.get(-self.status, 'real-time')})"

    def kill(self) -> None:
        """Kill the process group. Descendants that left it become the worker's orphans."""
        keeper.signal_process(-self.pid, signal.SIGKILL)
        if self.status is None:
            keeper.signal_process(self.pid, signal.SIGKILL)
            self.has_exited(within=10)
        keeper.report_group(self.pid, running=False)
        self.read_stderr()
        self.close_pipes()


def _pipe_holding(data: bytes) -> int:
    read_end, write_end = os.pipe()
    os.write(write_end, data)
    os.close(write_end)
    return read_end


def _spawn(command: Command, pipes: list[int], token: str) -> int:
    # bubblewrap keeps 0, 1 and 2 open, which would hide a program closing them. So a sandbox
    # gets the program's input and output as 3 and 4, and says on 1 that it has started.
    targets = (3, 4, 2, 1, FILTER_DESCRIPTOR) if command.sandboxed else (0, 1, 2)
    for place, pipe in enumerate(pipes):
        if pipe <= FILTER_DESCRIPTOR:  # it could be overwritten before its own turn to be moved
            pipes[place] = fcntl.fcntl(pipe, fcntl.F_DUPFD_CLOEXEC, FILTER_DESCRIPTOR + 1)
            os.close(pipe)
    actions = [(os.POSIX_SPAWN_DUP2, *move) for move in zip(pipes, targets, strict=True)]
    own = {**command.environment, OWNER_VARIABLE: token, "PWD": command.folder}
    os.chdir(command.folder)
    try:
        return os.posix_spawn(
            command.words[0],
            command.words,
            {} if command.sandboxed else _inherited_environment() | own,
            file_actions=actions,
            setpgroup=0,
            setsigdef=_DEFAULT_SIGNALS,
        )
    except OSError as error:
        refused = error.errno in (errno.ENOENT, errno.ENOEXEC, errno.EACCES)
        if refused and not command.sandboxed and os.path.exists(command.words[0]):
            raise BotFault("crash", f"could not be started: {error.strerror}") from None
        raise


@cache
def _inherited_environment() -> dict[str, str]:
    return dict(os.environ)
