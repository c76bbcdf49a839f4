"""The progress messages that every kind of run shares."""

from pathlib import Path
from typing import Any

from referee.base.text import plural
from referee.base.units import MB
from referee.bots.copies.workspace import describe_writes
from referee.bots.source import Choice
from referee.output.terminal.progress import ProgressBar
from referee.runs.options import Observer
from referee.runs.schedule import Schedule


class RunProgress(Observer):
    """Shows bots being built and checked. A subclass for each kind of run shows its games."""

    def __init__(self) -> None:
        self.bar = ProgressBar()
        self.out: Path | None = None

    def waiting(self) -> None:
        self.bar.say("Another command has its turn at this folder. Waiting for it.")

    def reading(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done // MB, total // MB, "reading the book", unit="MB")
        if done == total:
            self.bar.clear()

    def building(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "building", unit="bots")

    def checking(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "checking", unit="bots")

    def finding(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "reading", unit="bots")

    def trying(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "playing test games", unit="bots")

    def chose(self, name: str, choice: Choice) -> None:
        if choice.rivals:
            self.bar.say(f"{name} runs {choice}")

    def wrote(self, name: str, folder: Path) -> None:
        self.bar.say(describe_writes(name, folder))

    def warn(self, message: str) -> None:
        self.bar.say(f"warning: {message}")

    def announce(self, schedule: Schedule[Any], doing: str = "Playing") -> None:
        """Say where the run is kept, and whether it is resuming."""
        self.bar.clear()
        self.out, games = schedule.out, schedule.games
        resumed = f", resuming after {plural(games, 'game')}" if games else ""
        self.bar.say(f"{doing} in {schedule.out}{resumed}")
