"""A match's run.yaml."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.base.text import quoted
from referee.logs.model import Player
from referee.matches.field import MatchField, read_field
from referee.runs.record import RunRecord, shared_fields
from referee.stats import Sprt
from referee.store.series import Series
from referee.store.settings import differences, read_run


class SprtSettings(NamedTuple):
    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def start(self) -> Sprt:
        return Sprt(*self)


@dataclass(frozen=True, kw_only=True)
class MatchRecord(RunRecord):
    games: int | None  # the number to play, or an SPRT's cap
    sprt: SprtSettings | None = None
    fresh: bool = False
    finished: bool = False
    field: MatchField | None = None  # its bots come after the two rivals among the entrants

    @property
    def players(self) -> list[Player]:
        return [Player(entrant.name, entrant.hash) for entrant in self.entrants[:2]]

    @property
    def series(self) -> Series:
        series = self.settings.series(tuple(self.playing), "match")
        return series._replace(companies=self.field.companies()) if self.field else series

    @property
    def sealed(self) -> bool:
        return self.finished or super().sealed

    def with_digest(self, digest: str | None) -> Self:
        return replace(self, digest=digest, finished=digest is not None)

    def own_json(self) -> dict[str, Any]:
        sprt = self.sprt and self.sprt._asdict()
        own = {"games": self.games, "sprt": sprt, "fresh": self.fresh, "finished": self.finished}
        return {**own, "field": self.field.to_json()} if self.field else own

    def changes_from(self, stored: "MatchRecord") -> list[str]:
        """What stops this from resuming `stored`, the shared settings apart."""
        free = dict.fromkeys(("games", "finished", "field"))
        changes = differences(stored.own_json() | free, self.own_json() | free)
        return [*changes, *bot_changes(stored, self, stored.field, self.field)]


def bot_changes(
    stored: RunRecord, asked: RunRecord, old_field: MatchField | None, new_field: MatchField | None
) -> Iterator[str]:
    if old_field != new_field:
        before, after = (field.in_words() if field else "none" for field in (old_field, new_field))
        yield f"the field was {before} and is now {after}"
        return
    for was, now in zip(stored.entrants, asked.entrants, strict=True):
        if was.name != now.name:
            yield f"the bot {quoted(was.name)} is now {quoted(now.name)}"
        elif was.hash != now.hash:
            yield f"the program of the bot {quoted(now.name)} has changed"


def read_record(out: Path) -> MatchRecord:
    settings, found = read_run(out, "match", ("fresh", "finished"), ("games", "sprt", "field"))
    sprt = None
    if "sprt" in found:
        given = found["sprt"].fields(SprtSettings._fields)
        sprt = SprtSettings(*(given[key].number() for key in SprtSettings._fields))
    shared = shared_fields(settings, found)
    record = MatchRecord(
        **shared,
        field=read_field(found, [entrant.name for entrant in shared["entrants"][2:]]),
        games=found["games"].integer(1) if "games" in found else None,
        sprt=sprt,
        fresh=found["fresh"].flag(),
        finished=found["finished"].flag(),
    )
    bots = 2 + len(record.field.originals if record.field else ())
    if len(record.entrants) != bots or len(record.playing) != bots:
        raise found["entries"].expected("two bots")
    return record
