"""Grades in the terminal: what a class's teacher must act on, and one submission's marks."""

import sys
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import TYPE_CHECKING

from referee.base.text import printable
from referee.contest.grades import (
    ABSENT,
    PrivateFacts,
    full_name,
    list_grades,
    marks_by_title,
    read_private_facts,
)
from referee.contest.result import ContestResult
from referee.output.terminal.style import Styler

if TYPE_CHECKING:
    from referee.contest.one_grade import GradeResult

_MOST_NAMED = 20


def print_grade(result: "GradeResult") -> None:
    """Print whether one submission passed, any problem that it had, and its marks."""
    styler = Styler(sys.stdout)
    verdict = styler("pass", "good") if result.passed else styler("fail", "bad")
    print(f"{styler(printable(result.name), 'bold')}: {verdict}{', in doubt' * result.in_doubt}")
    if result.problem:
        print(f"  {printable(result.problem)}")
    for line in result.output.splitlines():
        print(styler(f"    │ {line}", "dim"))
    for mark in (mark for mark in result.marks if mark.games):
        print(f"  Against {printable(mark.name)}: {mark.in_words}")
    print(styler("Logs       ", "dim") + printable(str(result.out)))


def lines_to_check(result: ContestResult, styler: Styler, width: int) -> Iterator[str]:
    """Yield a heading for each kind of problem that the grades have, and below it who has it."""
    facts = read_private_facts(result.out, result.record) or PrivateFacts(None, {})
    for heading, items in _problems(result, facts):
        if listed := list(dict.fromkeys(items)):
            if rest := len(listed[_MOST_NAMED:]):
                listed[_MOST_NAMED:] = [f"and {rest:,} more, in grades.csv"]
            yield f"  {styler(printable(heading), 'bad')}"
            text = printable("; ".join(listed))
            yield from (f"    {s}" for s in wrap(text, max(width - 4, 20), break_on_hyphens=False))


def _problems(result: ContestResult, facts: PrivateFacts) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield each kind of problem, the most urgent first, with those who have it."""
    grades, identities = list_grades(result, facts), facts.identities

    def named(entrant: str) -> str:
        return full_name(entrant, identities)

    if identities:
        origins = [identities.origins.get(each.entrant) for each in grades if not each.person]
        advice = "to give it to a person, put its name in the roster's column `entry`, and resume"
        guesses = (o for o in origins if o and o.guessed)
        yield (
            f"Only a guess, so not in the gradebook ({advice})",
            (f"{o.entry} may be that of {' & '.join(o.guessed)} ({o.doubt})" for o in guesses),
        )
        yield (
            f"Nobody's, so not in the gradebook ({advice})",
            (origin.entry for origin in origins if origin and not origin.guessed),
        )
    yield (
        "Absent, so with no score",
        (g.person.label for g in grades if g.person and g.status == ABSENT and not g.guess),
    )
    for title, marks in marks_by_title(result).items():
        yield f"In doubt against {title}", map(named, marks.in_doubt)
    groups = dict.fromkeys(tuple(each.identical[:_MOST_NAMED]) for each in grades if each.identical)
    yield "Identical entries", (" = ".join(map(named, names)) for names in groups)
    yield "Late", (named(each.entrant) for each in grades if each.late and each.entrant)
