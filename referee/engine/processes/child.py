"""One started program: its pipes, its exit, and the tail of its stderr."""

import errno
import fcntl
import os
import re
import select
import signal
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from referee.engine.processes import keeper, system
from referee.engine.processes.descriptors import closed_below
from referee.engine.processes.inventory import Inventory
from referee.engine.processes.staging import Staging, can_stage, did_not_start, set_limits, staged
from referee.engine.processes.syscalls import seccomp_filter
from referee.errors import BotFault

STDERR_KEPT = 64 * 1024
# Descendants inherit this variable, which tells whose a detached process is.
OWNER_VARIABLE = "REFEREE_PROCESS"
NATIVE_DIALECT = "native"
# Where bubblewrap reports, where it waits for leave to start the program, and its seccomp filter.
STATUS_DESCRIPTOR, GATE_DESCRIPTOR, FILTER_DESCRIPTOR = 3, 4, 5
_DEFAULT_SIGNALS = (*keeper.STOP_SIGNALS, signal.SIGPIPE, signal.SIGXFSZ)
_SANDBOX_START_SECONDS = 30


class Command(NamedTuple):
    """How to start a program. A sandboxed one gets no environment but what it sets itself."""

    words: tuple[str, ...]
    folder: str
    environment: Mapping[str, str] = {}
    staging: Staging | None = None  # for a sandboxed one
    dialect: str = NATIVE_DIALECT  # how a bot is spoken to: a key of `dialects.DIALECTS`
    dialect_hint: str = ""  # for when it fails to start, if its source suggests another
    inventory: Inventory | None = None  # for a bot's
    watched: Inventory | None = None  # files too large to copy, which must not change in play


class Child:
    """A program in its own process group. Call only in a worker: it changes directory."""

    def __init__(self, command: Command) -> None:
        self.sandboxed = command.staging is not None
        self.status: int | None = None  # as in subprocess: minus the number of a fatal signal
        self.stderr_tail = b""
        self.token = os.urandom(8).hex()
        theirs: list[int] = []
        self._open: list[int] = []
        try:
            for reads in (False, True, True, True, False)[: 5 if self.sandboxed else 3]:
                read_end, write_end = os.pipe()
                self._open.append(read_end if reads else write_end)
                theirs.append(write_end if reads else read_end)
                os.set_blocking(self._open[-1], False)
                if self.sandboxed and len(theirs) <= 3:
                    # It may run as another user, who could not otherwise open /dev/stdin.
                    os.fchmod(read_end, 0o622 if reads else 0o644)
            if self.sandboxed and seccomp_filter():
                theirs.append(_pipe_holding(seccomp_filter()))
            self.pid = _spawn(command, theirs, self.token)
        except BaseException:
            self.close_pipes()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        # Its process group. Of a sandbox, that is the first process inside, and not bubblewrap.
        self.leader = self.pid
        keeper.report_group(self.pid, running=True)
        self.stdin, self.stdout, self.stderr = self._open[:3]
        self.poller = select.poll()
        self.poller.register(self.stdout, select.POLLIN)
        self.poller.register(self.stderr, select.POLLIN)
        if command.staging:
            self._status_pipe, gate = self._open[3:]
            try:
                self._release(command.staging, gate)
            except BaseException:
                self.kill()
                raise

    def _release(self, staging: Staging, gate: int) -> None:
        """Set the sandbox's limits, and wait until it is up, which is not the program's time."""
        has_news = system.readable(self._status_pipe, _SANDBOX_START_SECONDS)
        report = os.read(self._status_pipe, 4096) if has_news else b""
        if init := re.search(rb'"child-pid": (\d+)', report):
            self.leader = int(init[1])
            with suppress(ProcessLookupError, BrokenPipeError):
                set_limits(self.leader, staging.limits)
                os.write(gate, b"\n")
                if system.readable(gate, _SANDBOX_START_SECONDS):  # bubblewrap has closed it
                    self.close(gate)
                    return
        self.has_exited(within=1)
        self.read_stderr()
        raise did_not_start(self.stderr_tail)

    def _check_it_ran(self) -> None:
        """bubblewrap fails with status 1 too, but reports a status only if it is the program's."""
        with suppress(BlockingIOError):
            if b'"exit-code"' in os.read(self._status_pipe, 4096):
                return
        self.read_stderr()
        if b"bwrap: execvp " not in self.stderr_tail:  # then the program's file is at fault
            raise did_not_start(self.stderr_tail)

    def has_closed(self, pipe: int) -> bool:
        """Whether the program has closed its end, though its sandbox still holds that open."""
        running = self.sandboxed and self.status is None
        return running and self.is_open(pipe) and closed_below(self.leader, pipe)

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
            self.stop_reading(pipe)
        return data

    def stop_reading(self, pipe: int) -> None:
        self.poller.unregister(pipe)
        self.close(pipe)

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
                elif self.sandboxed and self.status == 1:
                    self._check_it_ran()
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
            for pid in {self.pid, self.leader}:
                keeper.signal_process(pid, signal.SIGKILL)
            self.has_exited(within=10)
        if self.leader != self.pid:
            self._reap_leader()
        keeper.report_group(self.pid, running=False)
        self.read_stderr()
        self.close_pipes()

    def _reap_leader(self) -> None:
        """bubblewrap leaves without waiting for its first process, which is then our orphan."""
        with suppress(ChildProcessError):
            if not os.waitpid(self.leader, os.WNOHANG)[0]:
                keeper.signal_process(self.leader, signal.SIGKILL)
                system.await_exit(self.leader, 0.1)
                os.waitpid(self.leader, os.WNOHANG)


def _pipe_holding(data: bytes) -> int:
    read_end, write_end = os.pipe()
    os.write(write_end, data)
    os.close(write_end)
    return read_end


def _spawn(command: Command, pipes: list[int], token: str) -> int:
    for place, pipe in enumerate(pipes):
        if pipe < len(pipes):  # it could be overwritten before its own turn to be moved
            pipes[place] = fcntl.fcntl(pipe, fcntl.F_DUPFD_CLOEXEC, len(pipes))
            os.close(pipe)
    if command.staging:
        if not can_stage(command.staging):
            return _fork_sandbox(command.words, command.staging, pipes)
        with staged(command.staging):
            return _posix_spawn(command.words, {}, pipes, real_ids=True)
    own = {**command.environment, OWNER_VARIABLE: token, "PWD": command.folder}
    os.chdir(command.folder)
    try:
        return _posix_spawn(command.words, _inherited_environment() | own, pipes)
    except OSError as error:
        refused = error.errno in (errno.ENOENT, errno.ENOEXEC, errno.EACCES)
        if refused and os.path.exists(command.words[0]):
            raise BotFault("crash", f"could not be started: {error.strerror}") from None
        raise


def _posix_spawn(
    words: tuple[str, ...], environment: Mapping[str, str], pipes: list[int], real_ids: bool = False
) -> int:
    return os.posix_spawn(
        words[0],
        words,
        environment,
        file_actions=[(os.POSIX_SPAWN_DUP2, pipe, number) for number, pipe in enumerate(pipes)],
        setpgroup=0,
        resetids=real_ids,
        setsigdef=_DEFAULT_SIGNALS,
    )


def _fork_sandbox(words: tuple[str, ...], staging: Staging, pipes: list[int]) -> int:
    """The slower way, for an ordinary user's worker in which a game has started threads."""
    if pid := os.fork():
        return pid
    try:
        os.setpgid(0, 0)
        for each in _DEFAULT_SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        with staged(staging):
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
            os.execve(words[0], words, {})
    except OSError as error:
        os.write(pipes[2], str(error).encode())
    finally:
        os._exit(1)


@cache
def _inherited_environment() -> dict[str, str]:
    return dict(os.environ)
