"""The three ways things go wrong. They never mix.

* `InputError`: the user's input. Raised before any play; exit 2.
* `RunError`: our fault, a game's or the machine's. Nobody loses a game for it; exit 1.
* `BotFault`: a bot's fault. It never leaves the game in play, which logs it as a forfeit.
"""

import errno
import traceback
from typing import Literal

ForfeitKind = Literal["timeout", "illegal", "crash", "protocol", "flood", "memory"]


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


def explained(error: BaseException) -> RefereeError:
    """Any exception as an error for the user: its cause and place, with no traceback."""
    if isinstance(error, RefereeError):
        return error
    if place := place_in_game(error):
        return RunError(f"the game raised {type(error).__name__} in {place}: {error}")
    if isinstance(error, OSError) and error.strerror:
        passing = error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)
        kind = OutOfResources if passing else RunError
        return kind(error.strerror + (f": {error.filename}" if error.filename else ""))
    frames = traceback.extract_tb(error.__traceback__)
    place = f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return RunError(f"unexpected {type(error).__name__}{place}: {error}")


def place_in_game(error: BaseException) -> str | None:
    """The last line of a game's own that ran before `error`, even if a library then raised it."""
    interface = "referee.games.interface"
    place, packages = None, set()
    for frame, line in traceback.walk_tb(error.__traceback__):
        module = str(frame.f_globals.get("__name__"))
        bases = type(frame.f_locals.get("self")).__mro__
        if module != interface and any(base.__module__ == interface for base in bases):
            packages.add(frame.f_globals.get("__package__") or module)
        if module in packages or frame.f_globals.get("__package__") in packages:
            place = f"{frame.f_code.co_filename}, line {line}"
    return place
