"""A contest's tables, as lines of aligned text."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from referee.base.text import printable
from referee.contest.formats.standings import Standing
from referee.contest.marks import Marks
from referee.contest.result import ContestResult, StageResult
from referee.output.standings_columns import Column, stage_columns
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import (
    LONGEST_NAME,
    MOST_ROWS,
    SHORTEST_NAME,
    Cell,
    align,
    clip_name,
    measure,
)
from referee.stats.rating import Rating


def show_number(points: float) -> str:
    """Format a number with up to two decimal places."""
    return f"{points:.2f}".rstrip("0").rstrip(".")


def stage_table(stage: StageResult, styler: Styler, width: int, group: str = "") -> list[str]:
    """Tabulate the standings of a stage, or of one of its groups."""
    columns = list(stage_columns(stage.settings, "terminal"))
    titles = [column.short_title or column.title for column in columns]
    rows: list[list[Cell]] = [["#", "Bot", *titles, ""]]
    standings = stage.groups.get(group, stage.standings)
    for line in standings[:MOST_ROWS]:
        cells = [(_cell_text(column, line), "bold" if column.is_main else "") for column in columns]
        rows.append([str(line.rank), printable(line.name), *cells, _status_cell(stage, line)])
    return _align_to_width(rows, (1, len(rows[0]) - 1), styler, width) + _overflow_note(
        len(standings), styler
    )


def _cell_text(column: Column, line: Standing) -> str:
    value = column.value(line)
    if value is None:
        return ""
    if column.kind == "record":
        return "-".join(map(str, value))
    return f"{value:.1%}" if column.kind == "share" else show_number(value)


def marks_table(stage: StageResult, styler: Styler, width: int) -> list[str]:
    """Tabulate a benchmark's standings, with each score against a baseline and its interval."""
    titles, baselines = [], [marks.baseline.name for marks in stage.marks]
    for marks in stage.marks:
        name, mark = clip_name(marks.baseline.name, among=baselines), marks.baseline.mark
        titles += [name, marks.confidence, "" if mark is None else f"≥{100 * mark:g}%"]
    has_games = stage.settings.is_sequential  # otherwise, all have played the same number
    rows: list[list[Cell]] = [["#", "Bot", *titles, *["Games"] * has_games, ""]]
    for line in stage.standings[:MOST_ROWS]:
        cells = [cell for marks in stage.marks for cell in _mark_cells(marks, line.name)]
        cells += [f"{line.games:,}"] * has_games
        rows.append([str(line.rank), printable(line.name), *cells, _status_cell(stage, line)])
    left = (1, *range(4, len(rows[0]), 3), len(rows[0]) - 1)
    return _align_to_width(rows, left, styler, width) + _overflow_note(len(stage.standings), styler)


def _mark_cells(marks: Marks, name: str) -> list[Cell]:
    if (share := marks.shares.get(name)) is None:
        return ["", "", ""]
    passed = marks.passed(name)
    word = "" if passed is None else "pass" if passed else "fail"
    return [
        (f"{share.score:.1%}", "bold"),
        f"{100 * share.low:.0f}-{100 * share.high:.0f}",
        (word + "?" * marks.is_in_doubt(name), "good" if passed else "bad"),
    ]


def _status_cell(stage: StageResult, line: Standing) -> Cell:
    return ("advances", "good") if line.name in stage.advancing else (line.status or "", "bad")


def _align_to_width(
    rows: list[list[Cell]], left: Sequence[int], styler: Styler, width: int
) -> list[str]:
    """Align a table, and shorten the names in its second column so that no line wraps."""
    cells, widths = measure(rows)
    room = max(width - sum(widths) - 2 * len(widths) + widths[1], SHORTEST_NAME)
    names = [row[1][0] for row in cells]
    for row in cells:
        row[1] = clip_name(row[1][0], min(room, LONGEST_NAME), names), row[1][1]
    return align(cells, left, styler)


def crosstable(stage: StageResult, styler: Styler, width: int, group: str = "") -> list[str]:
    """Tabulate each bot's percentage against each other. It is empty if there is no room."""
    standings = stage.groups.get(group, stage.standings)
    lines = [line for line in standings if line.status != "disqualified"]
    room = width - 4 * len(lines) - 6
    if room < 8 or len(lines) < 2:
        return []
    rows: list[list[Cell]] = [["", "Share %", *(str(n) for n in range(1, len(lines) + 1))]]
    names = [line.name for line in lines]
    for number, line in enumerate(lines, 1):
        cells = [_share(stage.crosstable, line.name, other.name) for other in lines]
        rows.append([str(number), clip_name(line.name, min(room, LONGEST_NAME), names), *cells])
    return align(rows, (1,), styler, gap=1)


def _share(table: Mapping[tuple[str, str], tuple[float, int]], bot: str, other: str) -> Cell:
    if (bot, other) not in table:
        return "  ·" if bot != other else "  -", "dim"
    points, games = table[bot, other]
    share = points / games
    return f"{100 * share:3.0f}", "good" if share > 0.5 else "bad" if share < 0.5 else ""


def final_table(result: ContestResult, styler: Styler, width: int) -> list[str]:
    """Tabulate a contest's final standings, with ratings and the stage that each bot reached."""
    ratings = {rating.name: rating for rating in result.ratings}
    staged = len(result.stages) > 1
    rows: list[list[Cell]] = [["#", "Bot", "Elo", "95% interval", "Reached" * staged]]
    for rank, name, stage, status in result.standings[:MOST_ROWS]:
        bot = printable(name), "bold" if rank == 1 else ""
        reached = (status, "bad") if status else clip_name(stage) * staged
        rows.append([str(rank), bot, *_rating_cells(ratings.get(name)), reached])
    note = [styler(f"  {line}", "dim") for line in wrap(result.intervals_note, max(width - 2, 20))]
    return (
        _align_to_width(rows, (1, 4), styler, width)
        + _overflow_note(len(result.standings), styler)
        + note
    )


def _rating_cells(rating: Rating | None) -> tuple[str, str]:
    if rating is None:
        return "", ""
    if rating.low is None or rating.high is None:
        return f"{round(rating.elo):+}", ""
    return f"{round(rating.elo):+}", f"{round(rating.low):+} to {round(rating.high):+}"


def _overflow_note(lines: int, styler: Styler) -> list[str]:
    """Say how many lines of a table were left out, if any were."""
    rest = lines - MOST_ROWS
    return [styler(f"  and {rest:,} more, in standings.csv", "dim")] if rest > 0 else []
