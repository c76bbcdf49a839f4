"""Finds the people whom an entry's name and ids stand for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from referee.base.text import quoted
from referee.bots.downloads import Student
from referee.contest.roster.people import Participant, Roster
from referee.contest.roster.spelling import id_key, name_key, plain_words, rotations, words_of
from referee.runs.entries import Entries

_MOST_NAMED = 20
# Builds the entries that it is given, and returns those that failed.
TryBuilds = Callable[[Collection[str]], set[str]]


class Owners(NamedTuple):
    """If there are no `people`, `doubt` may say why. Otherwise it makes them a guess."""

    people: Sequence[Participant] = ()
    doubt: str = ""
    by_id: bool = False


class _Index:
    def __init__(self, roster: Roster, keys: Callable[[Participant], Iterable[str]]) -> None:
        self._people: dict[str, list[Participant]] = defaultdict(list)
        for person in roster.people:
            for key in filter(None, set(keys(person))):
                self._people[key].append(person)

    def find(self, *keys: str) -> list[Participant]:
        return list(dict.fromkeys(person for key in keys for person in self._people.get(key, ())))


class PeopleIndex:
    def __init__(self, roster: Roster) -> None:
        self.teams = roster.teams()
        self._ids = _Index(roster, lambda p: map(id_key, p.ids))
        self._names = _Index(roster, lambda p: map(name_key, (p.name, p.label)))
        self._turned = _Index(roster, lambda p: rotations(words_of(p.name)))
        self._chosen = _Index(roster, lambda p: map(name_key, (p.alias, p.team)))
        self._plain = _Index(roster, lambda p: rotations(plain_words(p.name)))
        self._mailboxes = _Index(roster, lambda p: (name_key(i.partition("@")[0]) for i in p.ids))
        self._words = _Index(roster, lambda p: plain_words(p.name))

    def called(self, text: str) -> list[Participant]:
        """All who have this name, id, alias or team."""
        return self._named(text) or self._ids.find(id_key(text))

    def owners(self, entry: str, student: Student) -> Owners:
        if not student.team:
            return self._one(entry, student)
        members = [self._one(member.name, member) for member in student.team]
        people = [person for member in members for person in member.people]
        pairs = zip(student.team, members, strict=True)
        unsure = [member.name for member, found in pairs if found.doubt or not found.people]
        if not people:
            return self._one(entry, student._replace(ids=()))
        doubt = f"its team has {', '.join(unsure)}, not found for certain" if unsure else ""
        return Owners(list(dict.fromkeys(people)), doubt, by_id=True)

    def _named(self, text: str) -> list[Participant]:
        key, as_written = name_key(text), "".join(words_of(text))
        return self._names.find(key) or self._turned.find(as_written) or self._chosen.find(key)

    def _one(self, entry: str, student: Student) -> Owners:
        by_id = self._ids.find(*map(id_key, (entry, student.name, *student.ids)))
        by_name = self._named(student.name)
        turned = self._turned.find("".join(words_of(student.name)))
        if self._are_one(both := [person for person in by_id if person in (*by_name, *turned)]):
            return Owners(both, by_id=True)
        if self._are_one(by_name):
            # A platform's numbers and a school's may overlap by chance.
            doubt = f"the name fits, but its id is that of {by_id[0].label}" if by_id else ""
            return Owners(by_name, doubt)
        alike, why = self._alike(student)
        if self._are_one(by_id) and not by_name:
            is_id = self._ids.find(id_key(student.name), id_key(entry))
            doubt = "" if is_id or by_id[0] in alike else "the id fits, but the name differs"
            return Owners(by_id, doubt, by_id=True)
        if not (by_name or by_id) and self._are_one(alike):
            return Owners(alike, why)
        rivals = [person.label for person in (by_name or by_id or alike)[:5]]
        return Owners((), f"it could be {' or '.join(rivals)}" if rivals else "")

    def _alike(self, student: Student) -> tuple[list[Participant], str]:
        words = plain_words(student.name)
        if found := self._plain.find("".join(words)):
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


def assign_entries(
    roster: Roster, entries: Entries, exempt: Collection[str], try_builds: TryBuilds
) -> RosterReport:
    """An entry that displaces another bot must first be seen to build."""
    directory = PeopleIndex(roster)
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
    found: Mapping[str, Owners], entries: Entries, directory: PeopleIndex, broken: Collection[str]
) -> RosterReport:
    call = RosterReport(broken=broken)
    taken: dict[Participant, str] = {}
    performances = {name: _merit(name, found[name], entries, name in broken) for name in found}
    for name in sorted(found, key=performances.__getitem__, reverse=True):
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
            if others := [quoted(person.label) for person in team if person not in free]:
                doubt = f"it also names {', '.join(others)}, for whom another entry counts"
            if doubt:
                call.guesses[name] = doubt
    return call


def _owners(name: str, entries: Entries, directory: PeopleIndex) -> Owners:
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
