"""A tuning's progress and summary."""

import sys
from collections.abc import Sequence
from typing import Any, cast

from referee.base.text import plural, printable
from referee.output.terminal.ink import Ink
from referee.output.terminal.match import figure_rows, print_forfeits, print_rows, standing_of
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.standings import Cell, aligned, clipped
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule
from referee.runs.tuning.parameter import as_params, spelled_value
from referee.runs.tuning.result import PathPoint, TunedParameter, TuningResult
from referee.runs.tuning.schedule import TuningSchedule

_HEIGHTS = "▁▂▃▄▅▆▇█"
_PATH_WIDTH = 20


class TuningProgress(RunProgress):
    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        self._schedule = cast(TuningSchedule, schedule)
        self.announce(schedule, "Tuning")
        self.played()

    def played(self) -> None:
        if not self.bar.due():
            return
        schedule = self._schedule
        if schedule.confirming:
            text = f"confirming: {standing_of(schedule.confirming)}"
        else:
            text = " ".join(map("=".join, as_params(schedule.search.best()).items()))
        self.bar.show(schedule.games, schedule.record.games + schedule.record.confirm_games, text)


def print_tuning(result: TuningResult) -> None:
    ink, confirm = Ink(sys.stdout), result.confirm
    title = f"Tuning {result.bot}: {plural(result.games, 'game')} of {result.game}"
    print(ink(printable(title if confirm else f"{title} so far"), "bold"))
    rows: list[list[Cell]] = [["Parameter", "Range", "Start", "Best", "Search's path", "Effect"]]
    for index, parameter in enumerate(result.parameters):
        start, low, high, best = map(spelled_value, parameter[1:5])
        path = _sparkline(result.path(index), parameter)
        key = clipped(parameter.key, among=(other.key for other in result.parameters))
        rows.append([key, f"{low} to {high}", start, best, path, parameter.effect])
    print(*aligned(rows, (0, 1, 4, 5), ink), sep="\n")
    print_forfeits(result.out, result.forfeit_kinds, ink)
    if confirm:
        games = plural(confirm.games, "game")
        print("\n" + ink(f"Confirming match, tuned against start: {games}", "bold"))
        print_rows(figure_rows(confirm), ink)
        print_forfeits(result.out, confirm.forfeit_kinds, ink)
    print()
    for sentence in result.sentences:
        print(ink(printable(sentence), "bold"))
    for line in (*result.warnings, result.advice, f"  {result.flags}"):
        print(ink(printable(line)))


def _sparkline(path: Sequence[PathPoint], parameter: TunedParameter) -> str:
    """From the first round to the last. The lowest bar is the low end of the range."""
    width = min(len(path), _PATH_WIDTH)
    points = (path[step * (len(path) - 1) // max(width - 1, 1)] for step in range(width))
    shares = ((point.centre - parameter.low) / (parameter.high - parameter.low) for point in points)
    return "".join(_HEIGHTS[min(int(share * len(_HEIGHTS)), len(_HEIGHTS) - 1)] for share in shares)
