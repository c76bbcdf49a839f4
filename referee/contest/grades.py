"""Each person's marks in the benchmark stages, as grades.csv and gradebook.csv give them.

grades.csv has all that the teacher may need to know. gradebook.csv has only what a course platform
can import.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.contest.marks import Marks
from referee.contest.record import ContestRecord
from referee.contest.result import ContestResult
from referee.contest.roster.people import Participant
from referee.contest.roster.private import Identities, read_identities
from referee.contest.roster.titles import identifying_columns
from referee.contest.ruling import DISQUALIFIED
from referee.contest.submissions import Submission, read_submissions
from referee.runs.folder.own_files import GRADEBOOK_FILE, GRADES_FILE

ABSENT = "absent"
_MARK_COLUMNS = ("score", "low", "high", "passed")
_EVIDENCE_COLUMNS = ("in_doubt", "games")
_NOTE_COLUMNS = ("late", "identical", "guess", "regraded")
_DECIMALS = 4
_MOST_NAMED = 20
# How the column Status of Moodle's grading worksheet says so, as in "2 hours 5 mins late".
_LATE = re.compile(r"\d (sec|min|hour|day|year)s? late\b")
Rows = Iterator[Sequence[object]]


class PrivateFacts(NamedTuple):
    """What the grades need besides the logs."""

    identities: Identities | None  # with a roster
    submissions: Mapping[str, Submission]


class Grade(NamedTuple):
    """One row of grades.csv, apart from the marks: a person, or an entrant that is nobody's."""

    name: str  # the one that is published
    entrant: str  # empty for a person who has none
    person: Participant | None
    status: str
    late: bool
    identical: Sequence[str]  # all the entrants whose files are the same, if there are several
    guess: str  # whose an entrant may be, or which entrant may be a person's


def grade_file_names(record: ContestRecord) -> list[str]:
    """Return the names of the files of grades that a contest may have."""
    if not record.baselines:
        return []
    return [GRADES_FILE, GRADEBOOK_FILE] if record.edition.has_gradebook else [GRADES_FILE]


def read_private_facts(out: Path, record: ContestRecord) -> PrivateFacts | None:
    """Read what the grades need, or return None if the folder has only what was published."""
    identities = read_identities(out, record.edition) if record.has_roster else None
    submissions = read_submissions(out) if record.edition.has_gradebook else {}
    if submissions is None or (record.has_roster and not identities):
        return None
    return PrivateFacts(identities, submissions)


def grade_files(result: ContestResult) -> dict[str, Rows]:
    """Return the rows of each file of grades, by its name."""
    if (facts := read_private_facts(result.out, result.record)) is None:
        return {}
    grades = list_grades(result, facts)
    files = {GRADES_FILE: _grade_rows(result, grades, facts.identities)}
    if facts.identities and result.record.edition.has_gradebook:
        files[GRADEBOOK_FILE] = _gradebook_rows(result, grades, facts.identities)
    return files


def list_grades(result: ContestResult, facts: PrivateFacts) -> list[Grade]:
    """List each person in the roster's order, and then any other entrants."""
    record, (identities, submissions) = result.record, facts
    statuses = dict.fromkeys(record.playing, "played") | record.statuses
    statuses |= {entrant.name: "left out" for entrant in result.left_out}
    late = {name for name, own in submissions.items() if own.late}
    late |= {ruling.name or "" for ruling in record.admissions if not ruling.replaced}
    alike = defaultdict(list)
    for name, own in submissions.items():
        alike[own.content].append(name)
    identical = {n: names for key, names in alike.items() if key and names[1:] for n in names}
    of_entrant, of_person = _guesses(identities)

    def grade(name: str, entrant: str, person: Participant | None) -> Grade:
        is_late = entrant in late or bool(person and any(map(_LATE.search, person.cells)))
        guess = of_person.get(person.label, "") if person else of_entrant.get(entrant, "")
        status = statuses.get(entrant, ABSENT)
        return Grade(name, entrant, person, status, is_late, identical.get(entrant, ()), guess)

    grades = []
    for person in identities.roster.people if identities else ():
        entrant = identities.entrant_of.get(person, "") if identities else ""
        grades.append(
            grade(entrant or person.alias or person.team or person.label, entrant, person)
        )
    others = statuses.keys() - {each.entrant for each in grades}
    return grades + [grade(n, n, None) for n in sorted(others, key=lambda n: (n.casefold(), n))]


def full_name(entrant: str, identities: Identities | None) -> str:
    """Return an entrant's name, with its owner's or its entry's if that is another."""
    real = identities.real_name(entrant) if identities else entrant
    return entrant if real == entrant else f"{entrant} ({real})"


def marks_by_title(result: ContestResult) -> dict[str, Marks]:
    """Return the marks of the finished stages, by the title that their columns get.

    The title is the baseline's name. If an earlier stage has used that, the stage's name is added.
    """
    columns: dict[str, Marks] = {}
    for stage in result.stages:
        for marks in stage.marks if stage.finished else ():
            name = marks.baseline.name
            columns[f"{name}_{stage.name}" if name in columns else name] = marks
    return columns


def _guesses(identities: Identities | None) -> tuple[dict[str, str], dict[str, str]]:
    """Put each guess in words, by its entrant, and again by the label of each of its people."""
    of_entrant, of_person = dict[str, str](), dict[str, str]()
    for name, origin in identities.origins.items() if identities else ():
        if origin.guessed:
            of_entrant[name] = f"a guess: {' & '.join(origin.guessed)}; {origin.doubt}"
            words = f"a guess: the entry {origin.entry}; {origin.doubt}"
            of_person |= dict.fromkeys(origin.guessed, words)
    return of_entrant, of_person


def _grade_rows(
    result: ContestResult, grades: Sequence[Grade], identities: Identities | None
) -> Rows:
    """Yield the header and the rows of grades.csv."""
    columns, is_whole = marks_by_title(result), result.record.edition.has_gradebook
    regraded = {ruling.name for ruling in result.record.regrades}
    own_titles = ["status", *(f"{each}_{title}" for title in columns for each in _MARK_COLUMNS)]
    if is_whole:
        own_titles += (f"{each}_{title}" for title in columns for each in _EVIDENCE_COLUMNS)
        own_titles += _NOTE_COLUMNS
    roster_titles = identities.roster.columns if identities else ()
    yield "name", *_distinct_titles(["name", *own_titles], roster_titles), *own_titles
    for name, entrant, person, status, late, identical, guess in grades:
        row: list[object] = [name, *(person.cells if person else [""] * len(roster_titles)), status]
        for marks in columns.values():
            # Until a guess is settled, its person has neither passed nor failed.
            row += [None] * len(_MARK_COLUMNS) if guess and person else _mark_cells(marks, entrant)
        if is_whole:
            row += (cell for marks in columns.values() for cell in _evidence_cells(marks, entrant))
            others = [full_name(n, identities) for n in identical[:_MOST_NAMED] if n != entrant]
            others += ["…"] if identical[_MOST_NAMED:] else []
            row += _yes_no(late), "; ".join(others), guess, _yes_no(entrant in regraded)
        yield row


def _gradebook_rows(result: ContestResult, grades: Sequence[Grade], identities: Identities) -> Rows:
    """Yield the header and the rows of gradebook.csv. An empty score imports as no grade."""
    columns, titles = marks_by_title(result), identities.roster.columns
    identifying = identifying_columns(titles)
    yield *(titles[at] for at in identifying), *(f"score_{title}" for title in columns)
    for grade in grades:
        if grade.person:
            entrant = "" if grade.status == DISQUALIFIED else grade.entrant
            scores = (_mark_cells(marks, entrant)[0] for marks in columns.values())
            yield *(grade.person.cells[at] for at in identifying), *scores


def _distinct_titles(own_titles: Sequence[str], titles: Sequence[str]) -> Iterator[str]:
    """Yield the roster's column titles, with `roster_` before any that is already taken."""
    taken = {title.casefold() for title in own_titles}
    for title in titles:
        while title.casefold() in taken:
            title = f"roster_{title}"
        taken.add(title.casefold())
        yield title


def _mark_cells(marks: Marks, name: str) -> list[object]:
    """Return one entrant's cells for one baseline, in the order of `_MARK_COLUMNS`."""
    share = marks.shares.get(name)
    figures = [round(figure, _DECIMALS) for figure in share[:3]] if share else [None] * 3
    return [*figures, _yes_no(marks.passed(name))]


def _evidence_cells(marks: Marks, name: str) -> list[object]:
    """Return one entrant's cells for one baseline, in the order of `_EVIDENCE_COLUMNS`."""
    is_judged = name in marks.shares and marks.baseline.mark is not None
    return [_yes_no(marks.is_in_doubt(name) if is_judged else None), marks.played.get(name)]


def _yes_no(answer: bool | None) -> str | None:
    return None if answer is None else "yes" if answer else "no"
