"""The result of a match, which the API returns and the terminal and the site show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.engine.adjudication import SCORE_FIGURES
from referee.runs.deals.results import DealResult, DealTallies
from referee.runs.matches.bot_stats import MoveTimes, StatSummary
from referee.runs.matches.record import MatchRecord
from referee.runs.matches.verdict import (
    Figure,
    MatchFacts,
    MatchVerdict,
    SprtResult,
    SprtStop,
    figures_of,
    verdict_on,
)
from referee.runs.result import Forfeits, RunResult
from referee.stats.evidence import PairCounts, SetEvidence
from referee.stats.sprt import NORMALIZED


class WinsDrawsLosses(NamedTuple):
    """One bot's record over some games."""

    wins: int
    draws: int
    losses: int


class BotFigures(NamedTuple):
    """One bot's results, move times and `stat` figures in a match.

    One bot's losses need not equal the other's wins, since both lose a game that both forfeit.
    """

    overall: WinsDrawsLosses
    moving_first: WinsDrawsLosses
    moving_second: WinsDrawsLosses
    times: MoveTimes
    stats: dict[str, StatSummary]
    points: float


@dataclass(frozen=True)
class MatchResult(RunResult):
    """A match's result so far, from the first bot's side.

    A figure that the games cannot support is None.
    """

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
    kept: bool = True  # False if the folder `out` has been removed
    only_deal: int | None = None  # the deal's checksum, if every game had the same deal

    @property
    def by_deal(self) -> list[DealResult]:
        """The results on each deal. It is empty unless the match has a pool of deals."""
        return self.deal_tallies.results() if self.deal_tallies else []

    @property
    def players(self) -> list[str]:
        """The names of the two rivals."""
        return [player.name for player in self.record.players]

    @property
    def pairs(self) -> tuple[int, ...] | None:
        """How many pairs gave the first bot 0, ½, 1, 1½ and 2 points. None against a field."""
        return self.evidence.pairs if isinstance(self.evidence, PairCounts) else None

    @property
    def field(self) -> list[str] | None:
        """The names of the bots that the rivals play among, or None if they meet each other."""
        return self.record.field and [names[0] for names in self.record.field.bots]

    @property
    def table(self) -> int:
        """The number of bots in each game."""
        return self.record.series.table

    @property
    def scores(self) -> dict[str, float | None]:
        """Each rival's mean points per game, from 0 to 1."""
        sides = (self.evidence, self.evidence.swapped())
        return {name: side.estimate().score for name, side in zip(self.players, sides, strict=True)}

    @property
    def repeats(self) -> int:
        """The number of games that repeated earlier ones, and so are not evidence."""
        return self.games - self.record.series.set_size * self.evidence.sets

    @property
    def records(self) -> dict[str, WinsDrawsLosses]:
        """Each rival's wins, draws and losses."""
        return {name: side.overall for name, side in self.sides.items()}

    @property
    def moving_first(self) -> WinsDrawsLosses:
        """The first bot's record in the games in which it moved first."""
        return self.sides[self.players[0]].moving_first

    @property
    def moving_second(self) -> WinsDrawsLosses:
        """The first bot's record in the games in which another bot moved first."""
        return self.sides[self.players[0]].moving_second

    @property
    def times(self) -> dict[str, MoveTimes]:
        """Each rival's move times."""
        return {name: side.times for name, side in self.sides.items()}

    @property
    def stats(self) -> dict[str, dict[str, StatSummary]]:
        """Each rival's `stat` figures, by key."""
        return {name: side.stats for name, side in self.sides.items()}

    @property
    def shown_stats(self) -> dict[str, dict[str, StatSummary]]:
        """The `stats` that a summary shows. In chess, a mean of scores or mates says nothing."""
        hidden = SCORE_FIGURES if self.game == "chess" else ()
        return {
            name: {key: stat for key, stat in stats.items() if key not in hidden}
            for name, stats in self.stats.items()
        }

    @property
    def score(self) -> float | None:
        """The first bot's mean points per game, from 0 to 1."""
        return self.evidence.estimate().score

    @property
    def elo(self) -> float | None:
        """The first bot's lead in Elo."""
        return self.evidence.estimate().elo

    @property
    def elo95(self) -> float | None:
        """The margin of error of `elo`, at 95% confidence."""
        return self.evidence.estimate().elo95

    @property
    def nelo(self) -> float | None:
        """The first bot's lead in normalised Elo. None against a field."""
        found = self.evidence.normalised_elo()
        return found and found[0]

    @property
    def nelo95(self) -> float | None:
        """The margin of error of `nelo`, at 95% confidence."""
        found = self.evidence.normalised_elo()
        return found and found[1]

    @property
    def los(self) -> float | None:
        """The likelihood of superiority: the chance that the first bot is the stronger."""
        return self.evidence.estimate().los

    @property
    def forfeits(self) -> dict[str, int]:
        """How many games each bot forfeited, those of a field included."""
        kinds = self.forfeit_kinds
        return {name: sum(k.games for k in kinds if k.name == name) for name in self.record.playing}

    @property
    def timeouts(self) -> Counter[str]:
        """How many games each bot lost on time.

        These are missing from `times`, since a log has no time for a move that never came.
        """
        return Counter({k.name: k.games for k in self.forfeit_kinds if k.kind == "timeout"})

    @property
    def verdict(self) -> MatchVerdict:
        """Who is ahead and whether that is more than luck, in sentences, with advice."""
        return verdict_on(self._facts(), self.sprt, self.sprt_stop)

    @property
    def figures(self) -> list[Figure]:
        """The score, Elo, superiority and any SPRT, formatted for a person to read."""
        with_nelo = self.game == "chess" or bool(self.sprt and self.sprt.model == NORMALIZED)
        return list(figures_of(self._facts(), self.sprt, self.sprt_stop, with_nelo))

    def _facts(self) -> MatchFacts:
        forfeits = sum(self.forfeits[name] for name in self.players)
        seats = self.games if self.field else 2 * self.games
        return MatchFacts(
            self.players,
            self.evidence,
            self.games,
            self.repeats,
            forfeits,
            seats,
            self.finished,
            self.only_deal,
            self.record.settings.program is not None,
        )

    def standings_rows(self) -> list[Sequence[object]]:
        """Return the rows of standings.csv, header first."""
        rows: list[Sequence[object]] = [
            ("rank", "name", "points", "wins", "draws", "losses", "forfeits")
        ]
        earned = {name: side.points for name, side in self.sides.items()}
        for name, points in sorted(earned.items(), key=lambda item: -item[1]):
            rank, record = 1 if points == max(earned.values()) else 2, self.records[name]
            rows.append((rank, name, points, *record, self.forfeits[name]))
        return rows

    def to_json(self) -> dict[str, Any]:
        """Return what `match --json` prints."""
        counts = ("game", "seed", "players", "games", "wins", "draws", "losses", "pairs")
        figures = ("score", "elo", "elo95", "nelo", "nelo95", "los")
        others = ("forfeits", "repeats", "finished", "sprt_stop")
        return {
            **{key: getattr(self, key) for key in (*counts, *figures, *others)},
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
