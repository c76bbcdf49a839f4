"""A game's log as data."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from referee.base.limits import Limits

LOG_FORMAT = "referee-log/1"
# Where a game belongs in a run, in the order that a log lists them.
PLACE_KEYS = ("stage", "round", "match", "set")
RESIGN = "resign"


class Player(NamedTuple):
    name: str
    hash: str | None = None


class Turn(NamedTuple):
    """One decision: a `move`, or a `forfeit`. `us` is the time charged, in microseconds."""

    seat: int
    move: str | None = None
    us: int | None = None
    note: str | None = None
    forfeit: str | None = None
    detail: str | None = None
    at: str | None = None
    tick: int | None = None  # in a game of simultaneous moves
    resigned: bool | None = None  # True unless `resign` was one of the game's own moves

    @property
    def ms(self) -> float | None:
        return None if self.us is None else self.us / 1000

    def to_json(self) -> dict[str, Any]:
        keys = ("seat", "move", "resigned", "forfeit", "at", "detail", "tick", "ms", "note")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


class Result(NamedTuple):
    ranks: list[int]
    scores: list[Any]  # whole numbers or fractions
    reason: str


@dataclass(slots=True)
class Log:
    """One game. What another program's log may leave out is None or empty."""

    game: str
    players: Sequence[Player]
    deal: dict[str, Any]
    turns: list[Turn]
    result: Result
    rules: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: str | None = None
    limits: Limits | None = None
    place: Mapping[str, str | int] = field(default_factory=dict)
    fixed_deal: bool = False  # the deal came from a file, and the seed is only the bots'
    # Keys in the file that this referee does not know, each with the first line that has it.
    unknown_keys: Mapping[str, int] | None = field(default=None, compare=False, repr=False)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def to_json(self) -> dict[str, Any]:
        """The same data as the file holds."""
        data = {
            "format": LOG_FORMAT,
            "game": self.game,
            "rules": self.rules,
            "options": dict(self.options),
            "seed": self.seed,
            "fixed_deal": self.fixed_deal or None,
            "limits": self.limits and asdict(self.limits),
            **self.place,
            "players": [player_json(player) for player in self.players],
            "deal": self.deal,
            "turns": [turn.to_json() for turn in self.turns],
            "result": self.result._asdict(),
        }
        return {key: value for key, value in data.items() if value is not None}


def player_json(player: Player) -> dict[str, str]:
    return {key: value for key, value in player._asdict().items() if value is not None}
