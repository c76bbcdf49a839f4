"""The people on a roster."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.text import normalise, quote
from referee.base.textfile import open_limited
from referee.base.units import MB
from referee.bots.spec import LONGEST_NAME
from referee.contest.roster import table
from referee.contest.roster.alias_column import find_alias_column
from referee.contest.roster.spelling import id_key, name_key
from referee.errors import InputError

_LARGEST_ROSTER = 64 * MB
# Rows of Canvas's gradebook, and a spreadsheet's last.
_NOBODY = {"pointspossible", "teststudent", "total", "totals", "average"}
# Were these taken for a team, strangers would share a grade.
_NOTHING = re.compile(r"[-\u2013\u2014?]*|#?n/a|#[a-z/0]+[!?]|no (team|group)", re.IGNORECASE)
# Moodle's grading worksheet has "Participant 48" for the 48 in a download's names.
_PARTICIPANT = re.compile(r"[^\W\d_]{8,}(?:/in)? ?(\d+)")


@dataclass(frozen=True, eq=False)
class Participant:
    line: int
    cells: Sequence[str]
    name: str
    label: str  # the name, and an id if another has that name too
    ids: Sequence[str]
    alias: str
    team: str
    seed: int | None


@dataclass(frozen=True)
class Roster:
    file: str
    content: bytes
    columns: Sequence[str]
    people: Sequence[Participant]

    @property
    def has_aliases(self) -> bool:
        return any(person.alias for person in self.people)

    def teams(self) -> dict[Participant, list[Participant]]:
        """Each person's team. One who is in none is alone."""
        members: dict[object, list[Participant]] = defaultdict(list)
        for person in self.people:
            members[normalise(person.team) or person].append(person)
        return {person: team for team in members.values() for person in team}

    def error(self, person: Participant, problem: str) -> InputError:
        return InputError(f"{self.file}, line {person.line}: {problem}")


def read_roster(path: Path, only_alias_title: bool = False) -> Roster:
    """Read and check a roster. With `only_alias_title`, no other title gives aliases."""
    with open_limited(path, f"the roster {path}", "a roster", _LARGEST_ROSTER) as file:
        content = file.read()
    columns, lines = table.read_table(content, str(path))
    roles = [table.role_of(title) for title in columns]
    for role in (table.ALIAS, table.TEAM, table.SEED):
        if roles.count(role) > 1:
            raise InputError(f"{path} has two columns for `{role}`; remove one")
    if not only_alias_title and (at := find_alias_column(columns, lines, str(path))) is not None:
        roles = [None if role == table.ALIAS else role for role in roles]
        roles[at] = table.ALIAS
    found = (_person(line, roles, f"{path}, line {line.number}") for line in lines)
    # A row that has more than a name to go by, and comes twice, is one person.
    distinct = {tuple(person.cells) if person.ids else person: person for person in found if person}
    if not distinct:
        raise InputError(f"{path} lists nobody under its header")
    roster = Roster(str(path), content, columns, list(distinct.values()))
    roster = replace(roster, people=list(_with_namesakes_apart(roster)))
    _check_teams(roster)
    return roster


def _person(line: table.Line, roles: Sequence[str | None], place: str) -> Participant | None:
    cells: dict[str | None, list[str]] = defaultdict(list)
    for role, cell in zip(roles, line.cells, strict=True):
        if not role:
            continue
        if re.search("[\r\n].*[,;\t]", cell):
            raise InputError(f"{place}: a quote is left open")
        if not _NOTHING.fullmatch(cell) and (role, cell.casefold()) != (table.TEAM, "none"):
            cells[role].append(" ".join(cell.split()))
    whole, first, last, alias, team, seed = (
        "".join(cells[role][:1])
        for role in (table.NAME, table.FIRST, table.LAST, table.ALIAS, table.TEAM, table.SEED)
    )
    # Beside a column of first names, "Name" may be the last name or the whole.
    last = last or ("" if first.casefold() in whole.casefold().split() else whole)
    parts = " ".join(part for part in (first, last) if name_key(part))
    ids = [id.removeprefix("#") for id in cells[table.ID] if name_key(id)]
    ids += [found[1] for id in ids if (found := _PARTICIPANT.fullmatch(id))]
    name = (parts if first and last else whole or parts) or "".join(ids[:1])
    if not name and (alias or team):
        raise InputError(f"{place}: it has no name or id")
    if not name or name_key(name) in _NOBODY:
        return None
    if seed and not re.fullmatch("[1-9][0-9]{0,8}", id_key(seed)):
        raise InputError(f"{place}: a seed is a whole number from 1, not {quote(seed)}")
    if len(alias) > LONGEST_NAME:
        raise InputError(f"{place}: an alias may have {LONGEST_NAME} characters at most")
    place_in_order = int(id_key(seed)) if seed else None
    return Participant(line.number, line.cells, name, name, ids, alias, team, place_in_order)


def _with_namesakes_apart(roster: Roster) -> Iterator[Participant]:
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
    """Only members of one team may share an alias or a seed, and they have one seed."""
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
