"""What a contest with a roster keeps in OUT/private/, because it must not be published.

That is the roster, the people behind each entrant, and the secret of a contest under aliases.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.base.seeds import new_seed
from referee.base.text import pick, quote
from referee.contest.edition import ContestEdition
from referee.contest.record import ContestRecord
from referee.contest.roster.owners import PeopleIndex
from referee.contest.roster.people import Participant, Roster, read_roster
from referee.errors import InputError
from referee.runs.leagues.record import LeagueRecord

PRIVATE_FOLDER = "private"
ROSTER_FILE = f"{PRIVATE_FOLDER}/roster.csv"
_ORIGINS_FILE = f"{PRIVATE_FOLDER}/entrants.json"
_SECRET_FILE = f"{PRIVATE_FOLDER}/aliases.secret"

# The kinds of run that can have a roster.
RosterRecord = ContestRecord | LeagueRecord


class Origin(NamedTuple):
    """Which entry an entrant came from, and whose it is."""

    entry: str  # the name that it would have with no roster
    people: Sequence[str] = ()  # their labels
    stand_in: bool = False  # it has no alias, so it got a name such as "Entrant 3"
    guessed: Sequence[str] = ()  # if it has no `people`, the labels of those whose it may be
    doubt: str = ""  # why that is only a guess


@dataclass(frozen=True)
class Identities:
    """A roster, together with the people behind each entrant."""

    roster: Roster
    origins: Mapping[str, Origin]  # by entrant

    @cached_property
    def entrant_of(self) -> dict[Participant, str]:
        """Each person's entrant. People with no entry are left out."""
        names = {label: name for name, origin in self.origins.items() for label in origin.people}
        return {p: names[p.label] for p in self.roster.people if p.label in names}

    def find_entrant(self, text: str, names: Collection[str]) -> str:
        """Return the entrant that the user means by a real name, id, team or entry's name.

        Text that already fits one of the entrants' `names`, or that fits nothing, is returned
        unchanged. A person with no entry, or a name that could mean two entrants, is an
        `InputError`.
        """
        if text in names or pick(text, names):
            return text
        people = PeopleIndex(self.roster).find(text)
        entrants = {self.entrant_of.get(person) for person in people}
        if len(entrants) > 1:
            labels = " or ".join(quote(person.label, 200) for person in people[:5])
            raise InputError(f"{quote(text)} could be {labels}; say which")
        if entrants == {None}:
            raise InputError(
                f"{quote(text)} is on the roster, but no entry is theirs;"
                " --dry-run lists any guesses"
            )
        if entrants:
            return entrants.pop() or text
        by_entry = {origin.entry: name for name, origin in self.origins.items()}
        return by_entry.get(pick(text, by_entry) or "", text)

    def real_name(self, entrant: str) -> str:
        """Return the names of an entrant's owners, or its entry's name if it has none."""
        origin = self.origins.get(entrant, Origin(entrant))
        return " & ".join(origin.people) or origin.entry

    def keep(self, out: Path) -> None:
        """Write the roster and the entrants' origins into the run's private folder."""
        origins = {name: origin._asdict() for name, origin in self.origins.items()}
        write_whole(out / _ORIGINS_FILE, json.dumps(origins, indent=1) + "\n")
        write_whole(out / ROSTER_FILE, self.roster.content)


def read_origins(out: Path) -> dict[str, Origin]:
    """Read each entrant's origin from a run folder. There are none if the file is missing."""
    path = out / _ORIGINS_FILE
    try:
        return {name: Origin(**fields) for name, fields in json.loads(path.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged; delete it, and a resume will rebuild it") from None


def read_identities(out: Path, edition: ContestEdition) -> Identities | None:
    """Read a run's identities, or return None if the folder has only what was published."""
    if (out / ROSTER_FILE).is_file() and (origins := read_origins(out)):
        return Identities(read_roster(out / ROSTER_FILE, edition.roster_titles), origins)
    return None


class AliasSecret(NamedTuple):
    """What a contest under aliases keeps out of run.yaml, as it would show whose a bot is.

    A program's plain hash could be found in another run under a real name, so each hash is salted
    from `key`. The run's seed cannot serve, since it is published with the logs. A commit leads to
    its repository, so `commits` are kept here too.
    """

    key: str
    commits: Mapping[str, str] = {}

    def with_commits(self, commits: Mapping[str, str | None]) -> "AliasSecret":
        """Return a copy with these entrants' commits updated. None removes an entrant's commit."""
        merged = {**self.commits, **commits}
        return self._replace(commits={name: commit for name, commit in merged.items() if commit})

    def keep(self, out: Path) -> None:
        """Write the secret into the run's private folder, for its owner's eyes only."""
        write_whole(out / _SECRET_FILE, json.dumps(self._asdict()) + "\n", private=True)


def load_alias_secret(
    out: Path, stored: RosterRecord | None, has_aliases: bool
) -> AliasSecret | None:
    """Read a stored contest's secret, or make one for a new contest that has aliases.

    Return None if the contest's hashes are not salted.
    """
    if stored is None:
        return AliasSecret(new_seed()) if has_aliases else None
    if not stored.salted:
        return None
    try:
        return AliasSecret(**json.loads((out / _SECRET_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"{out / _SECRET_FILE} is missing or damaged, and the contest cannot recognise its"
            " programs without it; put it back, or start afresh with another --out"
        ) from None
