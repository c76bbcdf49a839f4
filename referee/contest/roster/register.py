"""The roster, and whose each entrant is, as a run keeps them in OUT/private/."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.base.text import pick, quote
from referee.contest.roster.matching import Directory
from referee.contest.roster.people import Participant, Roster, read_roster
from referee.errors import InputError
from referee.runs.settings import edition_in

PRIVATE_FOLDER = "private"
ROSTER_FILE = f"{PRIVATE_FOLDER}/roster.csv"
_ORIGINS_FILE = f"{PRIVATE_FOLDER}/entrants.json"


class Origin(NamedTuple):
    """Where an entrant came from."""

    entry: str  # the name that it would have with no roster
    people: Sequence[str] = ()  # by label
    stand_in: bool = False  # its name was made up, for want of an alias


@dataclass(frozen=True)
class Register:
    roster: Roster
    origins: Mapping[str, Origin]  # by entrant

    @cached_property
    def entrant_of(self) -> dict[Participant, str]:
        names = {label: name for name, origin in self.origins.items() for label in origin.people}
        return {p: names[p.label] for p in self.roster.people if p.label in names}

    def entrant_called(self, text: str, names: Collection[str]) -> str:
        """Which of `names` a real name, id, team or entry's name means. Otherwise it is `text`."""
        if text in names or pick(text, names):
            return text
        people = Directory(self.roster).called(text)
        entrants = {self.entrant_of.get(person) for person in people}
        if len(entrants) > 1:
            labels = " or ".join(quote(person.label, 200) for person in people[:5])
            raise InputError(f"{quote(text)} could be {labels}; say which")
        if entrants == {None}:
            raise InputError(f"{quote(text)} is on the roster, but no entry is theirs")
        if entrants:
            return entrants.pop() or text
        by_entry = {origin.entry: name for name, origin in self.origins.items()}
        return by_entry.get(pick(text, by_entry) or "", text)

    def real_name(self, entrant: str) -> str:
        origin = self.origins.get(entrant, Origin(entrant))
        return " & ".join(origin.people) or origin.entry

    def keep(self, out: Path) -> None:
        origins = {name: origin._asdict() for name, origin in self.origins.items()}
        write_whole(out / _ORIGINS_FILE, json.dumps(origins, indent=1) + "\n")
        write_whole(out / ROSTER_FILE, self.roster.content)


def kept_origins(out: Path) -> dict[str, Origin]:
    path = out / _ORIGINS_FILE
    try:
        return {name: Origin(**fields) for name, fields in json.loads(path.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged; delete it, and a resume will rebuild it") from None


def read_roster_for(path: Path, out: Path | None) -> Roster:
    """Read a roster by the rules of the run that `out` holds, or else of a new one."""
    return read_roster(path, only_alias_title=not edition_in(out).knows_alias_titles)


def kept_register(out: Path) -> Register | None:
    """None in a folder that has only what was published."""
    if (out / ROSTER_FILE).is_file() and (origins := kept_origins(out)):
        return Register(read_roster_for(out / ROSTER_FILE, out), origins)
    return None
