"""The rows of grades.csv, which a benchmark stage gives."""

from collections.abc import Iterator, Sequence

from referee.contest.marks import Marks
from referee.contest.result import ContestResult

GRADES_FILE = "grades.csv"
_COLUMNS = ("score", "low", "high", "passed")
_DECIMALS = 4


def grade_rows(result: ContestResult) -> Iterator[Sequence[object]]:
    """A row for each entrant, by name."""
    columns = _by_title(result)
    yield "name", "status", *(f"{column}_{title}" for title in columns for column in _COLUMNS)
    statuses = dict.fromkeys(result.record.playing, "played") | result.record.statuses
    statuses |= {entrant.name: "left out" for entrant in result.left_out}
    for name in sorted(statuses, key=lambda name: (name.casefold(), name)):
        cells = (cell for marks in columns.values() for cell in _cells(marks, name))
        yield name, statuses[name], *cells


def _by_title(result: ContestResult) -> dict[str, Marks]:
    """A yardstick that a later stage uses again has that stage's name added."""
    columns: dict[str, Marks] = {}
    for stage in result.stages:
        for marks in stage.marks if stage.finished else ():
            name = marks.yardstick.name
            columns[f"{name}_{stage.name}" if name in columns else name] = marks
    return columns


def _cells(marks: Marks, name: str) -> list[object]:
    share = marks.shares.get(name)
    figures = [round(figure, _DECIMALS) for figure in share[:3]] if share else [None] * 3
    return [*figures, {True: "yes", False: "no", None: None}[marks.passed(name)]]
