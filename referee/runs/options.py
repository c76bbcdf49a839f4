"""The options that every kind of run takes, and the observer that a run reports to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.engine.bot_settings import NO_FLAGS, BotFlags

if TYPE_CHECKING:  # one game starts quicker without them
    from threading import Event

    from referee.bots.source import Choice
    from referee.runs.record import RunRecord
    from referee.runs.schedule import Schedule


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """What the user asked for with the shared flags. None leaves a choice to the kind of run."""

    seed: str | int | None = None
    game_options: Mapping[str, object] = field(default_factory=dict)
    deals: Sequence[str | Path] = ()  # files, folders and globs
    flags: BotFlags = NO_FLAGS  # limits and parameters
    sandbox: bool | None = None
    python: str | Path | None = None  # an interpreter or a virtual environment
    fresh: bool = False  # every game starts new processes
    out: Path | None = None
    jobs: int | None = None
    cluster: str | None = None
    stop: "Event | None" = None  # another thread sets it to end play early
    # It is given the run's folder at the start, after each game and at the end.
    on_update: Callable[[Path], None] = field(default=lambda _: None)


class Observer:
    """Hears what a run is doing.

    This class ignores everything. Its subclasses in `output.terminal` show progress.
    """

    def waiting(self) -> None:
        """Hear that another command has the run's folder, and that this one waits for its turn."""

    def reading(self, done: int, total: int) -> None:
        """Hear that `done` of a large book's bytes have been read."""

    def building(self, done: int, total: int) -> None:
        """Hear that `done` of the bots have been built."""

    def checking(self, done: int, total: int) -> None:
        """Hear that `done` of a dry run's entries have been checked."""

    def finding(self, done: int, total: int) -> None:
        """Hear that `done` of the entries have been unpacked and hashed."""

    def trying(self, done: int, total: int) -> None:
        """Hear that `done` of the bots that need a test game have played it."""

    def chose(self, name: str, choice: "Choice") -> None:
        """Hear which file is the main one in a folder that is new to the run."""

    def started(self, schedule: "Schedule[Any]", stored: "RunRecord | None") -> None:
        """Hear that the run is on the disk. `stored` was its record before this command."""

    def paired(self) -> None:
        """Hear that more games are due."""

    def played(self) -> None:
        """Hear that a game has been added to the schedule."""

    def wrote(self, name: str, folder: Path) -> None:
        """Hear that the files which a bot wrote in its own folder are now in `folder`."""

    def warn(self, message: str) -> None:
        """Hear of something wrong that does not stop the run."""
