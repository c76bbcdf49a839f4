"""Lets a keeper see that a user's game has ended or hung its worker, and say where.

The worker notes each call into the game in memory that it shares with the keeper. If the worker
dies within a call, or the keeper finds the same call there for too long, the game is to blame.
The file and line come from the stack that the standard `faulthandler` writes as the worker dies.
"""

import faulthandler
import mmap
import os
import re
import select
import signal
import struct
from contextlib import suppress
from itertools import count, takewhile

from referee.base.units import parse_time, show_time
from referee.errors import GameFault, InputError, place_in_game

RULE_TIME = "REFEREE_RULE_TIME"
DUMP_SIGNAL = signal.SIGUSR1  # makes a worker write its stack and die

_LOOKS = 20  # at a call, within its time limit
# The shared memory holds the call's number, or 0 between calls; its game and its method; and
# then the time limit in milliseconds, or 0 until a user's game is loaded.
_CALL = struct.Struct("Q256s32s")
_NUMBER = struct.Struct("Q")
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


def rule_time_ms(default: str = "10s") -> int:
    """Read from the environment how long one call into a game may take."""
    with suppress(InputError):
        if limit := parse_time(os.environ.get(RULE_TIME) or default):
            return limit
    raise InputError(f"{RULE_TIME} should be a time from 1ms to a day, such as 30s or 5m")


class Watchdog:
    """The record of a worker's calls into a game. The keeper makes it before it forks the worker.

    Writing to the descriptor `wake` rouses the keeper, which sleeps until there is a limit.
    """

    def __init__(self, wake: int) -> None:
        self._wake = wake
        self._shared = mmap.mmap(-1, _CALL.size + _NUMBER.size)
        self._dump_reader, self._dump_writer = os.pipe()
        self._numbers = count(1)
        self._last_seen = 0
        self._looks = 0

    @property
    def limit_ms(self) -> int:
        """How long a call may take, or 0 if the worker has no user's game."""
        return int(_NUMBER.unpack_from(self._shared, _CALL.size)[0])

    # What the worker does

    def set_limit(self, limit_ms: int) -> None:
        """Have the keeper hold each call to this limit from now on."""
        faulthandler.enable(self._dump_writer, all_threads=False)
        faulthandler.unregister(DUMP_SIGNAL)
        signal.signal(DUMP_SIGNAL, signal.SIG_DFL)
        faulthandler.register(DUMP_SIGNAL, self._dump_writer, all_threads=False, chain=True)
        _NUMBER.pack_into(self._shared, _CALL.size, limit_ms)
        os.write(self._wake, b"\n")

    def begin_call(self, game: bytes, method: bytes) -> None:
        """Note that the game's code is about to run. With no `method`, it is being loaded."""
        _CALL.pack_into(self._shared, 0, next(self._numbers), game, method)

    def end_call(self) -> None:
        """Note that the game's code is no longer running."""
        _NUMBER.pack_into(self._shared, 0, 0)

    # What the keeper does

    @property
    def interval_ms(self) -> float | None:
        """How long to wait before the next look, or None if there is nothing to look at."""
        return self.limit_ms / _LOOKS or None

    @property
    def is_overdue(self) -> bool:
        """Whether one call has taken the whole limit.

        It counts looks and not time, so a pause of the whole machine is not held against a game.
        """
        return self._looks >= _LOOKS

    def look(self) -> None:
        """See whether the worker is still in the same call."""
        (number,) = _NUMBER.unpack_from(self._shared)
        if not number or number != self._last_seen:
            self._last_seen, self._looks = number, 0
        elif select.select([], [2], [], 0)[1]:  # or else a pager may be holding up its printing
            self._looks += 1

    def find_fault(self, status: int) -> GameFault | None:
        """Say how a game ended the worker, given its wait status. None if no game is to blame."""
        number, *names = _CALL.unpack_from(self._shared)
        if not number:
            return None
        game, method = (name.rstrip(b"\0").decode(errors="replace") for name in names)
        place = self._read_place() or (f"`{method}`" if method else "its loading")
        code = os.waitstatus_to_exitcode(status)
        if self.is_overdue and -code in (DUMP_SIGNAL, signal.SIGKILL):
            more_minutes = min(self.limit_ms // 10_000 + 1, 24 * 60)
            problem = (
                f"did not return within {show_time(self.limit_ms)}; it was at {place}."
                " If it is only slow, raise the limit by setting the environment variable"
                f" {RULE_TIME}={more_minutes}m"
            )
        elif code >= 0:
            problem = f"exited with status {code} in {place}"
        elif -code == signal.SIGKILL:  # by the keeper, a person or the kernel
            return None
        else:
            names_of_signals = {each.value: each.name for each in signal.Signals}
            problem = f"crashed with {names_of_signals.get(-code, f'signal {-code}')} in {place}"
        return GameFault(f"the game {game} {problem}")

    def _read_place(self) -> str | None:
        """Find the game's file and line in the worker's stack, if it wrote one."""
        os.set_blocking(self._dump_reader, False)
        try:
            dump = os.read(self._dump_reader, 1 << 16).decode("unicode_escape", "replace")
        except BlockingIOError:
            return None
        # The innermost frame comes first, and those from the wrapper outwards are not the game's.
        frames = takewhile(lambda frame: frame[2] != "call_game", _DUMPED_FRAME.findall(dump))
        return place_in_game(reversed([(file, int(line)) for file, line, _ in frames]))
