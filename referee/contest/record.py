"""A contest's run.yaml: all that decides its schedule, apart from the results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.seeds import derive
from referee.base.yamlnode import Node
from referee.formats.interface import MOST_GAMES, Format
from referee.formats.registry import read_stage, stage_keys
from referee.runs.record import Entrant, RunRecord, shared_fields, without_nulls
from referee.store.series import stretches
from referee.store.settings import read_run

WITHDRAWN, DISQUALIFIED, REDO = "withdrawn", "disqualified", "redo"


class StageRound(NamedTuple):
    """A round of a stage. Both count from 1."""

    stage: int
    round: int


START = StageRound(1, 1)


@dataclass(frozen=True)
class Ruling:
    """A withdrawal or disqualification of `name`, or a redo, and where it took effect."""

    kind: str
    at: StageRound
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
                str(match): [[run.start + 1, run.stop] for run in stretches(numbers)]
                for match, numbers in self.played.items()
            }
        if self.replaced:
            data["replaced"] = dict(self.replaced)
        return data


@dataclass(frozen=True, kw_only=True)
class ContestRecord(RunRecord):
    """Its entrants are in seeding order."""

    name: str
    seed_hash: str
    stages: Sequence[Format]
    rulings: Sequence[Ruling] = ()  # in the order made; none is ever removed
    moving_aside: bool = False  # the last redo's old logs may still be under games/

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

    def attempt(self, position: StageRound) -> int:
        """The number of the latest redo that covers this round, or 0."""
        return max((n for n, redo in enumerate(self.redos, 1) if redo.at <= position), default=0)

    def hashes(self, position: StageRound) -> dict[str, str]:
        """The programs that play this round."""
        hashes = {entrant.name: entrant.hash for entrant in self.entrants}
        for redo in reversed(self.redos[self.attempt(position) :]):
            hashes.update(redo.replaced)
        return {name: digest for name, digest in hashes.items() if digest}

    def describe(self, position: StageRound) -> str:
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

    def own_json(self) -> dict[str, Any]:
        data = {
            "name": self.name,
            "seed_hash": self.seed_hash,
            "stages": [self.settings.edition.stage_json(stage) for stage in self.stages],
            "rulings": [ruling.to_json() for ruling in self.rulings],
            "moving_aside": self.moving_aside or None,
        }
        return without_nulls(data)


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
    settings, found = read_run(out, "contest", required, ("moving_aside",))
    stages = [settings.edition.stored_stage(_stage(node)) for node in found["stages"].items()]
    if not stages:
        raise found["stages"].expected("at least one stage")
    return ContestRecord(
        **shared_fields(settings, found),
        name=found["name"].text(),
        seed_hash=found["seed_hash"].text(),
        stages=stages,
        rulings=[_ruling(node, len(stages)) for node in found["rulings"].items()],
        moving_aside="moving_aside" in found and found["moving_aside"].flag(),
    )


def _stage(node: Node) -> Format:
    fields = node.fields(("name", "format"), ("smaller_tables", *stage_keys()))
    stage = read_stage(fields)
    sizes = fields["smaller_tables"].items() if "smaller_tables" in fields else ()
    smaller = tuple(size.integer(2, stage.table) for size in sizes)
    return replace(stage, name=fields["name"].text(), smaller_tables=smaller)


def _ruling(node: Node, stages: int) -> Ruling:
    fields = node.fields(("kind", "stage", "round"), ("name", "played", "replaced"))
    replaced = fields["replaced"].pairs() if "replaced" in fields else {}
    return Ruling(
        fields["kind"].choice((WITHDRAWN, DISQUALIFIED, REDO)),
        StageRound(fields["stage"].integer(1, stages), fields["round"].integer(1)),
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
            first, last = (end.integer(1, 2 * MOST_GAMES) for end in span.items())
            numbers.update(range(first - 1, last))
    return played
