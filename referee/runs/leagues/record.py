"""A league's run.yaml: every version of every bot, and every set that has been paired."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from referee.base.text import quote
from referee.base.yaml_node import Node
from referee.runs.keys import Earlier, Key
from referee.runs.record import Entrant, RunRecord
from referee.stats.league_fit import Anchor

Table = tuple[int, ...]  # the bots of one game, as places in `versions` in rising order

_PAIRING = re.compile(r"((?:[0-9]{1,9}-){1,99}[0-9]{1,9}):([0-9]{1,12})\+([0-9]{1,4})")


class BotVersion(NamedTuple):
    """A program and its own settings, under a bot's name."""

    name: str
    joined: int  # after this many rounds
    active: Annotated[bool, Key(always=True)] = True
    replaced: Entrant | None = None  # its entry, once another version has that place in `entries`


class Pairing(NamedTuple):
    """The sets that one round gives a table. A table's sets count from 0, across all rounds."""

    table: Table
    sets: range

    def __str__(self) -> str:
        return f"{folder_of(self.table)}:{self.sets.start}+{len(self.sets)}"


def folder_of(table: Table) -> str:
    """Return the folder under games/ that holds a table's logs."""
    return "-".join(str(place + 1) for place in table)


def _write_pairings(pairings: Iterable[Pairing]) -> str:
    return " ".join(map(str, pairings))


def _read_pairings(node: Node, earlier: Earlier) -> Iterator[Pairing]:
    versions, size = earlier["versions"], earlier["table"]
    for word in node.text().split():
        found = _PAIRING.fullmatch(word)
        table = sorted(int(number) - 1 for number in found[1].split("-")) if found else []
        names = {versions[place].name for place in table if 0 <= place < len(versions)}
        if not found or not len(names) == len(table) == size:
            raise node.error(f"{quote(word)} should be {size} bots and their sets, as in 1-2:0+8")
        yield Pairing(tuple(table), range(int(found[2]), int(found[2]) + int(found[3])))


def _read_rounds(node: Node, earlier: Earlier) -> list[list[Pairing]]:
    rounds, paired = [], Counter[Table]()
    for sets in (item.fields(("sets",))["sets"] for item in node.items()):
        rounds.append(list(_read_pairings(sets, earlier)))
        for pairing in rounds[-1]:
            if pairing.sets.start != paired[pairing.table]:
                raise sets.error(f"{quote(pairing)} does not follow that table's earlier sets")
            paired[pairing.table] = pairing.sets.stop
    return rounds


def _read_refusals(node: Node, _: Earlier) -> dict[str, str]:
    refusals = (item.fields(("name", "why")) for item in node.items())
    return {each["name"].text(): each["why"].text() for each in refusals}


def _read_anchor(node: Node, earlier: Earlier) -> Anchor:
    found, most = node.fields(("versions", "mean")), len(earlier["versions"])
    places = tuple(item.integer(1, most) - 1 for item in found["versions"].items())
    return Anchor(places, found["mean"].number())


_REFUSED = Key(
    read=_read_refusals,
    write=lambda record: [{"name": name, "why": why} for name, why in record.refused.items()],
)
_ANCHOR = Key(
    read=_read_anchor,
    write=lambda r: {"versions": [bot + 1 for bot in r.anchor.bots], "mean": r.anchor.mean},
)
_ROUNDS = Key(
    always=True,
    read=_read_rounds,
    write=lambda record: [{"sets": _write_pairings(each)} for each in record.rounds],
)
_DROPPED = Key(
    read=lambda node, earlier: list(_read_pairings(node, earlier)),
    write=lambda record: _write_pairings(record.dropped),
)


@dataclass(frozen=True, kw_only=True)
class LeagueRecord(RunRecord):
    """The record of a league. Its `entrants` are each name's current version.

    Pairings are recorded and not worked out again, since another machine's rounding could choose
    others.
    """

    kind = "league"

    name: str = ""  # of the contest that it was made from
    has_roster: Annotated[bool, Key(name="roster")] = False
    salted: bool = False  # the entrants' hashes hold a secret, as they play under aliases
    table: Annotated[int, Key(least=2)]
    fresh: Annotated[bool, Key(always=True)] = False
    no_sandbox: bool = False  # the user has let uploads play without the sandbox
    interpreter: str = ""  # the path of a Python that the user chose
    versions: Annotated[Sequence[BotVersion], Key(always=True)] = ()
    # Why a name's last upload is broken.
    refused: Annotated[Mapping[str, str], _REFUSED] = field(default_factory=dict)
    reserved: list[str] = field(default_factory=list)  # the bots that no glob brought
    withdrawn: list[str] = field(default_factory=list)  # those that a contest file has taken out
    anchor: Annotated[Anchor, _ANCHOR] = Anchor()  # noqa: RUF009
    rounds: Annotated[Sequence[Sequence[Pairing]], _ROUNDS] = ()
    dropped: Annotated[Sequence[Pairing], _DROPPED] = ()  # paired, and then not played

    def check(self, found: Mapping[str, Node]) -> None:
        super().check(found)
        for version, node in zip(self.versions, found["versions"].items(), strict=True):
            if version.replaced and (version.active or version.replaced.name != version.name):
                raise node.error("a version that was replaced keeps its name, and is not active")
        current = sorted(version.name for version in self.versions if not version.replaced)
        names = sorted(entrant.name for entrant in self.entrants if entrant.hash)
        if current != names or {version.name for version in self.versions} != set(names):
            raise found["versions"].error("each of the entries should be one of the versions")

    @property
    def reuses_processes(self) -> bool:
        # A process that is kept could remember its rivals' play, which a contest does not allow.
        return not (self.fresh or self.settings.sandbox)

    @cached_property
    def entries(self) -> list[Entrant]:
        """The entrant of each version."""
        current = {entrant.name: entrant for entrant in self.entrants}
        return [version.replaced or current[version.name] for version in self.versions]

    @cached_property
    def numbers(self) -> list[int]:
        """Each version's number among those of its name, from 1."""
        seen: Counter[str] = Counter()
        numbers = []
        for version in self.versions:
            seen[version.name] += 1
            numbers.append(seen[version.name])
        return numbers

    @cached_property
    def labels(self) -> list[str]:
        """What tables call each version: its name, with `#` and its number if it was replaced."""
        names, labels = {*self.refused, *(each.name for each in self.versions)}, []
        for version, number in zip(self.versions, self.numbers, strict=True):
            label = version.name
            if version.replaced:
                label += f"#{number}"
                while label in names:
                    label += "'"
            labels.append(label)
        return labels

    @property
    def active(self) -> list[int]:
        """The places in `versions` of those in play."""
        return [place for place, version in enumerate(self.versions) if version.active]

    @property
    def playing(self) -> list[str]:
        return [version.name for version in self.versions if version.active]

    @property
    def all_names(self) -> set[str]:
        """The names of all the bots that it knows of, whether or not they have ever played."""
        return {*(version.name for version in self.versions), *self.refused, *self.withdrawn}

    def own_in_words(self) -> dict[str, str]:
        clock = self.settings.limits.clock
        words = (entry.in_words(clock) for entry in self.entries)
        return {label: text for label, text in zip(self.labels, words, strict=True) if text}

    def entry_of(self, name: str) -> Entrant | None:
        """Return the current version of the bot of this name, if there is one."""
        return next((entrant for entrant in self.entrants if entrant.name == name), None)

    def has_version(self, entrant: Entrant | None) -> bool:
        """Return whether this is the current version of the bot of its name."""
        current = entrant and self.entry_of(entrant.name)
        return bool(entrant and current and _is_same_version(current, entrant))

    def with_entrant(self, entrant: Entrant) -> "LeagueRecord":
        """Return the record with this version in play, in place of any other of its name.

        A version that the league has had before keeps its games.
        """
        versions, is_known = list(self.versions), False
        for place, (version, entry) in enumerate(zip(self.versions, self.entries, strict=True)):
            if version.name != entrant.name:
                continue
            if _is_same_version(entry, entrant):
                versions[place] = version._replace(active=True, replaced=None)
                entrant, is_known = entry, True
            else:
                versions[place] = version._replace(active=False, replaced=entry)
        if not is_known:
            versions.append(BotVersion(entrant.name, len(self.rounds)))
        entrants = {each.name: each for each in (*self.entrants, entrant)}
        return replace(self, entrants=list(entrants.values()), versions=versions)


def _is_same_version(one: Entrant, other: Entrant) -> bool:
    return (one.name, one.hash, one.own) == (other.name, other.hash, other.own)
