"""A match's run.yaml."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from referee.base.text import quote
from referee.base.yaml_node import Node
from referee.engine.logs.model import Player
from referee.runs.keys import Key
from referee.runs.matches.field import MatchField
from referee.runs.record import RunRecord
from referee.runs.resume import differences
from referee.runs.series import Series
from referee.stats.sprt import LOGISTIC, MODELS, Sprt


class SprtSettings(NamedTuple):
    """The two Elo leads that an SPRT decides between, and its chances of error."""

    elo0: float
    elo1: float
    alpha: Annotated[float, Key(always=True)] = 0.05
    beta: Annotated[float, Key(always=True)] = 0.05
    model: Annotated[str, Key(read=lambda node, _: node.choice(MODELS))] = LOGISTIC

    def start(self) -> Sprt:
        """Return a new test with these settings."""
        return Sprt(*self)


@dataclass(frozen=True, kw_only=True)
class RivalsRecord(RunRecord):
    """What the records of a match and a tuning share."""

    fresh: Annotated[bool, Key(always=True)] = False
    field: MatchField | None = None  # its bots come last among the entrants

    @property
    def reuses_processes(self) -> bool:
        return not self.fresh

    def key_changes(self, stored: Self, *free: str) -> list[str]:
        """Say how this record differs from the stored one, but for its bots and the `free` keys."""
        ignored = dict.fromkeys(("entries", "field", "digest", *free))
        return list(differences(stored.to_json() | ignored, self.to_json() | ignored))

    def bot_changes(self, stored: Self) -> Iterator[str]:
        """Say how this record's bots differ from the stored ones."""
        if stored.field != self.field:
            before, after = (r.field.in_words() if r.field else "none" for r in (stored, self))
            yield f"the field was {before} and is now {after}"
            return
        for was, now in zip(stored.entrants, self.entrants, strict=True):
            if was.name != now.name:
                yield f"the bot {quote(was.name)} is now {quote(now.name)}"
            elif was.hash != now.hash:
                yield f"the program of the bot {quote(now.name)} has changed"

    def _check_field(self, found: Mapping[str, Node], rivals: int) -> None:
        """Refuse a field that is not made of the entrants who follow the `rivals`."""
        if self.field and not self.field.is_made_of(self.playing[rivals:]):
            raise found["field"].expected("the other entries, with a name for each seat")


@dataclass(frozen=True, kw_only=True)
class MatchRecord(RivalsRecord):
    """The record of a match. Its first two entrants are the rivals."""

    kind = "match"

    games: Annotated[int | None, Key(least=1, always=True)] = None  # to play, or an SPRT's cap
    sprt: Annotated[SprtSettings | None, Key(always=True)] = None
    finished: Annotated[bool, Key(always=True)] = False

    def check(self, found: Mapping[str, Node]) -> None:
        super().check(found)
        self._check_field(found, 2)
        bots = 2 + len(self.field.originals if self.field else ())
        if len(self.entrants) != bots or len(self.playing) != bots:
            raise found["entries"].expected("two bots")

    @property
    def players(self) -> list[Player]:
        """The two rivals."""
        return [Player(entrant.name, entrant.hash) for entrant in self.entrants[:2]]

    @property
    def series(self) -> Series:
        """The match's games."""
        series = self.settings.series(tuple(self.playing), "match")
        return (
            series._replace(field_opponents=self.field.field_opponents()) if self.field else series
        )

    @property
    def sealed(self) -> bool:
        return self.finished or super().sealed

    def with_digest(self, digest: str | None) -> Self:
        return replace(self, digest=digest, finished=digest is not None)
