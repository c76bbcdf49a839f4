"""Who may hand in: the roster's people and teams, or those who made a team. Each gets a link."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from referee.base.csv_writer import csv_text
from referee.base.files import make_private
from referee.base.text import normalise, pick, quote, to_nfc, unknown
from referee.contest.roster.field import Namer
from referee.contest.roster.people import Participant, Roster
from referee.contest.roster.private import Origin
from referee.contest.roster.spelling import id_key
from referee.errors import InputError
from referee.runs.folder.own_files import DerivedFiles
from referee.server.season import Season
from referee.server.store import Entrant, Person, Store, new_token

LINKS_FILE = "links.csv"
LONGEST_TEAM_NAME = 40
MOST_TEAMS = 1000

Team = Sequence[Participant]


def entrants_of_roster(
    roster: Roster, stored: Sequence[Entrant], in_use: Collection[str]
) -> list[Entrant]:
    """Return an entrant for each person or team on the roster.

    One that is `stored` keeps its link, however the roster has been corrected. It keeps its name
    too, if that is among those `in_use` in the ladder or by an upload.
    """
    teams = list({id(team): team for team in roster.teams().values()}.values())
    before = _recognise(teams, stored)
    entrants = [
        before.get(place, Entrant(None, "", new_token()))._replace(people=_people_of(team))
        for place, team in enumerate(teams)
    ]
    fixed = origins_of([each for each in entrants if each.name in in_use])
    namer = Namer(roster, {}, in_use, fixed)
    # In a secret order, so that the number in a stand-in says nothing of the name.
    for place in sorted(range(len(teams)), key=lambda place: entrants[place].token):
        entrant = entrants[place]
        entry = entrant.name if entrant.name in fixed else f"of line {teams[place][0].line}"
        entrants[place] = entrant._replace(name=namer.name(entry, teams[place]))
    origins = namer.origins()
    return [each._replace(stand_in=origins[each.name].stand_in) for each in entrants]


def _people_of(team: Team) -> list[Person]:
    return [Person(person.label, list(person.ids)) for person in team]


def _recognise(teams: Sequence[Team], stored: Sequence[Entrant]) -> dict[int, Entrant]:
    """Return the stored entrant that each team was, by its place: the one with most of its people.

    A person is known by an id that nobody else had, or failing that by name.
    """
    by_id, by_label = defaultdict(set), {}
    for number, entrant in enumerate(stored):
        for person in entrant.people:
            by_label[normalise(person.label)] = number, person
            for id in person.ids:
                by_id[id_key(id)].add(number)
    shared: Counter[tuple[int, int]] = Counter()
    for place, team in enumerate(teams):
        for member in team:
            found = {n for id in member.ids if len(ours := by_id[id_key(id)]) == 1 for n in ours}
            if not found and (namesake := by_label.get(normalise(member.label))):
                found = {namesake[0]}
            shared.update((place, number) for number in found)

    def has_same_name(place: int, number: int) -> bool:
        return any(stored[number].name in (each.alias, each.team) for each in teams[place])

    before, taken = {}, set()
    for place, number in sorted(shared, key=lambda pair: (-has_same_name(*pair), -shared[pair])):
        if place not in before and number not in taken:
            before[place] = stored[number]
            taken.add(number)
    return before


def origins_of(entrants: Sequence[Entrant]) -> Mapping[str, Origin]:
    """Return whose each entrant is, as a league takes it."""
    return {
        each.name: Origin(each.name, [person.label for person in each.people], each.stand_in)
        for each in entrants
    }


def tidy_team_name(text: str) -> str:
    """Return the name that somebody typed for their team, or refuse it."""
    name = to_nfc(" ".join(text.split()))
    if not any(letter.isalnum() for letter in name):
        raise InputError("A team's name needs a letter or a digit.")
    if len(name) > LONGEST_TEAM_NAME:
        raise InputError(f"A team's name may have {LONGEST_TEAM_NAME} characters at most.")
    if not name.isprintable() or "#" in name:
        raise InputError("A team's name may not have a # or an invisible character.")
    return name


def write_links(season: Season, entrants: Sequence[Entrant]) -> None:
    """Write links.csv. With a roster, it says whom to send each link to."""
    has_people = any(entrant.people for entrant in entrants)
    rows = [["name", "token", "path", *(["people", "email"] if has_people else [])]]
    for entrant in sorted(entrants, key=lambda entrant: entrant.name.casefold()):
        emails = (next((id for id in each.ids if "@" in id), "") for each in entrant.people)
        whom = [" & ".join(each.label for each in entrant.people), "; ".join(filter(None, emails))]
        rows.append([entrant.name, entrant.token, entrant.link, *(whom if has_people else [])])
    DerivedFiles(season.private).write(LINKS_FILE, csv_text(rows).encode())
    make_private(season.private / LINKS_FILE)


def replace_token(season: Season, store: Store, name: str) -> Entrant:
    """Give a new link to the entrant of this name, or of this person. The old one stops working."""
    with store.alone():
        entrant = _find_entrant(name, store.entrants())._replace(token=new_token())
        store.save_entrant(entrant)
        write_links(season, store.entrants())
    return entrant


def _find_entrant(text: str, entrants: Sequence[Entrant]) -> Entrant:
    found = [each for each in entrants if pick(text, [each.name])] or [
        each
        for each in entrants
        if any(pick(text, [person.label, *person.ids]) for person in each.people)
    ]
    if not found:
        raise InputError(unknown("entrant", text, (each.name for each in entrants)))
    if found[1:]:
        names = " or ".join(quote(each.name, 200) for each in found[:5])
        raise InputError(f"{quote(text)} could be {names}; say which")
    return found[0]
