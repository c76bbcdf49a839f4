"""The columns of figures in the standings of a contest's stage, for the terminal and the site.

To add a column, yield it from `stage_columns`. Both tables put the rank and the bot's name first.
The contest's standings.csv has columns of its own, in contest/standings_csv.py.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from referee.contest.formats.interface import Format
from referee.contest.formats.standings import GAME_POINTS, Criterion, Standing


class Column(NamedTuple):
    """One column, whose `kind` says how its values are shown.

    A "share" is a percentage, and a "record" is wins, draws and losses. A "count" is a "number"
    that the site greys out only when it is 0. A narrow screen has only the main column and the
    record.
    """

    title: str
    value: Callable[[Standing], Any]
    kind: Literal["number", "count", "share", "record"] = "number"
    is_main: bool = False  # the figure that ranks go by, which is bold
    short_title: str = ""  # for the terminal, if `title` is too wide
    tooltip: str = ""  # for the site


def stage_columns(stage: Format, medium: Literal["terminal", "site"]) -> Iterator[Column]:
    """Yield the columns of a stage's standings from left to right."""
    first, *tiebreaks = stage.criteria
    if medium == "site" and first.is_share:
        yield Column(first.title, lambda line: line.values[0], "share", is_main=True)
    yield Column(
        stage.points.title,
        lambda line: line.points,
        is_main=not first.is_share,
        short_title=stage.points.short_title,
    )
    if medium == "terminal" and stage.points == GAME_POINTS:
        yield Column("Share", lambda line: line.share, "share", is_main=first.is_share)
    for index, criterion in enumerate(tiebreaks, 1):
        yield _tiebreak_column(criterion, index)
    yield Column(
        "W–D–L",
        lambda line: (line.wins, line.draws, line.losses),
        "record",
        short_title="W-D-L",
        tooltip="Games won, drawn and lost",
    )
    if medium == "site":
        yield Column("Forfeits", lambda line: line.forfeits, "count")


def _tiebreak_column(criterion: Criterion, index: int) -> Column:
    return Column(
        criterion.title,
        lambda line: line.values[index],
        "share" if criterion.is_share else "number",
        short_title=criterion.short_title,
        tooltip=f"A tie is broken on {criterion.words}",
    )
