"""A match's run.yaml."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.base.text import quote
from referee.engine.logs.model import Player
from referee.runs.matches.field import MatchField, read_field
from referee.runs.record import RunRecord, shared_fields
from referee.runs.series import Series
from referee.runs.settings import differences, read_run
from referee.stats import Sprt


class SprtSettings(NamedTuple):
    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def start(self) -> Sprt:
        return Sprt(*self)


@dataclass(frozen=True, kw_only=True)
class RivalsRecord(RunRecord):
    """What the records of a match and a tuning share."""

    fresh: bool = False
    field: MatchField | None = None  # its bots come last among the entrants

    def own_json(self) -> dict[str, Any]:
        return {"field": self.field.to_json()} if self.field else {}

    def setting_changes(self, stored: Self, *free: str) -> list[str]:
        """Among the keys that this kind of run adds, but for the field and the `free` ones."""
        ignored = dict.fromkeys(("field", *free))
        return list(differences(stored.own_json() | ignored, self.own_json() | ignored))

    def bot_changes(self, stored: Self) -> Iterator[str]:
        if stored.field != self.field:
            before, after = (r.field.in_words() if r.field else "none" for r in (stored, self))
            yield f"the field was {before} and is now {after}"
            return
        for was, now in zip(stored.entrants, self.entrants, strict=True):
            if was.name != now.name:
                yield f"the bot {quote(was.name)} is now {quote(now.name)}"
            elif was.hash != now.hash:
                yield f"the program of the bot {quote(now.name)} has changed"


@dataclass(frozen=True, kw_only=True)
class MatchRecord(RivalsRecord):
    games: int | None  # the number to play, or an SPRT's cap
    sprt: SprtSettings | None = None
    finished: bool = False

    @property
    def players(self) -> list[Player]:
        return [Player(entrant.name, entrant.hash) for entrant in self.entrants[:2]]

    @property
    def series(self) -> Series:
        series = self.settings.series(tuple(self.playing), "match")
        return series._replace(companies=self.field.companies()) if self.field else series

    @property
    def extent(self) -> object:
        return self.games

    @property
    def sealed(self) -> bool:
        return self.finished or super().sealed

    def with_digest(self, digest: str | None) -> Self:
        return replace(self, digest=digest, finished=digest is not None)

    def own_json(self) -> dict[str, Any]:
        sprt = self.sprt and self.sprt._asdict()
        own = {"games": self.games, "sprt": sprt, "fresh": self.fresh, "finished": self.finished}
        return own | super().own_json()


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
