"""Makes the rows of grades.csv, which gives each person's marks in the benchmark stages."""

from collections.abc import Iterator, Sequence

from referee.contest.marks import Marks
from referee.contest.result import ContestResult
from referee.contest.roster.private import Identities

GRADES_FILE = "grades.csv"
_COLUMNS = ("score", "low", "high", "passed")
_DECIMALS = 4


def grade_rows(result: ContestResult, identities: Identities | None) -> Iterator[Sequence[object]]:
    """Yield the header, a row for each person in roster order, and then any other entrants."""
    columns = _marks_by_title(result)
    own_titles = ["status", *(f"{column}_{title}" for title in columns for column in _COLUMNS)]
    roster_titles = identities.roster.columns if identities else ()
    yield "name", *_distinct_titles(["name", *own_titles], roster_titles), *own_titles
    statuses = dict.fromkeys(result.record.playing, "played") | result.record.statuses
    statuses |= {entrant.name: "left out" for entrant in result.left_out}
    rows = list(_roster_rows(identities)) if identities else []
    others = statuses.keys() - {entrant for entrant, _, _ in rows}
    for name in sorted(others, key=lambda name: (name.casefold(), name)):
        rows.append((name, name, [""] * len(roster_titles)))
    for entrant, name, roster_cells in rows:
        cells = (cell for marks in columns.values() for cell in _cells(marks, entrant))
        yield name, *roster_cells, statuses.get(entrant, "absent"), *cells


def _roster_rows(identities: Identities) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Yield each person's entrant (empty if none), the name to show, and their roster cells."""
    for person in identities.roster.people:
        entrant = identities.entrant_of.get(person, "")
        yield entrant, entrant or person.alias or person.team or person.label, person.cells


def _distinct_titles(own_titles: Sequence[str], titles: Sequence[str]) -> Iterator[str]:
    """Yield the roster's column titles, with `roster_` before any that is already taken."""
    taken = {title.casefold() for title in own_titles}
    for title in titles:
        while title.casefold() in taken:
            title = f"roster_{title}"
        taken.add(title.casefold())
        yield title


def _marks_by_title(result: ContestResult) -> dict[str, Marks]:
    """Return the marks of the finished stages, by the title that their columns get.

    The title is the baseline's name. If an earlier stage has used that, the stage's name is added.
    """
    columns: dict[str, Marks] = {}
    for stage in result.stages:
        for marks in stage.marks if stage.finished else ():
            name = marks.baseline.name
            columns[f"{name}_{stage.name}" if name in columns else name] = marks
    return columns


def _cells(marks: Marks, name: str) -> list[object]:
    """Return one entrant's cells for one baseline, in the order of `_COLUMNS`."""
    share = marks.shares.get(name)
    figures = [round(figure, _DECIMALS) for figure in share[:3]] if share else [None] * 3
    return [*figures, {True: "yes", False: "no", None: None}[marks.passed(name)]]
