"""Gives each person or team one entry, and says what was left over or uncertain."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.base.text import quote
from referee.bots.downloads.platforms import Student
from referee.contest.roster.matching import Directory, Owners
from referee.contest.roster.people import Participant, Roster
from referee.runs.entries import Entries

_MOST_NAMED = 20
# Builds the entries that it is given, and returns those that failed.
TryBuilds = Callable[[Collection[str]], set[str]]


@dataclass
class RollCall:
    """Entries go by the names that they have with no roster."""

    owners: dict[str, Sequence[Participant]] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    unmatched: dict[str, str] = field(default_factory=dict)  # each with any reason
    guesses: dict[str, str] = field(default_factory=dict)
    passed_over: dict[str, str] = field(default_factory=dict)  # for which other entry
    late: list[str] = field(default_factory=list)  # those of them that a platform marked so
    broken: Collection[str] = ()  # entries that were seen not to build

    def to_json(self) -> dict[str, Any]:
        return {
            "absent": self.absent,
            "unmatched": list(self.unmatched),
            "guesses": [
                {"entry": entry, "people": [p.label for p in self.owners[entry]], "reason": why}
                for entry, why in self.guesses.items()
            ],
            "passed_over": [
                {"entry": entry, "for": other, "late": entry in self.late}
                for entry, other in self.passed_over.items()
            ],
        }

    def in_words(self) -> dict[str, list[str]]:
        """Lines under their headings."""
        return {
            "Absent": self.absent,
            "Unmatched": [f"{e}: {why}" if why else e for e, why in self.unmatched.items()],
            "Matched by a guess": [
                f"{entry} is taken for {' & '.join(p.label for p in self.owners[entry])}: {why}"
                for entry, why in self.guesses.items()
            ],
            "Passed over": [
                f"{entry}{' (marked late)' if entry in self.late else ''}"
                f"{' (does not build)' if entry in self.broken else ''}, for {other}"
                for entry, other in self.passed_over.items()
            ],
        }

    def warnings(self) -> Iterator[str]:
        for heading, lines in self.in_words().items():
            more = "; and more, which --dry-run lists" if lines[_MOST_NAMED:] else ""
            if lines:
                yield f"{heading.lower()}: {'; '.join(lines[:_MOST_NAMED])}{more}"


def call_roll(
    roster: Roster, entries: Entries, exempt: Collection[str], try_builds: TryBuilds
) -> RollCall:
    """An entry that displaces another bot must first be seen to build."""
    directory = Directory(roster)
    found = {
        name: _owners(name, entries, directory) for name in entries.draws if name not in exempt
    }
    found |= _contested(found, entries)
    tried: set[str] = set()
    broken: set[str] = set()
    while True:
        call = _allot(found, entries, directory, broken)
        chosen = {other for name, other in call.passed_over.items() if name in entries.sources}
        if not (untried := chosen.intersection(entries.sources) - tried):
            present = {person for people in call.owners.values() for person in people}
            call.absent = [person.label for person in roster.people if person not in present]
            return call
        tried |= untried
        broken |= try_builds(untried)


def _allot(
    found: Mapping[str, Owners], entries: Entries, directory: Directory, broken: Collection[str]
) -> RollCall:
    call = RollCall(broken=broken)
    taken: dict[Participant, str] = {}
    merits = {name: _merit(name, found[name], entries, name in broken) for name in found}
    for name in sorted(found, key=merits.__getitem__, reverse=True):
        people, doubt, _ = found[name]
        team = list(dict.fromkeys(mate for person in people for mate in directory.teams[person]))
        free = [person for person in team if person not in taken]
        if name in entries.sources and entries.sources[name].sample and (doubt or not people):
            continue
        if not people:
            call.unmatched[name] = doubt
        elif not free and doubt:
            call.unmatched[name] = f"it is like {people[0].label}, who has another entry"
        elif not free:
            call.passed_over[name] = taken[team[0]]
            if name in entries.students and entries.students[name].late:
                call.late.append(name)
        else:
            call.owners[name] = free
            taken |= dict.fromkeys(free, name)
            if others := [quote(person.label) for person in team if person not in free]:
                doubt = f"it also names {', '.join(others)}, for whom another entry counts"
            if doubt:
                call.guesses[name] = doubt
    return call


def _owners(name: str, entries: Entries, directory: Directory) -> Owners:
    if name in entries.students:
        return directory.owners(name, entries.students[name])
    own = entries.own_names[name]
    if name in entries.sources and entries.sources[name].commit:
        own = own.rpartition("@")[0] or own
    found = directory.owners(name, Student(own))
    # Entries of one name have their folders' names added, as in `ana/bot`.
    if not (found.people or found.doubt) and (folder := name.rpartition("/")[0]):
        return directory.owners(name, Student(folder))
    return found


def _contested(found: Mapping[str, Owners], entries: Entries) -> dict[str, Owners]:
    """Two students of one download are two people, so a name that they share settles nothing."""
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


def _merit(name: str, owners: Owners, entries: Entries, is_broken: bool) -> tuple[Any, ...]:
    """Of one person's or team's entries, the greatest plays."""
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
