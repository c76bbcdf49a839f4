"""The site of a tuning: a plot for each parameter, above the pages of its confirming match."""

from collections.abc import Iterator
from pathlib import Path

from referee.games import Game
from referee.output.site.charts import path_curve
from referee.output.site.match import MatchReport
from referee.output.site.render import Link
from referee.output.site.report import INDEX, Page
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.matches.result import MatchResult
from referee.runs.series import series_folder
from referee.runs.tuning.parameter import format_value
from referee.runs.tuning.record import TuningRecord
from referee.runs.tuning.schedule import TuningSchedule


class TuningReport(MatchReport):
    """The site of a tuning, which extends that of its confirming match.

    The search's games have no replays: they are many, and the tuned values play none of them.
    """

    def __init__(self, out: Path, game: Game | None) -> None:
        super().__init__(out, game)
        self.title = f"Tuning {self._tuning.bot}"
        self.tabs = [Link("Tuning", INDEX), *self.tabs[1:]]

    def _read(self, out: Path) -> tuple[MatchResult, list[Row]]:
        rows = list(RunFiles(out).rows())
        schedule = TuningSchedule(out, TuningRecord.read(out), rows)
        self._tuning = schedule.result()
        match = self._tuning.confirm or schedule.confirming_match().result(out)
        folder = match.record.series.folder
        confirming = (row for row in rows if series_folder(row.id) == folder)
        return match, sorted(confirming, key=lambda row: row.number)[: match.games]

    def pages(self) -> Iterator[Page]:
        tuning, (index, *others) = self._tuning, super().pages()
        plots = [
            (parameter, path_curve(tuning.path(place), tuning.record.parameters[place]))
            for place, parameter in enumerate(tuning.parameters)
        ]
        progress = {
            "games": tuning.games + self.games,
            "planned_games": tuning.record.games + tuning.record.confirm_games,
        }
        values = {"tuning": tuning, "plots": plots, "progress": progress, "number": _number}
        yield Page(INDEX, "tuning_index.html", {**index.values, **values})
        yield from others


def _number(value: float) -> str:
    return format_value(value).replace("-", "−")
