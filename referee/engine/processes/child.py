"""One started program: its pipes, its exit, and the tail of its stderr."""

import errno
import fcntl
import os
import re
import select
import signal
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

from referee.base.disks import WatchedFiles
from referee.engine.processes import keeper, system
from referee.engine.processes.mounts import (
    SandboxSetup,
    can_mount_here,
    did_not_start,
    sandbox_mounts,
    set_limits,
)
from referee.engine.processes.seccomp import seccomp_filter
from referee.errors import BotFault

STDERR_KEPT = 64 * 1024
# Descendants inherit this variable, which tells whose a detached process is.
OWNER_VARIABLE = "REFEREE_PROCESS"
# A worker sets this one when it loads a user's game, so that the game's own processes inherit it.
GAME_VARIABLE = "REFEREE_GAME_PROCESS"
NATIVE_DIALECT = "native"
# Where bubblewrap reports, where it waits to start the program, and reads its seccomp filter.
STATUS_DESCRIPTOR, GATE_DESCRIPTOR, FILTER_DESCRIPTOR = 3, 4, 5
_DEFAULT_SIGNALS = (*keeper.STOP_SIGNALS, signal.SIGPIPE, signal.SIGXFSZ)
_SANDBOX_START_SECONDS = 30


class Command(NamedTuple):
    """How to start a program. A sandboxed one gets no environment but what it sets itself."""

    words: tuple[str, ...]
    folder: str
    environment: Mapping[str, str] = {}
    sandbox: SandboxSetup | None = None
    dialect: str = NATIVE_DIALECT  # how a bot is spoken to: a key of `dialects.DIALECTS`
    dialect_hint: str = ""  # for when it fails to start, if its source suggests another
    required_files: tuple[str, ...] = ()  # if one has gone, a failure is not the bot's fault
    watched: WatchedFiles | None = None  # files too large to copy, which must not change in play

    def with_variables(self, variables: Mapping[str, str]) -> "Command":
        """Return the command with more variables in its program's environment."""
        if self.sandbox is None:
            return self._replace(environment={**self.environment, **variables})
        end = self.words.index("--")  # of bubblewrap's own flags
        flags = (word for pair in variables.items() for word in ("--setenv", *pair))
        return self._replace(words=(*self.words[:end], *flags, *self.words[end:]))


class Child:
    """A running program, in its own process group.

    Start one only in a worker, because doing so changes the current directory for a moment.
    """

    def __init__(self, command: Command) -> None:
        self.sandboxed = command.sandbox is not None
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
            with _staying_here():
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
        if command.sandbox:
            self._status_pipe, gate = self._open[3:]
            try:
                self._release(command.sandbox, gate)
            except BaseException:
                self.kill()
                raise

    def _release(self, setup: SandboxSetup, gate: int) -> None:
        """Set a sandbox's limits, let its program start, and wait until the sandbox is up.

        The wait comes before any clock starts, so the program is not charged for it.
        """
        has_news = system.readable(self._status_pipe, _SANDBOX_START_SECONDS)
        report = os.read(self._status_pipe, 4096) if has_news else b""
        if init := re.search(rb'"child-pid": (\d+)', report):
            self.leader = int(init[1])
            with suppress(ProcessLookupError, BrokenPipeError):
                set_limits(self.leader, setup.limits)
                os.write(gate, b"\n")
                if system.readable(gate, _SANDBOX_START_SECONDS):  # bubblewrap has closed it
                    self.close(gate)
                    return
        self.has_exited(within=1)
        self.read_stderr()
        raise did_not_start(self.stderr_tail)

    def _check_it_ran(self) -> None:
        """Raise `RunError` if an exit status of 1 was bubblewrap's own, and not the program's.

        bubblewrap reports an exit code on its status pipe only if the program ran.
        """
        with suppress(BlockingIOError):
            if b'"exit-code"' in os.read(self._status_pipe, 4096):
                return
        self.read_stderr()
        if b"bwrap: execvp " not in self.stderr_tail:  # then the program's file is at fault
            raise did_not_start(self.stderr_tail)

    def has_closed(self, pipe: int) -> bool:
        """Whether a sandboxed program has closed its end of a pipe.

        bubblewrap keeps a copy of that end open, so the pipe itself cannot tell.
        """
        running = self.sandboxed and self.status is None
        return running and self.is_open(pipe) and system.closed_by_descendants(self.leader, pipe)

    def read_stderr(self) -> bytes:
        """Return what is waiting in stderr, and add it to `stderr_tail`."""
        data = self.read(self.stderr)
        self.stderr_tail = (self.stderr_tail + data)[-STDERR_KEPT:]
        return data

    def read(self, pipe: int) -> bytes:
        """Return what is waiting in a pipe, if anything. A pipe at its end is closed."""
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
        """Stop polling a pipe, and close it."""
        self.poller.unregister(pipe)
        self.close(pipe)

    def is_open(self, pipe: int) -> bool:
        """Whether our end of a pipe is still open."""
        return pipe in self._open

    def close(self, pipe: int) -> None:
        """Close our end of a pipe, if it is still open."""
        if pipe in self._open:
            self._open.remove(pipe)
            os.close(pipe)

    def close_pipes(self) -> None:
        """Close our end of every pipe."""
        while self._open:
            os.close(self._open.pop())

    def has_exited(self, within: float = 0) -> bool:
        """Whether the program exits `within` so many seconds. If so, `status` is set."""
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
        """Say how the program ended, as a phrase."""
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
        """Collect a sandbox's first process, which bubblewrap leaves behind as our orphan."""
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


@contextmanager
def _staying_here() -> Iterator[None]:
    """Return to the current folder afterwards, since a user's game may open files in it."""
    here = os.open(".", getattr(os, "O_PATH", os.O_RDONLY))
    try:
        yield
    finally:
        os.fchdir(here)
        os.close(here)


def _spawn(command: Command, pipes: list[int], token: str) -> int:
    """Start a command with `pipes` as its descriptors 0, 1, 2 and so on, and return its pid."""
    for place, pipe in enumerate(pipes):
        if pipe < len(pipes):  # it could be overwritten before its own turn to be moved
            pipes[place] = fcntl.fcntl(pipe, fcntl.F_DUPFD_CLOEXEC, len(pipes))
            os.close(pipe)
    if command.sandbox:
        if not can_mount_here(command.sandbox):
            return _fork_sandbox(command.words, command.sandbox, pipes)
        with sandbox_mounts(command.sandbox):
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


def _fork_sandbox(words: tuple[str, ...], setup: SandboxSetup, pipes: list[int]) -> int:
    """Start a sandbox from a fork, which is slower than spawning it.

    An ordinary user's worker needs this once a game has started threads in it.
    """
    if pid := os.fork():
        return pid
    try:
        os.setpgid(0, 0)
        for each in _DEFAULT_SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        with sandbox_mounts(setup):
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
            os.execve(words[0], words, {})
    except OSError as error:
        os.write(pipes[2], str(error).encode())
    finally:
        os._exit(1)


@cache
def _inherited_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != GAME_VARIABLE}
