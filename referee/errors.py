"""The referee's exceptions, and how any other is put into words. There are three kinds of fault.

* `InputError`: the user's input. Raised before any play; exit 2.
* `RunError`: our fault, a game's or the machine's. Nobody loses a game for it; exit 1.
* `BotFault`: a bot's fault. It never leaves the game in play, which logs it as a forfeit.
"""

import errno
import importlib
import sys
import traceback
from collections.abc import Iterable
from os.path import dirname
from typing import Literal

ForfeitKind = Literal["timeout", "illegal", "crash", "protocol", "flood", "memory"]
_CALLERS_OF_GAMES = (f"{dirname(__file__)}/", f"{dirname(importlib.__file__)}/")


class RefereeError(Exception):
    """An error whose message is written for the user."""

    exit_code = 1


class InputError(RefereeError):
    """Bad usage, or an input that cannot be read."""

    exit_code = 2


class BuildError(InputError):
    """A bot that cannot be made ready to run. `output` is what its compiler said."""

    def __init__(self, cause: str, output: str = "") -> None:
        super().__init__(cause, output)
        self.cause = cause
        self.output = output

    def __str__(self) -> str:
        return f"{self.cause}\n{self.output}".rstrip()


class RunError(RefereeError):
    """The work could not be finished. What was finished can be resumed."""


class GameFault(RunError):
    """A game raised an exception, exited, crashed, hung, or did not keep to the interface."""


class OutOfResources(RunError):
    """The machine had no process, memory or descriptor to spare. Trying again may help."""


class LogFault(RefereeError):
    """A log that can be read, but that the rules or its run contradict."""


class BotFault(Exception):
    """A reason for a bot to forfeit, with a detail that its author can act on."""

    def __init__(self, kind: ForfeitKind, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail


class ParameterRefused(BotFault):
    """A bot has no such parameter, or cannot take its value."""

    def __init__(self, detail: str) -> None:
        super().__init__("protocol", detail)


def broken_game(game: str, problem: str) -> GameFault:
    """Make the error for a game that does not keep to the interface."""
    return GameFault(f"the game {game} {problem}; `referee check-game` finds such faults")


def check_platform() -> None:
    """Refuse to run on Windows. Call it before importing anything that starts processes."""
    if sys.platform == "win32":
        raise InputError(
            "referee does not run on Windows itself; use WSL:"
            " run `wsl --install`, and install referee in its Linux terminal"
        )


def explain(error: BaseException) -> RefereeError:
    """Turn any exception into an error for the user, with its cause and place but no traceback."""
    if isinstance(error, RefereeError):
        return error
    if isinstance(error, OSError) and error.strerror:
        passing = error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)
        kind = OutOfResources if passing else RunError
        place = f": {error.filename}" if error.filename else ""
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "; make room on that disk, and run the same command again" if is_full else ""
        return kind(error.strerror + place + advice)
    frames = traceback.extract_tb(error.__traceback__)
    place = f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return RunError(f"unexpected {type(error).__name__}{place}: {error}")


def place_in_game(stack: Iterable[tuple[str, int]]) -> str | None:
    """Name the last line of a game's own code in a call to it, even if a library then went wrong.

    `stack` has the file and line of each frame of the call, outermost first. The game's own code
    is what lies in the same folder as the first file that the referee called.
    """
    # Code that was made as the game ran, such as a dataclass's, has no file to look in.
    frames = [(file, line) for file, line in stack if not file.startswith("<")]
    first = next((file for file, _ in frames if not file.startswith(_CALLERS_OF_GAMES)), None)
    if first:
        frames = [frame for frame in frames if dirname(frame[0]) == dirname(first)]
    return "{}, line {}".format(*frames[-1]) if frames else None


def describe_exception(error: BaseException) -> str:
    """Say what a game raised, and where, in words that follow "the game"."""
    frames = traceback.walk_tb(error.__traceback__)
    place = place_in_game((frame.f_code.co_filename, line) for frame, line in frames)
    verb = "tried to exit, by" if isinstance(error, SystemExit) else "raised"
    return f"{verb} {type(error).__name__} in {place}: {error}".removesuffix(": ")
