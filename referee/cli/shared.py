"""The flags and habits that several commands share."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Protocol, TypeVar

from typer import Argument, Option

from referee.base.text import printable, quote
from referee.errors import InputError, RunError, explain

if TYPE_CHECKING:
    from referee.bots.copies.workspace import Workspaces
    from referee.output.terminal.run_progress import RunProgress


class _Result(Protocol):
    def to_json(self) -> object: ...


R = TypeVar("R", bound=_Result)

GameName = Annotated[
    str, Argument(metavar="GAME", help="A name from `referee games`, or a Python file.")
]
GameFile = Annotated[
    str | None,
    Option("--game", metavar="FILE", help="The game's Python file, if it is not installed."),
]
Seed = Annotated[
    str | None, Option("--seed", metavar="TEXT", help="Decides the deals. Default: random.")
]
GameOptions = Annotated[
    list[str] | None,
    Option("--option", metavar="KEY=VALUE", help="An option of the game. Repeat for more."),
]
Deals = Annotated[
    list[str] | None,
    Option(
        "--deals",
        metavar="PATH",
        help="A file, folder or quoted glob of deals, maps or logs to play on. Repeat for more.",
    ),
]
Out = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="DIR",
        help="The run's folder; name it again to resume. Default: new, in referee-out/.",
    ),
]
Jobs = Annotated[
    int | None, Option("--jobs", metavar="N", help="Games at once. Default: one per core.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document instead.")]
Python = Annotated[
    str | None,
    Option(
        "--python", metavar="PATH", help="An interpreter or virtual environment for Python bots."
    ),
]
Fresh = Annotated[bool, Option("--fresh", help="Start new processes for every game.")]
Sandboxed = Annotated[bool, Option("--sandbox", help="Build and run bots in a sandbox.")]
Cluster = Annotated[
    str | None,
    Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler, or `local`."),
]


def option_values(pairs: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--option takes KEY=VALUE, not {quote(pair)}")
        if key in values:
            raise InputError(f"the option {quote(key)} is given twice")
        values[key] = value
    return values


def print_json(data: object) -> None:
    import json

    print(json.dumps(data, allow_nan=False))


def show(result: R, print_result: Callable[[R], None], json: bool) -> None:
    if json:
        print_json(result.to_json())
    else:
        print_result(result)


def note(message: str) -> None:
    """Progress or a warning."""
    print(printable(message), file=sys.stderr, flush=True)


def workspaces(keep_in: Path | None = None) -> "Workspaces":
    """For a command that is no run. A bot plays in its own folder if it can."""
    from referee.bots.copies.workspace import Workspaces, describe_writes

    return Workspaces(keep_in, lambda *kept: note(describe_writes(*kept)), in_place=True)


@contextmanager
def resumable(folder: Callable[[], Path | None], without: tuple[str, ...] = ()) -> Iterator[None]:
    """If a run that has a `folder` stops early, print the command that resumes it.

    `without` names flags with a value that must not be given a second time.
    """
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        stopped = isinstance(error, KeyboardInterrupt) or isinstance(explain(error), RunError)
        if stopped and (out := folder()):
            words = without_flags(sys.argv[1:], ("--out", *without))
            note(f"Stopped. To resume: {shlex.join(['referee', *words, '--out', str(out)])}")
        raise


def play_and_show(
    progress: "RunProgress",
    play: Callable[[], R],
    read: Callable[[Path], R],
    print_result: Callable[[R], None],
    json: bool,
) -> None:
    """After Ctrl-C, the result is `read` from the folder. What is in memory may be half counted."""
    with resumable(lambda: progress.out):
        try:
            with progress.bar:
                result = play()
        except KeyboardInterrupt:
            try:
                if progress.out:
                    show(read(progress.out), print_result, json)
                    sys.stdout.flush()
            except OSError:
                # Ctrl-C also ends the reader of a pipe, and that must not hide how to resume.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
    show(result, print_result, json)


def without_flags(words: list[str], flags: tuple[str, ...]) -> list[str]:
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if before not in flags and word.partition("=")[0] not in flags
    ]
