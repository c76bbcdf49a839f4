"""How contests up to referee-run/2 read a roster's titles, and find whose an entry is."""

from referee.bots.downloads.platforms import Student
from referee.contest.roster.owners import Owners, PeopleIndex
from referee.contest.roster.spelling import id_key, words_of
from referee.contest.roster.titles import ALIAS, FIRST, ID, LAST, NAME, SEED, TEAM, Titles

_TITLES_BY_ROLE = {
    NAME: "name fullname realname student studentname displayname sortablename participant person"
    " lastfirst namelastfirst vollstandigername nomcomplet nombrecompleto",
    FIRST: "first firstname firstnames givenname givennames forename vorname prenom nombre",
    LAST: "last lastname surname familyname nachname nom nomdefamille apellido apellidos",
    ID: "entry user username userid studentid studentnumber studentno idnumber orgdefinedid"
    " sisuserid sisloginid loginid emailaddress githubusername matrikelnummer benutzername"
    " anmeldename identifiant",
    ALIAS: "alias aliases",
    TEAM: "team teamname",
    SEED: "seed",
}
SECOND_TITLES = Titles(
    {title: role for role, titles in _TITLES_BY_ROLE.items() for title in titles.split()},
    knows_aliases=False,
    needs_names=False,
)


class SecondPeopleIndex(PeopleIndex):
    """Takes any two ids that are equal for the same person's, whatever their kinds."""

    def find_owners(self, entry: str, student: Student) -> Owners:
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

    def _find_person(self, entry: str, student: Student) -> Owners:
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
