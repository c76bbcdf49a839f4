"""A contest's tables, as lines of aligned text."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from referee.base.text import printable
from referee.contest.formats.standings import GAME_POINTS, Criterion, Standing
from referee.contest.marks import Marks
from referee.contest.result import ContestResult, StageResult
from referee.output.terminal.style import Styler
from referee.stats.rating import Rating

LONGEST_NAME = 28
SHORTEST_NAME = 8
MOST_ROWS = 64

Cell = str | tuple[str, str]  # text, perhaps with a style


def clip_name(name: str, width: int = LONGEST_NAME, among: Iterable[str] = ()) -> str:
    """It loses its end, or else its middle if the end is what tells it from one `among` these."""
    name = printable(name)
    if cell_len(name) <= width:
        return name
    others = (other for other in map(printable, among) if other != name)
    alike = max((_letters_alike(name, other) for other in others), default=0)
    if cell_len(name[: alike + 1]) < width:
        return set_cell_size(name, width - 1) + "…"
    start = min(alike, len(name) - 1)
    while cell_len(name[start - 1 :]) <= width // 2:
        start -= 1
    end = clip_name(name[start:], max(width // 2, 2))
    return set_cell_size(name, width - 1 - cell_len(end)) + "…" + end


def _letters_alike(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))


def show_number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def measure(rows: Sequence[Sequence[Cell]]) -> tuple[list[list[tuple[str, str]]], list[int]]:
    """Every cell as its text and style, and the width of each column."""
    cells = [[(cell, "") if isinstance(cell, str) else cell for cell in row] for row in rows]
    return cells, [max(cell_len(text) for text, _ in column) for column in zip(*cells, strict=True)]


def align(
    rows: Sequence[Sequence[Cell]], left: Sequence[int], ink: Styler, gap: int = 2
) -> list[str]:
    """A table under a dim heading. Columns are flush right, except those in `left`."""
    cells, widths = measure(rows)
    cells[0] = [(text, "dim") for text, _ in cells[0]]
    lines = []
    for row in cells:
        pieces = []
        for column, (text, style) in enumerate(row):
            padding = " " * (widths[column] - cell_len(text))
            inked = ink(text, style) if text else ""
            pieces.append(inked + padding if column in left else padding + inked)
        lines.append(("  " + (" " * gap).join(pieces)).rstrip())
    return lines


def stage_table(stage: StageResult, ink: Styler, width: int, group: str = "") -> list[str]:
    """A stage's or a group's standings, with the tie-breaks in the order that they apply."""
    points, (first, *tiebreaks) = stage.settings.points, stage.settings.criteria
    has_share = points == GAME_POINTS
    titles = [points.short_title, *["Share"] * has_share, *(t.short_title for t in tiebreaks)]
    rows: list[list[Cell]] = [["#", "Bot", *titles, "W-D-L", ""]]
    standings = stage.groups.get(group, stage.standings)
    for line in standings[:MOST_ROWS]:
        share = "" if line.share is None else f"{line.share:.1%}"
        rows.append(
            [
                str(line.rank),
                printable(line.name),
                (show_number(line.points), "" if first.is_share else "bold"),
                *[(share, "bold" if first.is_share else "")] * has_share,
                *map(_value, tiebreaks, line.values[1:]),
                f"{line.wins}-{line.draws}-{line.losses}",
                _fate(stage, line),
            ]
        )
    return _fitted(rows, (1, len(rows[0]) - 1), ink, width) + _more(len(standings), ink)


def marks_table(stage: StageResult, ink: Styler, width: int) -> list[str]:
    """A benchmark's standings, with each score against a baseline and its interval."""
    titles, baselines = [], [marks.baseline.name for marks in stage.marks]
    for marks in stage.marks:
        name, mark = clip_name(marks.baseline.name, among=baselines), marks.baseline.mark
        titles += [name, "95%", "" if mark is None else f"≥{100 * mark:g}%"]
    rows: list[list[Cell]] = [["#", "Bot", *titles, ""]]
    for line in stage.standings[:MOST_ROWS]:
        cells = [cell for marks in stage.marks for cell in _mark_cells(marks, line.name)]
        rows.append([str(line.rank), printable(line.name), *cells, _fate(stage, line)])
    left = (1, *range(4, len(rows[0]), 3), len(rows[0]) - 1)
    return _fitted(rows, left, ink, width) + _more(len(stage.standings), ink)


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


def _fate(stage: StageResult, line: Standing) -> Cell:
    return ("advances", "good") if line.name in stage.advancing else (line.status or "", "bad")


def _value(criterion: Criterion, value: float) -> str:
    return f"{value:.1%}" if criterion.is_share else show_number(value)


def _fitted(rows: list[list[Cell]], left: Sequence[int], ink: Styler, width: int) -> list[str]:
    """An aligned table whose second column, the names, gives way so that no line wraps."""
    cells, widths = measure(rows)
    room = max(width - sum(widths) - 2 * len(widths) + widths[1], SHORTEST_NAME)
    names = [row[1][0] for row in cells]
    for row in cells:
        row[1] = clip_name(row[1][0], min(room, LONGEST_NAME), names), row[1][1]
    return align(cells, left, ink)


def crosstable(stage: StageResult, ink: Styler, width: int, group: str = "") -> list[str]:
    """Each bot's percentage against each other, if there is room for it."""
    standings = stage.groups.get(group, stage.standings)
    lines = [line for line in standings if line.status != "disqualified"]
    room = width - 4 * len(lines) - 6
    if room < 8 or len(lines) < 2:
        return []
    rows: list[list[Cell]] = [["", "% won", *(str(n) for n in range(1, len(lines) + 1))]]
    names = [line.name for line in lines]
    for number, line in enumerate(lines, 1):
        cells = [_share(stage.crosstable, line.name, other.name) for other in lines]
        rows.append([str(number), clip_name(line.name, min(room, LONGEST_NAME), names), *cells])
    return align(rows, (1,), ink, gap=1)


def _share(table: Mapping[tuple[str, str], tuple[float, int]], bot: str, other: str) -> Cell:
    if (bot, other) not in table:
        return "  ·" if bot != other else "  -", "dim"
    points, games = table[bot, other]
    share = points / games
    return f"{100 * share:3.0f}", "good" if share > 0.5 else "bad" if share < 0.5 else ""


def final_table(result: ContestResult, ink: Styler, width: int) -> list[str]:
    ratings = {rating.name: rating for rating in result.ratings}
    staged = len(result.stages) > 1
    rows: list[list[Cell]] = [["#", "Bot", "Elo", "95% interval", "Reached" * staged]]
    for rank, name, stage, status in result.standings[:MOST_ROWS]:
        bot = printable(name), "bold" if rank == 1 else ""
        reached = (status, "bad") if status else clip_name(stage) * staged
        rows.append([str(rank), bot, *_rating_cells(ratings.get(name)), reached])
    note = [ink(f"  {line}", "dim") for line in wrap(result.intervals_note, max(width - 2, 20))]
    return _fitted(rows, (1, 4), ink, width) + _more(len(result.standings), ink) + note


def _rating_cells(rating: Rating | None) -> tuple[str, str]:
    if rating is None:
        return "", ""
    if rating.low is None or rating.high is None:
        return f"{round(rating.elo):+}", ""
    return f"{round(rating.elo):+}", f"{round(rating.low):+} to {round(rating.high):+}"


def _more(lines: int, ink: Styler) -> list[str]:
    rest = lines - MOST_ROWS
    return [ink(f"  and {rest:,} more, in standings.csv", "dim")] if rest > 0 else []
