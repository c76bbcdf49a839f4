"""A contest's run.yaml: all that decides its schedule, apart from the results."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.seeds import derive
from referee.base.text import pick, quote, unknown
from referee.base.yaml_node import Node
from referee.contest.conditions import StageConditions, stored_conditions
from referee.contest.formats.interface import MOST_GAMES, Format
from referee.contest.formats.registry import read_stage, stage_keys
from referee.errors import InputError
from referee.runs.deals.pool import DealPool
from referee.runs.record import Entrant, RunRecord, shared_fields, without_nulls
from referee.runs.series import stretches
from referee.runs.settings import RunSettings, read_run

WITHDRAWN, DISQUALIFIED, REDO, ADMITTED = "withdrawn", "disqualified", "redo", "admitted"


class StageRound(NamedTuple):
    """A round of a stage. Both count from 1."""

    stage: int
    round: int


START = StageRound(1, 1)
LAST_ROUND = 1_000_000_000  # later than any, so that it stands for a whole stage


@dataclass(frozen=True)
class Ruling:
    """A withdrawal, disqualification or admission of `name`, or a redo, and where it applies."""

    kind: str
    at: StageRound
    name: str | None = None
    # By match number, the bot's games that were over. None if that round had not begun.
    played: Mapping[int, Collection[int]] | None = None
    # The entries that a redo or an admission replaced, and the hashes that they had until then.
    replaced: Mapping[str, str | None] = field(default_factory=dict)
    match: int | None = None  # for a redo of one match
    # The later matches that do not depend on that one, each as its stage, round and number.
    kept: frozenset[tuple[int, ...]] = frozenset()
    gone: Sequence[str] = ()  # those that had left when a late entry joined a round in play
    salt: str | None = None  # goes into the seeds of the games that it brings about

    def replays(self, position: StageRound, match: int | None = None) -> bool:
        """Whether this redo covers that match, or with no `match` that whole round."""
        if self.match is None:
            return position >= self.at
        if position <= self.at:
            return position == self.at and match == self.match
        return match is not None and (*position, match) not in self.kept

    def lifts(self, earlier: "Ruling") -> bool:
        """Whether this is a redo that begins that ruling's round afresh."""
        if self.kind != REDO:
            return False
        return earlier.at > self.at or (earlier.at == self.at and self.match is None)

    def to_json(self) -> dict[str, Any]:
        played = {
            str(match): [[run.start + 1, run.stop] for run in stretches(numbers)]
            for match, numbers in (self.played or {}).items()
        }
        details = {
            "match": self.match,
            "kept": [list(place) for place in sorted(self.kept)] or None,
            "name": self.name,
            "played": None if self.played is None else played,
            "gone": list(self.gone) or None,
            "replaced": dict(self.replaced) or None,
        }
        return {"kind": self.kind, **self.at._asdict(), **without_nulls(details)}

    def deals_afresh(self, position: StageRound, match: int, players: Collection[str]) -> bool:
        """Whether its salt goes into this match's deals, unless a later ruling's does."""
        if self.salt is None:
            return False
        if self.kind == REDO:
            return self.replays(position, match)
        return self.name in players and position.stage <= self.at.stage


@dataclass(frozen=True, kw_only=True)
class ContestRecord(RunRecord):
    """Its entrants are in seeding order, and then come the baselines and any late entries."""

    name: str
    seed_hash: str
    stages: Sequence[Format]
    conditions: Sequence[StageConditions]  # by stage
    rulings: Sequence[Ruling] = ()  # in the order made; none is ever removed
    moving_aside: bool = False  # the last redo's old logs may still be under games/
    until: StageRound | None = None  # where play was told to stop
    has_roster: bool = False
    salted: bool = False  # the entrants' hashes hold a secret, as they play under aliases

    @property
    def baselines(self) -> set[str]:
        return {baseline.bot for stage in self.stages for baseline in stage.baselines}

    @property
    def playing(self) -> list[str]:
        """Those that are ranked."""
        baselines = self.baselines
        return [name for name in super().playing if name not in baselines]

    def settings_of(self, stage: int) -> RunSettings:
        """With the options, limits and deals of this stage, counted from 1."""
        return self.conditions[stage - 1].applied_to(self.settings)

    @property
    def pools(self) -> list[DealPool]:
        return list(dict.fromkeys(stage.deals for stage in self.conditions if stage.deals))

    @property
    def redos(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.kind == REDO]

    @property
    def absences(self) -> list[Ruling]:
        """The withdrawals and disqualifications in force. A redo lifts any in what it replays."""
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == REDO:
                in_force = [earlier for earlier in in_force if not ruling.lifts(earlier)]
            elif ruling.kind != ADMITTED:
                in_force.append(ruling)
        return in_force

    @property
    def admissions(self) -> list[Ruling]:
        """A redo of the round that a late entry joined, or of an earlier one, lets it in there."""
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == ADMITTED:
                in_force = [*(other for other in in_force if other.name != ruling.name), ruling]
            elif ruling.match is None:
                in_force = [
                    replace(earlier, at=ruling.at, played=None, gone=())
                    if ruling.lifts(earlier)
                    else earlier
                    for earlier in in_force
                ]
        playing = set(self.playing if in_force else ())
        return [ruling for ruling in in_force if ruling.name in playing]

    @property
    def statuses(self) -> dict[str, str]:
        """Of those that have left. A disqualification outweighs a withdrawal."""
        last_wins = sorted(self.absences, key=lambda ruling: ruling.kind == DISQUALIFIED)
        return {ruling.name: ruling.kind for ruling in last_wins if ruling.name}

    def attempt(self, position: StageRound, match: int | None = None) -> int:
        """The number of the latest redo that covers this match, or this whole round, or 0."""
        redos = enumerate(self.redos, 1)
        return max((number for number, redo in redos if redo.replays(position, match)), default=0)

    def salt(self, position: StageRound, match: int, players: Collection[str]) -> str | None:
        """That of the latest ruling which gives this match deals of its own."""
        latest = (r for r in reversed(self.rulings) if r.deals_afresh(position, match, players))
        return next((ruling.salt for ruling in latest), None)

    @property
    def extent(self) -> object:
        reopenings = sum(ruling.kind in (REDO, ADMITTED) for ruling in self.rulings)
        return reopenings, [stage.games for stage in self.stages]

    def hashes(self, position: StageRound) -> dict[str, str]:
        """The programs that play this round."""
        hashes = {entrant.name: entrant.hash for entrant in self.entrants}
        for redo in reversed(self.redos[self.attempt(position) :]):
            hashes.update(redo.replaced)
        return {name: digest for name, digest in hashes.items() if digest}

    def as_of(self, until: StageRound) -> "ContestRecord":
        """Without the rulings that took effect later, and the programs that they brought."""
        late = {ruling.name: ruling for ruling in self.admissions if ruling.at > until}
        hashes, entrants = self.hashes(until), []
        for entrant in self.entrants:
            name = entrant.name
            if name not in late:
                entrants.append(entrant._replace(hash=hashes.get(name)))
            elif name in late[name].replaced:
                was = late[name].replaced[name]
                entrants.append(entrant._replace(hash=was, left_out="it did not build"))
        rulings = [
            ruling
            for ruling in self.rulings
            if (ruling.name not in late if ruling.kind == ADMITTED else ruling.at <= until)
        ]
        moving_aside = self.moving_aside and all(redo.at <= until for redo in self.redos[-1:])
        return replace(
            self, entrants=entrants, rulings=rulings, moving_aside=moving_aside, until=until
        )

    def address(self, position: StageRound) -> str:
        """As a flag takes it."""
        name = self.stages[position.stage - 1].name
        return name if position.round == LAST_ROUND else f"{name}/{position.round}"

    def describe(self, position: StageRound) -> str:
        stage = self.stages[position.stage - 1]
        whole = stage.shares_deals or position.round == LAST_ROUND
        return stage.name if whole else f"{stage.name}, round {position.round}"

    def ruling_in_words(self, ruling: Ruling) -> str:
        place = self.describe(ruling.at)
        if ruling.match is not None:
            return f"played match {ruling.match} of {place} again, and all that depends on it"
        if ruling.kind != REDO:
            when = "before" if ruling.played is None else "in"
            return f"{ruling.name} was {ruling.kind} {when} {place}"
        if ruling.replaced:
            return f"played again from {place}, with a new program for {', '.join(ruling.replaced)}"
        return f"played again from {place}"

    def own_json(self) -> dict[str, Any]:
        data = {
            "name": self.name,
            "seed_hash": self.seed_hash,
            "stages": [
                self.settings.edition.stage_json(stage) | conditions.to_json()
                for stage, conditions in zip(self.stages, self.conditions, strict=True)
            ],
            "roster": self.has_roster or None,
            "salted": self.salted or None,
            # The salts are as secret as the seed, so they are in no other JSON.
            "rulings": [r.to_json() | without_nulls({"salt": r.salt}) for r in self.rulings],
            "moving_aside": self.moving_aside or None,
            "until": self.until and self.address(self.until),
        }
        return without_nulls(data)


def read_address(stages: Sequence[Format], text: str, flag: str, parts: str) -> list[int]:
    """The numbers that `text` gives for as many `parts` as it has, of STAGE/ROUND/MATCH."""
    names = [stage.name for stage in stages]
    # A stage's name may hold a slash.
    readings = [text.rsplit("/", cuts) for cuts in range(parts.count("/") + 1)]
    for stage, *words in readings:
        if (name := pick(stage, names)) is None:
            continue
        if not all(re.fullmatch(r"\s*0*[1-9][0-9]{0,7}\s*", word) for word in words):
            break
        return [names.index(name) + 1, *map(int, words)]
    stage = text.partition("/")[0]
    if not any(pick(reading[0], names) for reading in (*readings, [stage])):
        raise InputError(f"{flag}: {unknown('stage', stage, names)}")
    raise InputError(f"{flag} takes {parts}, or the start of that, not {quote(text)}")


def read_until(stages: Sequence[Format], text: str) -> StageRound:
    stage, round, *_ = *read_address(stages, text, "--until", "STAGE/ROUND"), LAST_ROUND
    return StageRound(stage, round)


def in_drawn_order(entrants: Iterable[Entrant], seed: str) -> list[Entrant]:
    """Shuffle each glob's matches. Any two keep their order, whoever else is entered."""
    return [
        entrant
        for draw, group in groupby(entrants, key=lambda entrant: entrant.draw)
        for entrant in (
            sorted(group, key=lambda e: derive(seed, f"draw {e.name}")) if draw else group
        )
    ]


def read_record(out: Path) -> ContestRecord:
    required = ("name", "seed_hash", "stages", "rulings")
    optional = ("roster", "salted", "moving_aside", "until")
    settings, found = read_run(out, "contest", required, optional)
    stages = [settings.edition.stored_stage(_stage(node)) for node in found["stages"].items()]
    if not stages:
        raise found["stages"].expected("at least one stage")
    return ContestRecord(
        **shared_fields(settings, found),
        name=found["name"].text(),
        seed_hash=found["seed_hash"].text(),
        stages=stages,
        conditions=[stored_conditions(node, out) for node in found["stages"].items()],
        rulings=[_ruling(node, len(stages)) for node in found["rulings"].items()],
        moving_aside="moving_aside" in found and found["moving_aside"].flag(),
        until=found["until"].parse(partial(read_until, stages)) if "until" in found else None,
        has_roster="roster" in found and found["roster"].flag(),
        salted="salted" in found and found["salted"].flag(),
    )


def _stage(node: Node) -> Format:
    fields = node.fields(
        ("name", "format"), ("smaller_tables", *stage_keys(), *StageConditions._fields)
    )
    stage = read_stage(fields)
    sizes = fields["smaller_tables"].items() if "smaller_tables" in fields else ()
    smaller = tuple(size.integer(2, stage.table) for size in sizes)
    return replace(stage, name=fields["name"].text(), smaller_tables=smaller)


def _ruling(node: Node, stages: int) -> Ruling:
    fields = node.fields(
        ("kind", "stage", "round"), ("name", "played", "replaced", "match", "kept", "gone", "salt")
    )
    kept = fields["kept"].items() if "kept" in fields else ()
    replaced = fields["replaced"].pairs() if "replaced" in fields else {}
    return Ruling(
        fields["kind"].choice((WITHDRAWN, DISQUALIFIED, REDO, ADMITTED)),
        StageRound(fields["stage"].integer(1, stages), fields["round"].integer(1)),
        fields["name"].text() if "name" in fields else None,
        _played(fields["played"]) if "played" in fields else None,
        {name: None if was.is_null else was.text() for name, was in replaced.items()},
        fields["match"].integer(1) if "match" in fields else None,
        frozenset(tuple(number.integer(1) for number in place.items()) for place in kept),
        tuple(name.text() for name in fields["gone"].items()) if "gone" in fields else (),
        fields["salt"].text() if "salt" in fields else None,
    )


def _played(node: Node) -> dict[int, set[int]]:
    played: dict[int, set[int]] = {}
    for match, spans in node.pairs().items():
        numbers = played[Node(match, spans.file, spans.line).integer(1)] = set()
        for span in spans.items():
            if len(span.items()) != 2:
                raise span.expected("a first and a last game")
            first, last = (end.integer(1, 2 * MOST_GAMES) for end in span.items())
            numbers.update(range(first - 1, last))
    return played
