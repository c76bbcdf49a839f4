"""The result of a league so far, which the API returns and the terminal and the site show."""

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
    """One version's line in the league table. A figure that the games cannot support is None."""

    name: str  # the bot's name, with `#` and the version's number once it has been replaced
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
    """A league's ratings and forfeits as they stand."""

    record: LeagueRecord
    out: Path
    games: int
    repeats: int  # games that repeated earlier ones, and so narrow no interval
    ratings: list[LeagueRating]  # best first
    forfeit_kinds: list[Forfeits]  # of the active versions

    @classmethod
    def of(cls, out: Path, record: LeagueRecord, scorer: LeagueScorer, fit: LeagueFit) -> Self:
        """Build the result from a league's record, its totals and the ratings fitted to them."""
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
        """The number of bots in each game."""
        return self.record.table

    @property
    def refused(self) -> dict[str, str]:
        """The names whose last upload is broken, each with the reason."""
        return dict(self.record.refused)

    @property
    def ranks(self) -> dict[str, int]:
        """The rank of each active version that has a rating, by name."""
        rated = (line.name for line in self.ratings if line.active and line.elo is not None)
        return {name: rank for rank, name in enumerate(rated, 1)}

    @property
    def repeats_note(self) -> str:
        """A sentence on how repeats affect the ratings. It is empty if there are none."""
        return repeats_note(self.repeats, self.record.settings.edition.scores_repeats)

    @property
    def intervals_note(self) -> str:
        """A sentence on why some active versions have no interval. It is empty if all have one."""
        if all(line.elo is None or line.low is not None for line in self.ratings if line.active):
            return ""
        return "A rating has no interval until enough different games tie its bot to the others."

    def standings_rows(self) -> list[Sequence[object]]:
        """Return the rows of standings.csv, header first."""
        columns, ranks = (*_COLUMNS, *_COUNTS), self.ranks
        rows: list[Sequence[object]] = [("rank", *columns)]
        for line in self.ratings:
            rows.append((ranks.get(line.name, ""), *(_cell(getattr(line, c)) for c in columns)))
        return rows

    def to_json(self) -> dict[str, Any]:
        """Return what `league --json` prints."""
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
    """Format a value for standings.csv. Adding 0.0 turns -0.0 into 0.0."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return round(value, 1) + 0.0 if isinstance(value, float) else "" if value is None else value
