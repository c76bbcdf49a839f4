"""The three ways things go wrong. They never mix.

* `InputError`: the user's input. Raised before any play; exit 2.
* `RunError`: our fault, a game's or the machine's. Nobody loses a game for it; exit 1.
* `BotFault`: a bot's fault. It never leaves the game in play, which logs it as a forfeit.
"""

import errno
import sys
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Literal

ForfeitKind = Literal["timeout", "illegal", "crash", "protocol", "flood", "memory"]
_INTERFACE = "referee.games.interface"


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
    """A game raised an exception, tried to exit, ran past its time limit or broke its word."""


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
    return GameFault(f"the game {game} {problem}; `referee check-game` finds such faults")


def check_platform() -> None:
    """Call before importing anything that starts processes."""
    if sys.platform == "win32":
        raise InputError(
            "referee does not run on Windows itself; use WSL:"
            " run `wsl --install`, and install referee in its Linux terminal"
        )


def explain(error: BaseException) -> RefereeError:
    """Any exception as an error for the user: its cause and place, with no traceback."""
    if isinstance(error, RefereeError):
        return error
    if place := place_in_game(error):
        return RunError(f"the game raised {type(error).__name__} in {place}: {error}")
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


def place_in_game(error: BaseException) -> str | None:
    """The last line of a game's own that ran before `error`, even if a library then raised it."""
    return last_place(traceback.walk_tb(error.__traceback__))


def last_place(stack: Iterable[tuple[FrameType, int]]) -> str | None:
    places = [f"{frame.f_code.co_filename}, line {line}" for frame, line in frames_in_game(stack)]
    # Code that was made as the game ran, such as a dataclass's, has no file to look in.
    in_files = [place for place in places if not place.startswith("<")] or places
    return in_files[-1] if in_files else None


def raised_by_game(error: BaseException) -> bool:
    """Whether it came out of a game's code, and is not a Ctrl-C that only arrived there."""
    frames = [frame for frame, _ in frames_in_game(traceback.walk_tb(error.__traceback__))]
    if not frames or not isinstance(error, KeyboardInterrupt):
        return bool(frames)
    from opcode import opname

    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or last.tb_frame is not frames[-1]:
        return False
    return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"


def frames_in_game(stack: Iterable[tuple[FrameType, int]]) -> Iterator[tuple[FrameType, int]]:
    """Those that run a game's own code, from a stack of frames and lines, outermost first."""
    packages, loading = set(), False
    for frame, line in stack:
        module = frame.f_globals.get("__name__")
        package = frame.f_globals.get("__package__") or module
        loading |= module == "referee.games.catalog"
        if loading and frame.f_code.co_name == "<module>":
            packages.add(package)
            loading = False
        elif module != _INTERFACE and _is_games_method(frame):
            packages.add(package)
        if package in packages:
            yield frame, line


def _is_games_method(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_varnames[:1] == ("self",):
        owner: object = type(frame.f_locals.get("self"))
    else:
        owner = frame.f_globals.get(code.co_qualname.partition(".")[0])
    return isinstance(owner, type) and any(base.__module__ == _INTERFACE for base in owner.__mro__)
