"""What `referee tune` prints: a tuning's progress and summary."""

import sys
from collections.abc import Sequence
from typing import Any, cast

from referee.base.text import plural, printable
from referee.output.terminal.match import figure_rows, print_forfeits, print_rows, standing_of
from referee.output.terminal.run_progress import RunProgress
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import Cell, align, clip_name
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule
from referee.runs.tuning.parameter import as_params, format_value
from referee.runs.tuning.result import PathPoint, TunedParameter, TuningResult
from referee.runs.tuning.schedule import TuningSchedule

_HEIGHTS = "▁▂▃▄▅▆▇█"
_PATH_WIDTH = 20


class TuningProgress(RunProgress):
    """Shows the best values so far, and then the score of the confirming match."""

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
    """Print each parameter's best value, the confirming match and the verdict."""
    styler, confirm = Styler(sys.stdout), result.confirm
    title = f"Tuning {result.bot}: {plural(result.games, 'game')} of {result.game}"
    print(styler(printable(title if confirm else f"{title} so far"), "bold"))
    rows: list[list[Cell]] = [["Parameter", "Range", "Start", "Best", "Search's path", "Effect"]]
    for index, parameter in enumerate(result.parameters):
        start, low, high, best = map(format_value, parameter[1:5])
        path = _sparkline(result.path(index), parameter)
        key = clip_name(parameter.key, among=(other.key for other in result.parameters))
        rows.append([key, f"{low} to {high}", start, best, path, parameter.effect])
    print(*align(rows, (0, 1, 4, 5), styler), sep="\n")
    print_forfeits(result.out, result.forfeit_kinds, styler)
    if confirm:
        games = plural(confirm.games, "game")
        print("\n" + styler(f"Confirming match, tuned against start: {games}", "bold"))
        print_rows(figure_rows(confirm), styler)
        print_forfeits(result.out, confirm.forfeit_kinds, styler)
    print()
    for sentence in result.sentences:
        print(styler(printable(sentence), "bold"))
    for line in (*result.warnings, result.advice, f"  {result.flags}"):
        print(styler(printable(line)))


def _sparkline(path: Sequence[PathPoint], parameter: TunedParameter) -> str:
    """Draw a parameter's best guess from the first round to the last, within its range."""
    width = min(len(path), _PATH_WIDTH)
    points = (path[step * (len(path) - 1) // max(width - 1, 1)] for step in range(width))
    shares = ((point.centre - parameter.low) / (parameter.high - parameter.low) for point in points)
    return "".join(_HEIGHTS[min(int(share * len(_HEIGHTS)), len(_HEIGHTS) - 1)] for share in shares)
