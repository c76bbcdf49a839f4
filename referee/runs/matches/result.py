"""What a match found, from the first bot's side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.runs.deals.results import DealResult, DealTallies
from referee.runs.matches.bot_stats import StatSummary
from referee.runs.matches.record import MatchRecord
from referee.runs.matches.verdict import MatchFacts, MatchVerdict, SprtResult, SprtStop, verdict_on
from referee.runs.result import Forfeits, RunResult
from referee.stats.evidence import PairCounts, SetEvidence


class WinsDrawsLosses(NamedTuple):
    wins: int
    draws: int
    losses: int


class MoveTimes(NamedTuple):
    moves: int
    mean_ms: float | None
    p99_ms: float | None
    longest_ms: float | None


class BotFigures(NamedTuple):
    """One bot's games. Both bots lose a game that both forfeit, so two sides need not mirror."""

    overall: WinsDrawsLosses
    moving_first: WinsDrawsLosses
    moving_second: WinsDrawsLosses
    times: MoveTimes
    stats: dict[str, StatSummary]
    points: float


@dataclass(frozen=True)
class MatchResult(RunResult):
    """A figure that the games cannot support is None."""

    record: MatchRecord
    out: Path
    evidence: SetEvidence
    games: int  # against a field, each of the two bots plays half of them
    wins: int
    draws: int
    losses: int
    sides: dict[str, BotFigures]
    forfeit_kinds: list[Forfeits]
    sprt: SprtResult | None
    sprt_stop: SprtStop | None
    finished: bool
    deal_tallies: DealTallies | None = None
    kept: bool = True  # or else `out` has been removed
    only_deal: int | None = None  # its checksum, if every game had the same

    @property
    def by_deal(self) -> list[DealResult]:
        """Empty unless the match has a pool of deals."""
        return self.deal_tallies.results() if self.deal_tallies else []

    @property
    def players(self) -> list[str]:
        return [player.name for player in self.record.players]

    @property
    def pairs(self) -> tuple[int, ...] | None:
        """How many pairs gave the first bot 0, ½, 1, 1½ and 2 points. A field has none."""
        return self.evidence.pairs if isinstance(self.evidence, PairCounts) else None

    @property
    def field(self) -> list[str] | None:
        return self.record.field and [names[0] for names in self.record.field.bots]

    @property
    def table(self) -> int:
        return self.record.series.table

    @property
    def scores(self) -> dict[str, float | None]:
        """Each bot's mean points."""
        sides = (self.evidence, self.evidence.swapped())
        return {name: side.estimate().score for name, side in zip(self.players, sides, strict=True)}

    @property
    def repeats(self) -> int:
        """The games that the evidence leaves out."""
        return self.games - self.record.series.set_size * self.evidence.sets

    @property
    def records(self) -> dict[str, WinsDrawsLosses]:
        return {name: side.overall for name, side in self.sides.items()}

    @property
    def moving_first(self) -> WinsDrawsLosses:
        return self.sides[self.players[0]].moving_first

    @property
    def moving_second(self) -> WinsDrawsLosses:
        return self.sides[self.players[0]].moving_second

    @property
    def times(self) -> dict[str, MoveTimes]:
        return {name: side.times for name, side in self.sides.items()}

    @property
    def stats(self) -> dict[str, dict[str, StatSummary]]:
        return {name: side.stats for name, side in self.sides.items()}

    @property
    def score(self) -> float | None:
        return self.evidence.estimate().score

    @property
    def elo(self) -> float | None:
        return self.evidence.estimate().elo

    @property
    def elo95(self) -> float | None:
        return self.evidence.estimate().elo95

    @property
    def los(self) -> float | None:
        return self.evidence.estimate().los

    @property
    def forfeits(self) -> dict[str, int]:
        kinds = self.forfeit_kinds
        return {name: sum(k.games for k in kinds if k.name == name) for name in self.record.playing}

    @property
    def timeouts(self) -> Counter[str]:
        """By bot. `times` cannot hold them, as a log has no time for a move that never came."""
        return Counter({k.name: k.games for k in self.forfeit_kinds if k.kind == "timeout"})

    @property
    def verdict(self) -> MatchVerdict:
        forfeits = sum(self.forfeits[name] for name in self.players)
        seats = self.games if self.field else 2 * self.games
        evidence = MatchFacts(
            self.players,
            self.evidence,
            self.games,
            self.repeats,
            forfeits,
            seats,
            self.finished,
            self.only_deal,
        )
        return verdict_on(evidence, self.sprt, self.sprt_stop)

    def standings_rows(self) -> list[Sequence[object]]:
        """standings.csv, with its header."""
        rows: list[Sequence[object]] = [
            ("rank", "name", "points", "wins", "draws", "losses", "forfeits")
        ]
        earned = {name: side.points for name, side in self.sides.items()}
        for name, points in sorted(earned.items(), key=lambda item: -item[1]):
            rank, record = 1 if points == max(earned.values()) else 2, self.records[name]
            rows.append((rank, name, points, *record, self.forfeits[name]))
        return rows

    def to_json(self) -> dict[str, Any]:
        counts = ("game", "seed", "players", "games", "wins", "draws", "losses", "pairs")
        figures = ("score", "elo", "elo95", "los", "forfeits", "repeats", "finished", "sprt_stop")
        return {
            **{key: getattr(self, key) for key in (*counts, *figures)},
            "pairs": self.pairs and list(self.pairs),
            "field": self.field,
            "table": self.table,
            "scores": self.scores,
            "sprt": self.sprt and self.sprt._asdict(),
            "verdict": self.verdict._asdict(),
            "records": {name: record._asdict() for name, record in self.records.items()},
            "moving_first": self.moving_first._asdict(),
            "moving_second": self.moving_second._asdict(),
            "times": {name: times._asdict() for name, times in self.times.items()},
            "stats": {
                name: {key: stat._asdict() for key, stat in stats.items()}
                for name, stats in self.stats.items()
            },
            "params": {entrant.name: dict(entrant.own.params) for entrant in self.record.entrants},
            "limits": {name: own.to_json() for name, own in self.record.limits_by_bot().items()},
            "forfeit_kinds": [forfeits.to_json() for forfeits in self.forfeit_kinds],
            "by_deal": [deal.to_json() for deal in self.by_deal],
            "digest": self.digest,
            "out": str(self.out) if self.kept else None,
        }
