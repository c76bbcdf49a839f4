"""What a run shows while it is going on."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from referee.base.text import counted
from referee.bots.source import Choice
from referee.runs.observer import Observer
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule
from referee.terminal.progress import ProgressBar

if TYPE_CHECKING:
    from referee.contest.record import ContestRecord
    from referee.contest.schedule import ContestSchedule
    from referee.matches.fold import MatchFold
    from referee.matches.schedule import MatchSchedule


class RunProgress(Observer):
    def __init__(self) -> None:
        self.bar = ProgressBar()
        self.out: Path | None = None

    def building(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "building", unit="bots")

    def checking(self, done: int, total: int) -> None:
        if self.bar.due():
            self.bar.show(done, total, "checking", unit="bots")

    def chose(self, name: str, choice: Choice) -> None:
        if choice.rivals:
            self.bar.say(f"{name} runs {choice}")

    def warn(self, message: str) -> None:
        self.bar.say(f"warning: {message}")

    def announce(self, schedule: Schedule[Any], doing: str = "Playing") -> None:
        self.bar.clear()
        self.out, games = schedule.out, schedule.games
        resumed = f", resuming after {counted(games, 'game')}" if games else ""
        self.bar.say(f"{doing} in {schedule.out}{resumed}")


class MatchProgress(RunProgress):
    schedule: "MatchSchedule"  # once there is an `out`

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self.schedule = cast("MatchSchedule", schedule)
        new, old, *_ = schedule.record.entrants
        if (new.commit or old.commit) and (new.hash, new.own) == (old.hash, old.own):
            self.warn(
                f"{new.name} and {old.name} have the same files;"
                " to test a change that is already committed, use @HEAD~1"
            )
        self.announce(schedule)
        self.played()

    def played(self) -> None:
        if self.bar.due():
            fold = self.schedule.fold
            self.bar.show(fold.games, fold.record.games, standing_of(fold))


def standing_of(fold: "MatchFold") -> str:
    figures, (wins, draws, losses) = fold.evidence.estimate(), fold.tally
    text = f"+{wins} ={draws} -{losses}"
    if figures.elo is not None and figures.elo95 is not None:
        text += f"  Elo {figures.elo:+.0f} ± {figures.elo95:.0f}"
    if test := fold.sprt:
        ratio = fold.evidence.llr(test.elo0, test.elo1)
        text += f"  LLR {ratio:.2f} ({test.lower:.2f}, {test.upper:.2f})"
    return text


class ContestProgress(RunProgress):
    def chose(self, name: str, choice: Choice) -> None:
        self.bar.say(f"{name} runs {choice}")

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast("ContestSchedule", schedule)
        record = self._schedule.record
        self.bar.clear()
        for entrant in record.entrants:
            if entrant.left_out:
                self.warn(f"{entrant.name} is left out: {entrant.left_out}")
        earlier = len(cast("ContestRecord", stored).rulings) if stored else 0
        for ruling in record.rulings[earlier:]:
            self.bar.say(f"Ruling: {record.ruling_in_words(ruling)}")
        self.announce(schedule, f"Playing {record.name}")
        self.bar.say(f"Seed hash: {record.seed_hash}")

    def paired(self) -> None:
        schedule = self._schedule
        self._games, self._planned = schedule.games, schedule.planned_games
        self._place = schedule.record.describe(schedule.position)
        self._show()

    def played(self) -> None:
        self._games += 1
        self._show()

    def _show(self) -> None:
        if self.bar.due():
            self.bar.show(self._games, self._planned, self._place)
