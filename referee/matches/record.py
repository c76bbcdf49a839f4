"""A match's run.yaml."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.base.text import quoted
from referee.logs.model import Player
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

    @property
    def players(self) -> list[Player]:
        return [Player(entrant.name, entrant.hash) for entrant in self.entrants]

    @property
    def series(self) -> Series:
        return self.settings.series(tuple(self.playing), "match")

    @property
    def sealed(self) -> bool:
        return self.finished or super().sealed

    def with_digest(self, digest: str | None) -> Self:
        return replace(self, digest=digest, finished=digest is not None)

    def own_json(self) -> dict[str, Any]:
        sprt = self.sprt and self.sprt._asdict()
        return {"games": self.games, "sprt": sprt, "fresh": self.fresh, "finished": self.finished}

    def changes_from(self, stored: "MatchRecord") -> list[str]:
        """What stops this from resuming `stored`, the shared settings apart."""
        free = dict.fromkeys(("games", "finished"))
        changes = list(differences(stored.own_json() | free, self.own_json() | free))
        for was, now in zip(stored.entrants, self.entrants, strict=True):
            if was.name != now.name:
                changes.append(f"the bot {quoted(was.name)} is now {quoted(now.name)}")
            elif was.hash != now.hash:
                changes.append(f"the program of the bot {quoted(now.name)} has changed")
        return changes


def read_record(out: Path) -> MatchRecord:
    settings, found = read_run(out, "match", ("fresh", "finished"), ("games", "sprt"))
    sprt = None
    if "sprt" in found:
        given = found["sprt"].fields(SprtSettings._fields)
        sprt = SprtSettings(*(given[key].number() for key in SprtSettings._fields))
    record = MatchRecord(
        **shared_fields(settings, found),
        games=found["games"].integer(1) if "games" in found else None,
        sprt=sprt,
        fresh=found["fresh"].flag(),
        finished=found["finished"].flag(),
    )
    if len(record.entrants) != 2 or len(record.playing) != 2:
        raise found["entries"].expected("two bots")
    return record
