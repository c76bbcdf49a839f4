"""A league's run.yaml: every version of every bot, and every set that has been paired."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.text import quote
from referee.base.yaml_node import Node
from referee.engine.limits import Limits
from referee.runs.record import Entrant, RunRecord, entrant_from, shared_fields, without_nulls
from referee.runs.settings import read_run
from referee.stats.league_fit import Anchor

Table = tuple[int, ...]  # places in `versions`, in rising order

_BOOKING = re.compile(r"((?:[0-9]{1,9}-){1,99}[0-9]{1,9}):([0-9]{1,12})\+([0-9]{1,4})")


class BotVersion(NamedTuple):
    """A program and its own settings, under a bot's name."""

    name: str
    joined: int  # after this many rounds
    active: bool = True
    replaced: Entrant | None = None  # its entry, once another version has that place in `entries`

    def to_json(self) -> dict[str, Any]:
        return without_nulls(
            self._asdict() | {"replaced": self.replaced and self.replaced.to_json()}
        )


class Booking(NamedTuple):
    """Some of a table's sets. A table's sets count from 0, across all rounds."""

    table: Table
    sets: range

    def __str__(self) -> str:
        return f"{folder_of(self.table)}:{self.sets.start}+{len(self.sets)}"


def folder_of(table: Table) -> str:
    return "-".join(str(place + 1) for place in table)


@dataclass(frozen=True, kw_only=True)
class LeagueRecord(RunRecord):
    """`entrants` has each name's current version. Pairings are recorded and not worked out again,
    since another machine's rounding could choose others."""

    table: int
    fresh: bool = False
    no_sandbox: bool = False  # the user has let uploads play without the sandbox
    interpreter: str = ""  # the path of a Python that the user chose
    versions: Sequence[BotVersion] = ()
    refused: Mapping[str, str] = field(default_factory=dict)  # why a name's last upload is broken
    reserved: Sequence[str] = ()  # names of bots that joined by themselves, and not by a glob
    anchor: Anchor = Anchor()  # noqa: RUF009
    rounds: Sequence[Sequence[Booking]] = ()
    dropped: Sequence[Booking] = ()  # paired, and then not played

    @cached_property
    def entries(self) -> list[Entrant]:
        """For each version."""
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
        return [place for place, version in enumerate(self.versions) if version.active]

    @property
    def playing(self) -> list[str]:
        return [version.name for version in self.versions if version.active]

    def own_in_words(self) -> dict[str, str]:
        clock = self.settings.limits.clock
        words = (entry.in_words(clock) for entry in self.entries)
        return {label: text for label, text in zip(self.labels, words, strict=True) if text}

    def entry_of(self, name: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.name == name), None)

    def with_entrant(self, entrant: Entrant) -> "LeagueRecord":
        """In play, in place of any other of its name. A version that is known keeps its games."""
        versions, is_known = list(self.versions), False
        for place, (version, entry) in enumerate(zip(self.versions, self.entries, strict=True)):
            if version.name != entrant.name:
                continue
            if is_same_version(entry, entrant):
                versions[place] = version._replace(active=True, replaced=None)
                entrant, is_known = entry, True
            else:
                versions[place] = version._replace(active=False, replaced=entry)
        if not is_known:
            versions.append(BotVersion(entrant.name, len(self.rounds)))
        entrants = {each.name: each for each in (*self.entrants, entrant)}
        return replace(self, entrants=list(entrants.values()), versions=versions)

    def own_json(self) -> dict[str, Any]:
        anchor = {"versions": [bot + 1 for bot in self.anchor.bots], "mean": self.anchor.mean}
        own = {
            "table": self.table,
            "fresh": self.fresh,
            "no_sandbox": self.no_sandbox or None,
            "interpreter": self.interpreter or None,
            "versions": [version.to_json() for version in self.versions],
            "refused": [{"name": name, "why": why} for name, why in self.refused.items()] or None,
            "reserved": list(self.reserved) or None,
            "anchor": anchor if self.anchor.bots else None,
            "rounds": [{"sets": _written(bookings)} for bookings in self.rounds],
            "dropped": _written(self.dropped) or None,
        }
        return without_nulls(own)


def is_same_version(one: Entrant, other: Entrant) -> bool:
    return (one.name, one.hash, one.own) == (other.name, other.hash, other.own)


def _written(bookings: Iterable[Booking]) -> str:
    return " ".join(map(str, bookings))


def read_record(out: Path) -> LeagueRecord:
    optional = ("no_sandbox", "interpreter", "refused", "reserved", "anchor", "dropped")
    settings, found = read_run(out, "league", ("table", "fresh", "versions", "rounds"), optional)
    shared, table = shared_fields(settings, found), found["table"].integer(2)
    versions = [_version(node, settings.limits) for node in found["versions"].items()]
    current = sorted(version.name for version in versions if not version.replaced)
    names = sorted(entrant.name for entrant in shared["entrants"] if entrant.hash)
    if current != names or {version.name for version in versions} != set(names):
        raise found["versions"].error("each of the entries should be one of the versions")
    refusals = found["refused"].items() if "refused" in found else ()
    refused = [node.fields(("name", "why")) for node in refusals]
    reserved = found["reserved"].items() if "reserved" in found else ()
    rounds = [node.fields(("sets",))["sets"] for node in found["rounds"].items()]
    return LeagueRecord(
        **shared,
        table=table,
        fresh=found["fresh"].flag(),
        no_sandbox="no_sandbox" in found and found["no_sandbox"].flag(),
        interpreter=found["interpreter"].text() if "interpreter" in found else "",
        versions=versions,
        refused={each["name"].text(): each["why"].text() for each in refused},
        reserved=[node.text() for node in reserved],
        anchor=_anchor(found["anchor"], len(versions)) if "anchor" in found else Anchor(),
        rounds=list(_rounds(rounds, versions, table)),
        dropped=list(_bookings(found["dropped"], versions, table)) if "dropped" in found else (),
    )


def _version(node: Node, shared: Limits) -> BotVersion:
    found = node.fields(("name", "joined", "active"), ("replaced",))
    entry = entrant_from(found["replaced"], shared) if "replaced" in found else None
    name, active = found["name"].text(), found["active"].flag()
    if entry and (active or entry.name != name):
        raise node.error("a version that was replaced keeps its name, and is not active")
    return BotVersion(name, found["joined"].integer(0), active, entry)


def _anchor(node: Node, versions: int) -> Anchor:
    found = node.fields(("versions", "mean"))
    places = tuple(item.integer(1, versions) - 1 for item in found["versions"].items())
    return Anchor(places, found["mean"].number())


def _rounds(nodes: list[Node], versions: list[BotVersion], size: int) -> Iterator[list[Booking]]:
    booked: Counter[Table] = Counter()
    for node in nodes:
        bookings = list(_bookings(node, versions, size))
        for booking in bookings:
            if booking.sets.start != booked[booking.table]:
                raise node.error(f"{quote(booking)} does not follow that table's earlier sets")
            booked[booking.table] = booking.sets.stop
        yield bookings


def _bookings(node: Node, versions: list[BotVersion], size: int) -> Iterator[Booking]:
    for word in node.text().split():
        found = _BOOKING.fullmatch(word)
        table = sorted(int(number) - 1 for number in found[1].split("-")) if found else []
        names = {versions[place].name for place in table if 0 <= place < len(versions)}
        if not found or not len(names) == len(table) == size:
            raise node.error(f"{quote(word)} should be {size} bots and their sets, as in 1-2:0+8")
        yield Booking(tuple(table), range(int(found[2]), int(found[2]) + int(found[3])))
