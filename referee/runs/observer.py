"""How a run tells its caller what is going on."""

from pathlib import Path
from typing import Any

from referee.bots.source import Choice
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule


class Observer:
    """This one ignores it all."""

    def building(self, done: int, total: int) -> None:
        """Called before each bot's build is waited for."""

    def checking(self, done: int, total: int) -> None:
        """Called before each entry of a dry run is checked."""

    def chose(self, name: str, choice: Choice) -> None:
        """A folder that is new to the run has this main file."""

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        """The folder has its record, which was `stored` before, and its games have been added."""

    def paired(self) -> None:
        """More games are due."""

    def played(self) -> None:
        """Called after every game."""

    def wrote(self, name: str, folder: Path) -> None:
        """The files that this bot wrote in its own folder are now in `folder`."""

    def warn(self, message: str) -> None:
        """Something is wrong that the run can go on with."""
