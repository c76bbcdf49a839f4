"""Works out which entry belongs to which person or team on the roster.

`PeopleIndex` finds the people that an entry's name and ids stand for. `assign_entries` then gives
each person or team at most one entry, and reports what was left over or uncertain.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from referee.base.text import quote
from referee.bots.downloads.platforms import Student
from referee.contest.roster.people import Participant, Roster
from referee.contest.roster.spelling import id_key, name_key, plain_words, rotations, words_of
from referee.runs.entries import Entries

_MOST_NAMED = 20
# Builds the entries that it is given, and returns those that failed.
TryBuilds = Callable[[Collection[str]], set[str]]


class Owners(NamedTuple):
    """The people that an entry seems to belong to."""

    people: Sequence[Participant] = ()
    doubt: str = ""  # why `people` are only a guess, or why there are none
    by_id: bool = False  # they were found by an id, and not just by a name


class _Index:
    """Looks people up by one kind of key, of which each person may have several."""

    def __init__(self, roster: Roster, keys: Callable[[Participant], Iterable[str]]) -> None:
        self._people: dict[str, list[Participant]] = defaultdict(list)
        for person in roster.people:
            for key in filter(None, set(keys(person))):
                self._people[key].append(person)

    def find(self, *keys: str) -> list[Participant]:
        """Return the people who have any of these keys."""
        return list(dict.fromkeys(person for key in keys for person in self._people.get(key, ())))


class PeopleIndex:
    """Looks up a roster's people by name or id, however that is spelled."""

    def __init__(self, roster: Roster) -> None:
        self.teams = roster.teams()
        self._ids = _Index(roster, lambda p: map(id_key, p.ids))
        self._names = _Index(roster, lambda p: map(name_key, (p.name, p.label)))
        self._rotated_names = _Index(roster, lambda p: rotations(words_of(p.name)))
        self._aliases_and_teams = _Index(roster, lambda p: map(name_key, (p.alias, p.team)))
        self._unaccented_names = _Index(roster, lambda p: rotations(plain_words(p.name)))
        self._mailboxes = _Index(roster, lambda p: (name_key(i.partition("@")[0]) for i in p.ids))
        self._words = _Index(roster, lambda p: plain_words(p.name))

    def find(self, text: str) -> list[Participant]:
        """Return everybody who has this name, alias, team or id."""
        return self._find_by_name(text) or self._ids.find(id_key(text))

    def find_owners(self, entry: str, student: Student) -> Owners:
        """Find the owners of an entry, given its name and what is known of who handed it in."""
        if not student.team:
            return self._find_person(entry, student)
        members = [self._find_person(member.name, member) for member in student.team]
        people = [person for member in members for person in member.people]
        pairs = zip(student.team, members, strict=True)
        unsure = [member.name for member, found in pairs if found.doubt or not found.people]
        if not people:
            return self._find_person(entry, student._replace(ids=()))
        doubt = f"its team has {', '.join(unsure)}, not found for certain" if unsure else ""
        return Owners(list(dict.fromkeys(people)), doubt, by_id=True)

    def _find_by_name(self, text: str) -> list[Participant]:
        """Find people by their name as written, or else rotated, or else by alias or team."""
        key, as_written = name_key(text), "".join(words_of(text))
        return (
            self._names.find(key)
            or self._rotated_names.find(as_written)
            or self._aliases_and_teams.find(key)
        )

    def _find_person(self, entry: str, student: Student) -> Owners:
        """Find one person or team. It tries id and name together, then each alone, then guesses."""
        by_id = self._ids.find(*map(id_key, (entry, student.name, *student.ids)))
        by_name = self._find_by_name(student.name)
        rotated = self._rotated_names.find("".join(words_of(student.name)))
        if self._are_one(both := [person for person in by_id if person in (*by_name, *rotated)]):
            return Owners(both, by_id=True)
        if self._are_one(by_name):
            # The name wins, since a platform's ids and a school's may overlap by chance.
            doubt = f"the name fits, but its id is that of {by_id[0].label}" if by_id else ""
            return Owners(by_name, doubt)
        similar, why = self._find_similar(student)
        if self._are_one(by_id) and not by_name:
            is_id = self._ids.find(id_key(student.name), id_key(entry))
            doubt = "" if is_id or by_id[0] in similar else "the id fits, but the name differs"
            return Owners(by_id, doubt, by_id=True)
        if not (by_name or by_id) and self._are_one(similar):
            return Owners(similar, why)
        rivals = [person.label for person in (by_name or by_id or similar)[:5]]
        return Owners((), f"it could be {' or '.join(rivals)}" if rivals else "")

    def _find_similar(self, student: Student) -> tuple[list[Participant], str]:
        """Guess at people with a similar name or id. Return them, and the reason for the guess."""
        words = plain_words(student.name)
        if found := self._unaccented_names.find("".join(words)):
            return found, "the names differ only in accents"
        if found := self._mailboxes.find(*map(name_key, (student.name, *student.ids))):
            return found, "it is how their address or id begins"
        if found := self._ids.find(*(id_key(word) for word in words if len(word) > 3)):
            return found, "its name holds their id"
        found = []
        for person in self._words.find(*words):
            shorter, longer = sorted((set(words), set(plain_words(person.name))), key=len)
            if len(shorter) > 1 and shorter <= longer:
                found.append(person)
        return found, "one name holds the other"

    def _are_one(self, people: Sequence[Participant]) -> bool:
        """Whether they are one person, or all of one team."""
        return bool(people) and all(self.teams[p] is self.teams[people[0]] for p in people)


@dataclass
class RosterReport:
    """How the entries compare with the roster.

    Entries appear under the names that they would have with no roster, and people under their
    labels.
    """

    owners: dict[str, Sequence[Participant]] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)  # people with no entry
    unmatched: dict[str, str] = field(default_factory=dict)  # entries with no owner, and why
    guesses: dict[str, str] = field(default_factory=dict)  # entries with unsure owners, and why
    passed_over: dict[str, str] = field(default_factory=dict)  # entries, and what plays instead
    late: list[str] = field(default_factory=list)  # passed-over entries that were marked late
    broken: Collection[str] = ()  # entries that were seen not to build

    def to_json(self) -> dict[str, Any]:
        """Return the fields that the roster adds to a dry run's `--json`."""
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
        """Return the report as lines of text, by heading."""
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
        """Yield a one-line warning for each heading that has anything under it."""
        for heading, lines in self.in_words().items():
            more = "; and more, which --dry-run lists" if lines[_MOST_NAMED:] else ""
            if lines:
                yield f"{heading.lower()}: {'; '.join(lines[:_MOST_NAMED])}{more}"


def assign_entries(
    roster: Roster, entries: Entries, exempt: Collection[str], try_builds: TryBuilds
) -> RosterReport:
    """Give each person or team on the roster at most one entry.

    Entries in `exempt`, such as baselines, belong to nobody. An entry that is preferred to another
    is built first, so that a broken one gives way to one that works.
    """
    index = PeopleIndex(roster)
    found = {
        name: _find_owners(name, entries, index) for name in entries.draws if name not in exempt
    }
    found |= _find_contested(found, entries)
    tried: set[str] = set()
    broken: set[str] = set()
    while True:
        report = _allot(found, entries, index, broken)
        chosen = {other for name, other in report.passed_over.items() if name in entries.sources}
        if not (untried := chosen.intersection(entries.sources) - tried):
            present = {person for people in report.owners.values() for person in people}
            report.absent = [person.label for person in roster.people if person not in present]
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
                report.guesses[name] = doubt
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
