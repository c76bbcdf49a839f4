"""The rows of grades.csv, which a benchmark stage gives."""

from collections.abc import Iterator, Sequence

from referee.contest.marks import Marks
from referee.contest.result import ContestResult
from referee.contest.roster.private import Identities

GRADES_FILE = "grades.csv"
_COLUMNS = ("score", "low", "high", "passed")
_DECIMALS = 4


def grade_rows(result: ContestResult, register: Identities | None) -> Iterator[Sequence[object]]:
    """A row for each person on the roster, in its order, and then for other entrants, by name."""
    columns = _by_title(result)
    own = ["status", *(f"{column}_{title}" for title in columns for column in _COLUMNS)]
    rosters = register.roster.columns if register else ()
    yield "name", *_apart_from(["name", *own], rosters), *own
    statuses = dict.fromkeys(result.record.playing, "played") | result.record.statuses
    statuses |= {entrant.name: "left out" for entrant in result.left_out}
    rows = list(_people(register)) if register else []
    others = statuses.keys() - {entrant for entrant, _, _ in rows}
    for name in sorted(others, key=lambda name: (name.casefold(), name)):
        rows.append((name, name, [""] * len(rosters)))
    for entrant, name, known in rows:
        cells = (cell for marks in columns.values() for cell in _cells(marks, entrant))
        yield name, *known, statuses.get(entrant, "absent"), *cells


def _people(register: Identities) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Each one's entrant, if any, the name to show, and their cells."""
    for person in register.roster.people:
        entrant = register.entrant_of.get(person, "")
        yield entrant, entrant or person.alias or person.team or person.label, person.cells


def _apart_from(own: Sequence[str], titles: Sequence[str]) -> Iterator[str]:
    taken = {title.casefold() for title in own}
    for title in titles:
        while title.casefold() in taken:
            title = f"roster_{title}"
        taken.add(title.casefold())
        yield title


def _by_title(result: ContestResult) -> dict[str, Marks]:
    """A baseline that a later stage uses again has that stage's name added."""
    columns: dict[str, Marks] = {}
    for stage in result.stages:
        for marks in stage.marks if stage.finished else ():
            name = marks.baseline.name
            columns[f"{name}_{stage.name}" if name in columns else name] = marks
    return columns


def _cells(marks: Marks, name: str) -> list[object]:
    share = marks.shares.get(name)
    figures = [round(figure, _DECIMALS) for figure in share[:3]] if share else [None] * 3
    return [*figures, {True: "yes", False: "no", None: None}[marks.passed(name)]]
