"""A contest's run.yaml: all that decides its schedule, apart from the results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.seeds import derive
from referee.base.yamlnode import Node
from referee.formats.settings import FORMATS, StageSettings
from referee.store.settings import RunSettings, read_run

WITHDRAWN, DISQUALIFIED, REDO = "withdrawn", "disqualified", "redo"
# The bounds of a stage's whole-number settings.
STAGE_RANGES = {
    "games": (1, 1_000_000),
    "table": (2, 1000),
    "rounds": (1, 1000),
    "advance": (1, 10_000),
    "extra_sets": (0, 1000),
}


class Position(NamedTuple):
    """A round of a stage. Both count from 1."""

    stage: int
    round: int


START = Position(1, 1)


class Entrant(NamedTuple):
    name: str
    hash: str | None  # None if its files do not make a bot
    draw: int | None = None  # entrants with the same number were put in order by the seed
    left_out: str | None = None  # why it could not be built


@dataclass(frozen=True)
class Ruling:
    """A withdrawal or disqualification of `name`, or a redo, and where it took effect."""

    kind: str
    at: Position
    name: str | None = None
    # By match number, the bot's games that were over. None if that round had not begun.
    played: Mapping[int, Collection[int]] | None = None
    # For a redo, the entries that it replaced and the hashes that they had until then.
    replaced: Mapping[str, str | None] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": self.kind, **self.at._asdict()}
        if self.name is not None:
            data["name"] = self.name
        if self.played is not None:
            data["played"] = {
                str(match): [[run.start + 1, run.stop] for run in runs(numbers)]
                for match, numbers in self.played.items()
            }
        if self.replaced:
            data["replaced"] = dict(self.replaced)
        return data


@dataclass(frozen=True)
class Record:
    name: str
    settings: RunSettings
    seed_hash: str
    entrants: Sequence[Entrant]  # in seeding order
    stages: Sequence[StageSettings]
    rulings: Sequence[Ruling] = ()  # in the order made; none is ever removed
    moving_aside: bool = False  # the last redo's old logs may still be under games/
    digest: str | None = None  # of the logs, once the contest is over

    @property
    def playing(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if not entrant.left_out]

    @property
    def redos(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.kind == REDO]

    @property
    def absences(self) -> list[Ruling]:
        """The withdrawals and disqualifications in force. A redo lifts any in what it replays."""
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == REDO:
                in_force = [earlier for earlier in in_force if earlier.at < ruling.at]
            else:
                in_force.append(ruling)
        return in_force

    def attempt(self, position: Position) -> int:
        """The number of the latest redo that covers this round, or 0."""
        return max((n for n, redo in enumerate(self.redos, 1) if redo.at <= position), default=0)

    def hashes(self, position: Position) -> dict[str, str]:
        """The programs that play this round."""
        hashes = {entrant.name: entrant.hash for entrant in self.entrants}
        for redo in reversed(self.redos[self.attempt(position) :]):
            hashes.update(redo.replaced)
        return {name: digest for name, digest in hashes.items() if digest}

    def describe(self, position: Position) -> str:
        stage = self.stages[position.stage - 1]
        return stage.name if stage.shares_deals else f"{stage.name}, round {position.round}"

    def ruling_in_words(self, ruling: Ruling) -> str:
        place = self.describe(ruling.at)
        if ruling.kind != REDO:
            when = "before" if ruling.played is None else "in"
            return f"{ruling.name} was {ruling.kind} {when} {place}"
        programs = (
            f", with a new program for {', '.join(ruling.replaced)}" if ruling.replaced else ""
        )
        return f"played again from {place}{programs}"

    def to_json(self) -> dict[str, Any]:
        data = {
            **self.settings.to_json(),
            "name": self.name,
            "seed_hash": self.seed_hash,
            "entries": [_without_nulls(entrant._asdict()) for entrant in self.entrants],
            "stages": [_without_nulls(asdict(stage)) for stage in self.stages],
            "rulings": [ruling.to_json() for ruling in self.rulings],
            "moving_aside": self.moving_aside or None,
            "digest": self.digest,
        }
        return _without_nulls(data)


def hash_of_seed(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def in_drawn_order(entrants: Iterable[Entrant], seed: str) -> list[Entrant]:
    """Shuffle each glob's matches. Any two keep their order, whoever else is entered."""
    return [
        entrant
        for draw, group in groupby(entrants, key=lambda entrant: entrant.draw)
        for entrant in (
            sorted(group, key=lambda e: derive(seed, f"draw {e.name}")) if draw else group
        )
    ]


def runs(numbers: Iterable[int]) -> list[range]:
    """Whole numbers as runs of consecutive ones."""
    found: list[range] = []
    for number in sorted(numbers):
        start = found.pop().start if found and found[-1].stop == number else number
        found.append(range(start, number + 1))
    return found


def read_record(out: Path) -> Record:
    required = ("name", "seed_hash", "entries", "stages", "rulings")
    settings, found = read_run(out, "contest", required, ("moving_aside", "digest"))
    stages = [_stage(node) for node in found["stages"].items()]
    if not stages:
        raise found["stages"].expected("at least one stage")
    entrants = [_entrant(node) for node in found["entries"].items()]
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise found["entries"].error("two entries have the same name")
    return Record(
        name=found["name"].text(),
        settings=settings,
        seed_hash=found["seed_hash"].text(),
        entrants=entrants,
        stages=stages,
        rulings=[_ruling(node, len(stages)) for node in found["rulings"].items()],
        moving_aside="moving_aside" in found and found["moving_aside"].flag(),
        digest=found["digest"].text() if "digest" in found else None,
    )


def stage_numbers(fields: Mapping[str, Node]) -> dict[str, Any]:
    return {key: fields[key].integer(*STAGE_RANGES[key]) for key in STAGE_RANGES if key in fields}


def _without_nulls(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}


def _stage(node: Node) -> StageSettings:
    fields = node.fields(("name", "format", "third_place"), STAGE_RANGES)
    return StageSettings(
        fields["name"].text(),
        fields["format"].choice(FORMATS),
        third_place=fields["third_place"].flag(),
        **stage_numbers(fields),
    )


def _entrant(node: Node) -> Entrant:
    fields = node.fields(("name",), ("hash", "draw", "left_out"))
    return Entrant(
        fields["name"].text(),
        fields["hash"].text() if "hash" in fields else None,
        fields["draw"].integer(1) if "draw" in fields else None,
        fields["left_out"].text() if "left_out" in fields else None,
    )


def _ruling(node: Node, stages: int) -> Ruling:
    fields = node.fields(("kind", "stage", "round"), ("name", "played", "replaced"))
    replaced = fields["replaced"].pairs() if "replaced" in fields else {}
    return Ruling(
        fields["kind"].choice((WITHDRAWN, DISQUALIFIED, REDO)),
        Position(fields["stage"].integer(1, stages), fields["round"].integer(1)),
        fields["name"].text() if "name" in fields else None,
        _played(fields["played"]) if "played" in fields else None,
        {name: None if was.is_null else was.text() for name, was in replaced.items()},
    )


def _played(node: Node) -> dict[int, set[int]]:
    played: dict[int, set[int]] = {}
    for match, spans in node.pairs().items():
        numbers = played[Node(match, spans.file, spans.line).integer(1)] = set()
        for span in spans.items():
            if len(span.items()) != 2:
                raise span.expected("a first and a last game")
            first, last = (end.integer(1, 2 * STAGE_RANGES["games"][1]) for end in span.items())
            numbers.update(range(first - 1, last))
    return played
