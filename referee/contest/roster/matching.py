"""Finds the people whom an entry's name and ids stand for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from referee.bots.downloads.platforms import Student
from referee.contest.roster.people import Participant, Roster
from referee.contest.roster.spelling import id_key, name_key, plain_words, rotations, words_of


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


class Directory:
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
