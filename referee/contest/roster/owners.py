"""Finds the people on a roster that an entry's name and ids stand for.

A match is certain if the teacher has named the entry, or if it has a person's whole name or their
id of the same kind, and nothing contradicts that. Anything else is a guess.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import starmap
from typing import NamedTuple

from referee.bots.downloads.platforms import CANVAS, GITHUB, INTERNAL, MOODLE, SCHOOL, Student
from referee.contest.roster.people import MOODLE_WORD, Participant, Roster
from referee.contest.roster.spelling import id_key, name_key, plain_words, rotations, words_of
from referee.contest.roster.titles import ENTRY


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
        self._ids_by_kind = _Index(roster, lambda p: map(_key, p.kinds, p.ids))
        self._groups = _Index(roster, lambda p: map(name_key, (p.group, p.team)))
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
        if named := self._ids_by_kind.find(_key(ENTRY, entry)):
            return Owners(named, by_id=True)
        members = [self._find_person(member.name, member) for member in student.team]
        people = [person for member in members for person in member.people]
        if not people:
            return self._find_person(entry, student._replace(ids=()) if members else student)
        pairs = zip(student.team, members, strict=True)
        unsure = [member.name for member, found in pairs if found.people and found.doubt]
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
        by_name = self._find_by_name(student.name)
        rotated = self._rotated_names.find("".join(words_of(student.name)))
        is_from_moodle = MOODLE in student.kinds
        if is_from_moodle and not rotated and (group := self._groups.find(name_key(student.name))):
            return Owners(group, by_id=True)  # its number is the group's, and says nothing more
        ids = _ids_of(entry, student)
        by_id = self._ids_by_kind.find(*starmap(_key, ids))
        if self._are_one(both := [person for person in by_id if person in (*by_name, *rotated)]):
            return Owners(both, by_id=True)
        if self._are_one(by_name):
            return Owners(by_name, _doubt_of_name(by_name, by_id, student))
        if self._are_one(by_id) and not by_name:
            if is_from_moodle and not _could_be_called(by_id[0], student.name):
                return Owners(by_id, "the name differs, and the number may be a group's")
            return Owners(by_id, by_id=True)
        logins = tuple(id for kind, id in student.ids_by_kind() if kind in (SCHOOL, GITHUB))
        similar, why = self._find_similar(student._replace(ids=logins))
        if not (by_name or by_id) and self._are_one(similar):
            return Owners(similar, why)
        alike = self._ids.find(*(id_key(id) for _, id in ids))
        if not by_id and self._are_one(alike := [p for p in alike if p in (by_name or alike)]):
            return Owners(alike, "an id fits, but it is of another kind than the roster's")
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
        found = [p for p in self._words.find(*words) if _one_holds_the_other(p.name, student.name)]
        return found, "one name holds the other"

    def _are_one(self, people: Sequence[Participant]) -> bool:
        """Whether they are one person, or all of one team."""
        return bool(people) and all(self.teams[p] is self.teams[people[0]] for p in people)


def _key(kind: str, id: str) -> str:
    """Return what is equal for equal ids of one kind, or nothing for an id that is no person's."""
    return "" if kind == INTERNAL else f"{kind} {id_key(id)}"


def _ids_of(entry: str, student: Student) -> list[tuple[str, str]]:
    """Return an entry's ids by kind. One that no platform has named may be called by an id."""
    if student.kinds:
        return student.ids_by_kind()
    own_names = (entry, student.name)
    return [*student.ids_by_kind(), *((k, n) for k in (SCHOOL, GITHUB, ENTRY) for n in own_names)]


def _one_holds_the_other(name: str, other: str) -> bool:
    """Whether one name has all the words of the other, which has at least two."""
    shorter, longer = sorted((set(plain_words(name)), set(plain_words(other))), key=len)
    return len(shorter) > 1 and shorter <= longer


def _could_be_called(person: Participant, name: str) -> bool:
    """Whether the name on a Moodle upload is like this person's, or is that of an anonymous one."""
    return _one_holds_the_other(person.name, name) or bool(MOODLE_WORD.fullmatch(name))


def _doubt_of_name(
    by_name: Sequence[Participant], by_id: Sequence[Participant], student: Student
) -> str:
    """Say why an entry may be a namesake's, if its id is not that of the person with its name."""
    if by_id:
        return f"the name fits, but its id is that of {by_id[0].label}"
    for kind, _ in student.ids_by_kind():
        if kind in (MOODLE, CANVAS) and all(kind in person.kinds for person in by_name):
            return f"the name fits, but the roster has another {kind} id"
    return ""
