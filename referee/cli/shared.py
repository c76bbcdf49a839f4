"""What several commands share: their flags, and how they print results and stop."""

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
    """Anything that a command can print as JSON."""

    def to_json(self) -> object:
        """Return what --json prints."""


R = TypeVar("R", bound=_Result)

GameName = Annotated[
    str,
    Argument(
        metavar="GAME", help="A game that `referee games` lists, or a game's Python or YAML file."
    ),
]
GameFile = Annotated[
    str | None,
    Option(
        "--game",
        metavar="FILE",
        help="The game's Python or YAML file. Give it if the game is not installed.",
    ),
]
Seed = Annotated[
    str | None,
    Option(
        "--seed",
        metavar="TEXT",
        help="Any text. The same seed gives the same deals. Default: a random one.",
    ),
]
GameOptions = Annotated[
    list[str] | None,
    Option(
        "--option",
        metavar="KEY=VALUE",
        help="Set one of the game's options, which `referee games` lists. Can be repeated.",
    ),
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs", metavar="N", help="How many games to play at once. Default: one for each core."
    ),
]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON document.")]
Python = Annotated[
    str | None,
    Option(
        "--python",
        metavar="PATH",
        help="The interpreter or virtual environment that runs Python bots. Default: referee's"
        " own.",
    ),
]
Sandboxed = Annotated[
    bool,
    Option(
        "--sandbox", help="Build and run bots in a sandbox, as you should for strangers' programs."
    ),
]


def option_values(pairs: list[str] | None) -> dict[str, str]:
    """Read the values of --option, by key."""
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
    """Print one JSON document."""
    import json

    print(json.dumps(data, allow_nan=False))


def show(result: R, print_result: Callable[[R], None], json: bool) -> None:
    """Print a result, as JSON or for a person."""
    if json:
        print_json(result.to_json())
    else:
        print_result(result)


def note(message: str) -> None:
    """Print progress or a warning to stderr."""
    print(printable(message), file=sys.stderr, flush=True)


def workspaces(keep_in: Path | None = None) -> "Workspaces":
    """Return workspaces for a command that is no run. A bot plays in its own folder if it can."""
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
    """Play a run and print its result, even after Ctrl-C.

    The result is then `read` from the folder, since what is in memory may be half counted.
    """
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
    """Return the words of a command line without these flags and their values."""
    return [
        word
        for before, word in zip(["", *words], words, strict=False)
        if before not in flags and word.partition("=")[0] not in flags
    ]
