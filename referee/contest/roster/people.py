"""The people on a roster, with their names, ids, aliases, teams and seeds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.text import normalise, quote
from referee.base.textfile import open_limited
from referee.base.units import MB
from referee.bots.downloads.platforms import INTERNAL, MOODLE
from referee.bots.spec import LONGEST_NAME
from referee.contest.roster import titles
from referee.contest.roster.spelling import id_key, name_key
from referee.contest.roster.table import Line, read_table
from referee.contest.roster.titles import Titles
from referee.errors import InputError

_LARGEST_ROSTER = 64 * MB
# Names of rows that Canvas's gradebook adds, or that sum up a spreadsheet.
_NOT_PEOPLE = {"pointspossible", "teststudent", "total", "totals", "average"}
# Ways to write "none". If one were taken for a team's name, strangers would share a grade.
_EMPTY_CELL = re.compile(r"[-\u2013\u2014?]*|#?n/a|#[a-z/0]+[!?]|no (team|group)", re.IGNORECASE)
# Moodle's grading worksheet writes "Participant 48" for the id that is 48 in a download.
_PARTICIPANT = re.compile(r"[^\W\d_]{8,}(?:/in)? ?(\d+)")
# Its word for a participant, which is also all the name that an anonymous upload has.
MOODLE_WORD = re.compile(
    r"(participante?|partecipante|teilnehmer|deelnemer)(\W?in)?", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Participant:
    """One person on a roster."""

    line: int  # in the file
    cells: Sequence[str]  # the whole row, which grades.csv repeats
    name: str
    label: str  # the name, made unique with an id if somebody else has it too
    ids: Sequence[str]
    alias: str
    team: str
    seed: int | None
    kinds: Sequence[str]  # of its ids
    group: str


@dataclass(frozen=True)
class Roster:
    """The list of people who are expected to enter a contest."""

    file: str
    content: bytes
    columns: Sequence[str]
    people: Sequence[Participant]

    @property
    def has_aliases(self) -> bool:
        """Whether anybody has an alias. If so, no real name may be published."""
        return any(person.alias for person in self.people)

    def teams(self) -> dict[Participant, list[Participant]]:
        """Map each person to the members of their team, which is just them if they have none.

        Team-mates share one list object, so `is` tells whether two people are in the same team.
        """
        members: dict[object, list[Participant]] = defaultdict(list)
        for person in self.people:
            members[normalise(person.team) or person].append(person)
        return {person: team for team in members.values() for person in team}

    def error(self, person: Participant, problem: str) -> InputError:
        """Make an error that points to this person's line of the file."""
        return InputError(f"{self.file}, line {person.line}: {problem}")


def read_roster(path: Path, rules: Titles = Titles()) -> Roster:  # noqa: B008 - it is immutable
    """Read and check a roster file."""
    with open_limited(path, f"the roster {path}", "a roster", _LARGEST_ROSTER) as file:
        content = file.read()
    columns, lines = read_table(content, str(path), rules.roles)
    roles, rows = (
        [titles.role_of(title, rules.roles) for title in columns],
        [n.cells for n in lines],
    )
    if rules.needs_names:
        titles.check_names_found(columns, rows, str(path))
    for role in (titles.ALIAS, titles.TEAM, titles.SEED):
        if roles.count(role) > 1:
            raise InputError(f"{path} has two columns for `{role}`; remove one")
    if (
        rules.knows_aliases
        and (at := titles.find_alias_column(columns, rows, str(path))) is not None
    ):
        roles = [None if role == titles.ALIAS else role for role in roles]
        roles[at] = titles.ALIAS
    kinds = titles.kinds_of_ids(columns)
    found = (_read_person(line, roles, kinds, f"{path}, line {line.number}") for line in lines)
    # Identical rows with an id are one person. Without an id they may be namesakes.
    distinct = {tuple(person.cells) if person.ids else person: person for person in found if person}
    if not distinct:
        raise InputError(f"{path} lists nobody under its header")
    roster = Roster(str(path), content, columns, list(distinct.values()))
    roster = replace(roster, people=list(_label_namesakes(roster)))
    _check_teams(roster)
    return roster


def _read_person(
    line: Line, roles: Sequence[str | None], kinds: Sequence[str], place: str
) -> Participant | None:
    """Make a person of one row, or return None for a row that is not a person's."""
    cells: dict[str | None, list[str]] = defaultdict(list)
    kinds_of_ids = []
    for role, kind, cell in zip(roles, kinds, line.cells, strict=True):
        if not role:
            continue
        if re.search("[\r\n].*[,;\t]", cell):
            raise InputError(f"{place}: a quote is left open")
        if not _EMPTY_CELL.fullmatch(cell) and (role, cell.casefold()) != (titles.TEAM, "none"):
            cells[role].append(" ".join(cell.split()))
            kinds_of_ids += [kind] if role == titles.ID and name_key(cell) else []
    whole, first, last, alias, team, seed = (
        "".join(cells[role][:1])
        for role in (titles.NAME, titles.FIRST, titles.LAST, titles.ALIAS, titles.TEAM, titles.SEED)
    )
    # Beside a column of first names, "Name" may be the last name or the whole.
    last = last or ("" if first.casefold() in whole.casefold().split() else whole)
    parts = " ".join(part for part in (first, last, *cells[titles.SECOND_LAST]) if name_key(part))
    ids = [id.removeprefix("#") for id in cells[titles.ID] if name_key(id)]
    for found in filter(None, list(map(_PARTICIPANT.fullmatch, ids))):
        ids.append(found[1])
        kinds_of_ids.append(MOODLE if MOODLE_WORD.match(found[0]) else INTERNAL)
    name = (parts if first and last else whole or parts) or "".join(ids[:1])
    if not name and (alias or team):
        raise InputError(f"{place}: it has no name or id")
    if not name or name_key(name) in _NOT_PEOPLE:
        return None
    if seed and not re.fullmatch("[1-9][0-9]{0,8}", id_key(seed)):
        raise InputError(f"{place}: a seed is a whole number from 1, not {quote(seed)}")
    if len(alias) > LONGEST_NAME:
        raise InputError(f"{place}: an alias may have {LONGEST_NAME} characters at most")
    place_in_order = int(id_key(seed)) if seed else None
    group = "".join(cells[titles.GROUP][:1])
    return Participant(
        line.number, line.cells, name, name, ids, alias, team, place_in_order, kinds_of_ids, group
    )


def _label_namesakes(roster: Roster) -> Iterator[Participant]:
    """Yield the people, adding an id, alias or team to the label of any who share a name."""
    names = Counter(normalise(person.name) for person in roster.people)
    ids = Counter(id for person in roster.people for id in set(map(id_key, person.ids)))
    for person in roster.people:
        if names[normalise(person.name)] == 1:
            yield person
            continue
        own = [id for id in person.ids if ids[id_key(id)] == 1]
        own = own or list(filter(None, [person.alias, person.team]))
        if not own:
            raise roster.error(
                person, f"{quote(person.name)} is listed twice; remove one, or give each an `id`"
            )
        mark = min(own, key=lambda id: ("@" in id, " " in id, id))
        yield replace(person, label=f"{person.name} ({mark})")


def _check_teams(roster: Roster) -> None:
    """Refuse an alias or seed that two teams share, and a team that has two seeds."""
    teams = roster.teams()
    holders: dict[tuple[str, str], Participant] = {}
    seeds: dict[Participant, int] = {}  # by the team's first member
    for person in roster.people:
        for column, value in (("alias", person.alias), ("seed", str(person.seed or ""))):
            other = holders.setdefault((column, normalise(value)), person)
            if value and teams[other] is not teams[person]:
                raise roster.error(
                    person,
                    f"the {column} {quote(value)} is on line {other.line} too;"
                    " change one, or give both the same `team`",
                )
        if person.seed and seeds.setdefault(teams[person][0], person.seed) != person.seed:
            raise roster.error(person, f"the team {quote(person.team)} has two seeds; keep one")
