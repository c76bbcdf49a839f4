"""A match's run.yaml."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.seeds import derive
from referee.base.text import quoted
from referee.logs.model import Player, player_json
from referee.stats import Sprt
from referee.store.series import Series
from referee.store.settings import RunSettings, differences, read_run


class SprtSettings(NamedTuple):
    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def start(self) -> Sprt:
        return Sprt(*self)


@dataclass(frozen=True)
class MatchRecord:
    settings: RunSettings
    players: tuple[Player, ...]
    games: int | None  # the number to play, or an SPRT's cap
    sprt: SprtSettings | None = None
    fresh: bool = False
    finished: bool = False

    @property
    def series(self) -> Series:
        names = tuple(player.name for player in self.players)
        return Series(names, derive(self.settings.seed, "match"))

    def to_json(self) -> dict[str, Any]:
        return {
            **self.settings.to_json(),
            "entries": [player_json(player) for player in self.players],
            "games": self.games,
            "sprt": self.sprt and self.sprt._asdict(),
            "fresh": self.fresh,
            "finished": self.finished,
        }

    def changes_from(self, stored: "MatchRecord") -> list[str]:
        """What stops this from resuming `stored`."""
        free = dict.fromkeys(("entries", "games", "finished"))
        changes = list(differences(stored.to_json() | free, self.to_json() | free))
        for was, now in zip(stored.players, self.players, strict=True):
            if was.name != now.name:
                changes.append(f"the bot {quoted(was.name)} is now {quoted(now.name)}")
            elif was.hash != now.hash:
                changes.append(f"the program of the bot {quoted(now.name)} has changed")
        return changes


def read_record(out: Path) -> MatchRecord:
    settings, found = read_run(out, "match", ("entries", "fresh", "finished"), ("games", "sprt"))
    entries = [node.fields(("name", "hash")) for node in found["entries"].items()]
    if len(entries) != 2:
        raise found["entries"].expected("two bots")
    sprt = None
    if "sprt" in found:
        given = found["sprt"].fields(SprtSettings._fields)
        sprt = SprtSettings(*(given[key].number() for key in SprtSettings._fields))
    return MatchRecord(
        settings,
        tuple(Player(entry["name"].text(), entry["hash"].text()) for entry in entries),
        found["games"].integer(1) if "games" in found else None,
        sprt,
        found["fresh"].flag(),
        found["finished"].flag(),
    )
