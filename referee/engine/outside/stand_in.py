"""The program that a runner starts in place of a bot, and the referee's link to it.

A stand-in carries no traffic. It hands its own stdin and stdout to the referee over a socket, and
then waits to be told how to exit. It never writes, since some runners read its stderr as moves.
"""

import os
import shlex
import socket
import sys
from contextlib import chdir, suppress
from pathlib import Path

from referee.engine.processes import system

_SOCKET = "socket"  # used from within its folder, since the path of a socket must be short
# A shell and Python both read this, so it works whichever of them a runner starts it with. It uses
# only modules that are written in C, which makes it start three times as quickly.
_SCRIPT = """#!/bin/sh
'''exec' {python} -IS "$0" "$@"
'''
import _signal, _socket, posix, sys
try:
    link = _socket.socket(_socket.AF_UNIX)
    _signal.signal(_signal.SIGCONT, lambda *_: connected and link.send(b"!"))
    connected = False
    posix.chdir({folder!a})
    link.connect({socket!r})
    pipes = (0).to_bytes(4, sys.byteorder) + (1).to_bytes(4, sys.byteorder)
    hello = b"{seat} %d %d" % (posix.getpid(), len(sys.argv) - 1)
    link.sendmsg([hello.ljust(32)], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pipes)])
    connected = True
    posix.close(0)
    posix.close(1)
    posix._exit(link.recv(1)[0])
finally:
    posix._exit(1)
"""


class StandIn:
    """A stand-in that has been started. `stdin` and `stdout` are its ends of the runner's pipes."""

    def __init__(self, link: socket.socket, hello: bytes, pipes: list[int]) -> None:
        self.link = link
        self.seat, self._pid, self.arguments = map(int, hello.split())
        self.stdin, self.stdout = pipes
        for pipe in pipes:
            os.set_inheritable(pipe, False)

    def is_stopped(self) -> bool:
        """Whether the runner has paused it."""
        return system.stat(self._pid)[:1] == [b"T"]

    def has_gone(self) -> bool:
        """Read its news, once there is some. It has either been continued, or has gone."""
        with suppress(ConnectionError):
            return not self.link.recv(4096)
        return True

    def exit(self, status: int) -> None:
        """Close its stdout, and have it exit as a process of this status did."""
        self._close("stdout")
        with suppress(OSError):
            self.link.send(bytes([status if status >= 0 else 128 - status]))

    def close(self) -> None:
        """Let go of it, and of its pipes."""
        self._close("stdout")
        self._close("stdin")
        self.link.close()

    def _close(self, name: str) -> None:
        if (pipe := getattr(self, name)) >= 0:
            os.close(pipe)
            setattr(self, name, -1)


class StandIns:
    """The stand-ins of one game, as files in `folder`, and the socket that they connect to."""

    def __init__(self, folder: Path, players: int, suffix: str) -> None:
        self.paths = [str(folder / f"bot{seat + 1}{suffix}") for seat in range(players)]
        python = shlex.quote(sys.executable)
        for seat, path in enumerate(map(Path, self.paths)):
            script = _SCRIPT.format(python=python, folder=str(folder), socket=_SOCKET, seat=seat)
            path.write_bytes(os.fsencode(script))
            path.chmod(0o700)
        self.listener = socket.socket(socket.AF_UNIX)
        with chdir(folder):
            self.listener.bind(_SOCKET)
        self.listener.listen(players)

    def accept(self) -> socket.socket:
        """Take a waiting connection. Give it to `greet` once there is something to read."""
        return self.listener.accept()[0]

    @staticmethod
    def greet(link: socket.socket) -> StandIn | None:
        """Read a stand-in's first message, or return None if it was killed before it sent one."""
        hello, pipes, _, _ = socket.recv_fds(link, 32, 2)
        if len(pipes) == 2:
            return StandIn(link, hello, pipes)
        link.close()
        return None
