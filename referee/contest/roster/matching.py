"""Works out which entry belongs to which person or team on the roster.

`assign_entries` gives each person or team at most one entry, and reports what was left over or
uncertain. An entry that is only guessed to be somebody's is nobody's.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.base.text import quote
from referee.bots.downloads.platforms import Student
from referee.contest.edition import ContestEdition
from referee.contest.roster.owners import Owners, PeopleIndex
from referee.contest.roster.people import Participant, Roster
from referee.runs.entries import Entries

_MOST_NAMED = 20
# Builds the entries that it is given, and returns those that failed.
TryBuilds = Callable[[Collection[str]], set[str]]


@dataclass
class RosterReport:
    """How the entries compare with the roster.

    Entries appear under the names that they would have with no roster, and people under their
    labels.
    """

    owners: dict[str, Sequence[Participant]] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)  # people with no entry
    unmatched: dict[str, str] = field(default_factory=dict)  # entries with no owner, and why
    guesses: dict[str, Owners] = field(default_factory=dict)  # entries with unsure owners
    passed_over: dict[str, str] = field(default_factory=dict)  # entries, and what plays instead
    late: list[str] = field(default_factory=list)  # passed-over entries that were marked late
    broken: Collection[str] = ()  # entries that were seen not to build

    def to_json(self) -> dict[str, Any]:
        """Return the fields that the roster adds to a dry run's `--json`."""
        return {
            "absent": self.absent,
            "unmatched": list(self.unmatched),
            "guesses": [
                {"entry": entry, "people": [p.label for p in people], "reason": why}
                for entry, (people, why, _) in self.guesses.items()
            ],
            "passed_over": [
                {"entry": entry, "for": other, "late": entry in self.late}
                for entry, other in self.passed_over.items()
            ],
        }

    def in_words(self) -> dict[str, list[str]]:
        """Return the report as lines of text, by heading."""
        return {
            "Absent": self.absent,
            "Unmatched": [f"{e}: {why}" if why else e for e, why in self.unmatched.items()],
            "Only a guess": [
                f"{entry} may be that of {' & '.join(p.label for p in people)}: {why}"
                for entry, (people, why, _) in self.guesses.items()
            ],
            "Passed over": [
                f"{entry}{' (marked late)' if entry in self.late else ''}"
                f"{' (does not build)' if entry in self.broken else ''}"
                f", because {other} plays in its place"
                for entry, other in self.passed_over.items()
            ],
        }

    def warnings(self) -> Iterator[str]:
        """Yield a one-line warning for each heading that has anything under it."""
        for heading, lines in self.in_words().items():
            more = "; and more, which --dry-run lists" if lines[_MOST_NAMED:] else ""
            if lines:
                yield f"{heading.lower()}: {'; '.join(lines[:_MOST_NAMED])}{more}"


def assign_entries(
    roster: Roster,
    entries: Entries,
    exempt: Collection[str],
    try_builds: TryBuilds,
    edition: ContestEdition,
    known: Mapping[str, Sequence[str]],
) -> RosterReport:
    """Give each person or team on the roster at most one entry.

    Entries in `exempt`, such as baselines, belong to nobody. An entry that is preferred to another
    is built first, so that a broken one gives way to one that works. For some entries, the labels
    of the owners are `known` already.
    """
    index = edition.people_index(roster)
    found = {
        name: _find_owners(name, entries, index) for name in entries.draws if name not in exempt
    }
    people = {person.label: person for person in roster.people}
    for name in found.keys() & known:
        if owners := [people[label] for label in known[name] if label in people]:
            found[name] = Owners(owners, by_id=True)
    found |= _find_contested(found, entries)
    tried: set[str] = set()
    broken: set[str] = set()
    while True:
        report = _allot(found, entries, index, broken)
        chosen = {other for name, other in report.passed_over.items() if name in entries.sources}
        if not (untried := chosen.intersection(entries.sources) - tried):
            present = {person for team in report.owners.values() for person in team}
            report.absent = [person.label for person in roster.people if person not in present]
            for name in () if edition.trusts_guesses else report.guesses:
                del report.owners[name]
            return report
        tried |= untried
        broken |= try_builds(untried)


def _allot(
    found: Mapping[str, Owners], entries: Entries, index: PeopleIndex, broken: Collection[str]
) -> RosterReport:
    """Hand out the entries in order of priority, each to those of its owners who have none."""
    report = RosterReport(broken=broken)
    taken: dict[Participant, str] = {}
    priorities = {name: _priority(name, found[name], entries, name in broken) for name in found}
    for name in sorted(found, key=priorities.__getitem__, reverse=True):
        people, doubt, _ = found[name]
        team = list(dict.fromkeys(mate for person in people for mate in index.teams[person]))
        free = [person for person in team if person not in taken]
        if name in entries.sources and entries.sources[name].sample and (doubt or not people):
            continue  # a sample bot is not expected to be anybody's
        if not people:
            report.unmatched[name] = doubt
        elif not free and doubt:
            report.unmatched[name] = f"it is like {people[0].label}, who has another entry"
        elif not free:
            report.passed_over[name] = taken[team[0]]
            if name in entries.students and entries.students[name].late:
                report.late.append(name)
        else:
            report.owners[name] = free
            taken |= dict.fromkeys(free, name)
            if others := [quote(person.label) for person in team if person not in free]:
                doubt = f"it also names {', '.join(others)}, for whom another entry counts"
            if doubt:
                report.guesses[name] = Owners(free, doubt)
    return report


def _find_owners(name: str, entries: Entries, index: PeopleIndex) -> Owners:
    """Find an entry's owners, from its platform's record, or its own name, or its folder's."""
    if name in entries.students:
        return index.find_owners(name, entries.students[name])
    own = entries.own_names[name]
    if name in entries.sources and entries.sources[name].commit:
        own = own.rpartition("@")[0] or own
    found = index.find_owners(name, Student(own))
    # Entries that share a name get their folder's too, as in `ana/bot`, which may be the owner's.
    if not (found.people or found.doubt) and (folder := name.rpartition("/")[0]):
        return index.find_owners(name, Student(folder))
    return found


def _find_contested(found: Mapping[str, Owners], entries: Entries) -> dict[str, Owners]:
    """Return the entries that lose their owner because another entry matches that person too.

    Two students in one download are two people, so a name that fits both identifies neither. A
    match by id stands, and so does a certain match against mere guesses.
    """
    claims = defaultdict(list)
    for name, owners in found.items():
        if name in entries.students and len(owners.people) == 1:
            claims[entries.draws[name], owners.people[0]].append(name)
    return {
        name: Owners((), f"another entry could also be {person.label}")
        for (_, person), names in claims.items()
        for name in names
        if not found[name].by_id
        and any(other != name and (found[name].doubt or not found[other].doubt) for other in names)
    }


def _priority(name: str, owners: Owners, entries: Entries, is_broken: bool) -> tuple[Any, ...]:
    """Return a sort key. Of one person's or team's entries, that with the greatest key plays.

    It prefers, in order: a certain match, a program that was found, one that builds, one that the
    contest file names by itself, one from a later line of that file, and the last handed in.
    """
    draw, student = entries.draws[name], entries.students.get(name)
    handed_in = student.time if student and student.time else datetime.min
    return (
        not owners.doubt,
        name in entries.sources,
        not is_broken,
        draw is None,
        draw or 0,
        handed_in,
    )
