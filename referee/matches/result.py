"""What a match found, from the first bot's side."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.matches.record import MatchRecord
from referee.stats import estimate


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


class MoveTimes(NamedTuple):
    moves: int
    mean_ms: float | None
    p99_ms: float | None
    longest_ms: float | None


class Forfeits(NamedTuple):
    """One bot's forfeits of one kind, with the first game that shows it."""

    name: str
    kind: str
    games: int
    game_id: str
    seat: int


class SprtResult(NamedTuple):
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    verdict: str | None


@dataclass(frozen=True)
class MatchResult:
    """A figure that the games cannot support is None."""

    record: MatchRecord
    out: Path
    pairs: tuple[int, ...]  # how many pairs gave the first bot 0, ½, 1, 1½ and 2 points
    wins: int
    draws: int
    losses: int
    moving_first: Tally
    moving_second: Tally
    times: dict[str, MoveTimes]
    forfeit_kinds: list[Forfeits]
    sprt: SprtResult | None

    @property
    def game(self) -> str:
        return self.record.settings.game

    @property
    def seed(self) -> str:
        return self.record.settings.seed

    @property
    def players(self) -> list[str]:
        return [player.name for player in self.record.players]

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        return estimate(self.pairs).score

    @property
    def elo(self) -> float | None:
        return estimate(self.pairs).elo

    @property
    def elo95(self) -> float | None:
        return estimate(self.pairs).elo95

    @property
    def los(self) -> float | None:
        return estimate(self.pairs).los

    @property
    def forfeits(self) -> dict[str, int]:
        kinds = self.forfeit_kinds
        return {name: sum(k.games for k in kinds if k.name == name) for name in self.players}

    def to_json(self) -> dict[str, Any]:
        keys = ("game", "seed", "players", "games", "wins", "draws", "losses", "pairs")
        keys_after = ("score", "elo", "elo95", "los", "forfeits")
        return {
            **{key: getattr(self, key) for key in (*keys, *keys_after)},
            "pairs": list(self.pairs),
            "sprt": self.sprt and self.sprt._asdict(),
            "moving_first": self.moving_first._asdict(),
            "moving_second": self.moving_second._asdict(),
            "times": {name: times._asdict() for name, times in self.times.items()},
            "forfeit_kinds": [
                {"name": name, "kind": kind, "games": games, "log": f"games/{game_id}.yaml"}
                for name, kind, games, game_id, _ in self.forfeit_kinds
            ],
            "out": str(self.out),
        }
