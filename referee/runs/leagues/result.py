"""A league's table as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.scorer import LeagueScorer
from referee.runs.result import Forfeits, RunResult
from referee.stats.league_fit import LeagueFit
from referee.stats.repeats import repeats_note

_COLUMNS = ("name", "bot", "version", "active", "elo", "low", "high")
_COUNTS = ("games", "wins", "draws", "losses", "forfeits")


class LeagueRating(NamedTuple):
    """One version's line. A figure that the games cannot support is None."""

    name: str  # the bot's, with `#` and the version's number once another has replaced it
    elo: float | None
    low: float | None
    high: float | None
    games: int
    active: bool
    bot: str  # the name in its logs
    version: int
    hash: str | None
    params: Mapping[str, str]
    wins: int
    draws: int
    losses: int
    forfeits: int


@dataclass(frozen=True)
class LeagueResult(RunResult):
    record: LeagueRecord
    out: Path
    games: int
    repeats: int  # the games that narrow no interval
    ratings: list[LeagueRating]  # best first
    forfeit_kinds: list[Forfeits]  # of the versions in play

    @classmethod
    def of(cls, out: Path, record: LeagueRecord, scorer: LeagueScorer, fit: LeagueFit) -> Self:
        estimates, tallies = fit.ratings(record.anchor), scorer.tallies(len(record.versions))
        ratings = []
        for place, (entry, tally) in enumerate(zip(record.entries, tallies, strict=True)):
            elo, low, high = estimates[place] or (None, None, None)
            rating = LeagueRating(
                record.labels[place],
                elo,
                low,
                high,
                tally.games,
                record.versions[place].active,
                entry.name,
                record.numbers[place],
                entry.hash,
                dict(entry.own.params),
                tally.wins,
                tally.draws,
                tally.losses,
                tally.forfeits,
            )
            ratings.append(rating)
        ratings.sort(key=lambda line: (line.elo is None, -(line.elo or 0), line.name))
        forfeits = [
            found._replace(name=record.labels[place])
            for (place, _), found in sorted(scorer.forfeits.items())
            if record.versions[place].active
        ]
        return cls(record, out, scorer.games, scorer.repeats, ratings, forfeits)

    @property
    def table(self) -> int:
        return self.record.table

    @property
    def refused(self) -> dict[str, str]:
        """The names whose last upload is broken, and why."""
        return dict(self.record.refused)

    @property
    def ranks(self) -> dict[str, int]:
        """Of the versions in play that have a rating."""
        rated = (line.name for line in self.ratings if line.active and line.elo is not None)
        return {name: rank for rank, name in enumerate(rated, 1)}

    @property
    def repeats_note(self) -> str:
        return repeats_note(self.repeats, self.record.settings.edition.scores_repeats)

    @property
    def intervals_note(self) -> str:
        """Why some ratings in play have no interval. It is empty if all have one."""
        if all(line.elo is None or line.low is not None for line in self.ratings if line.active):
            return ""
        return "A rating has no interval until enough different games tie its bot to the others."

    def standings_rows(self) -> list[Sequence[object]]:
        """standings.csv, with its header."""
        columns, ranks = (*_COLUMNS, *_COUNTS), self.ranks
        rows: list[Sequence[object]] = [("rank", *columns)]
        for line in self.ratings:
            rows.append((ranks.get(line.name, ""), *(_cell(getattr(line, c)) for c in columns)))
        return rows

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "table": self.table,
            "games": self.games,
            "repeats": self.repeats,
            "ratings": [line._asdict() for line in self.ratings],
            "refused": self.refused,
            "forfeit_kinds": [forfeits.to_json() for forfeits in self.forfeit_kinds],
            "digest": self.digest,
            "out": str(self.out),
        }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return round(value, 1) + 0.0 if isinstance(value, float) else "" if value is None else value
