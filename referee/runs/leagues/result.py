"""The result of a league so far, which the API returns and the terminal and the site show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.base.text import quote, unknown
from referee.base.units import show_chance
from referee.errors import InputError
from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.scorer import LeagueScorer
from referee.runs.result import Forfeits, RunResult
from referee.stats.league_estimates import LeagueEstimates
from referee.stats.league_fit import LeagueFit
from referee.stats.repeats import repeats_note

_COLUMNS = ("name", "bot", "version", "active", "elo", "low", "high")
_COUNTS = ("games", "wins", "draws", "losses", "forfeits")
# Pairs grow as the square of the bots, so `comparisons` has every pair of only this many leaders.
MOST_COMPARED = 250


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
    # The rest compare the ranked versions, which are those in play that have a rating.
    rank: int | None = None
    chance_best: float | None = None  # that it is the strongest of them, from 0 to 1
    stronger_than: int | None = None  # how many of them it is clearly stronger than
    weaker_than: int | None = None

    def has_clear_rank(self, ranked: int) -> bool:
        """Return whether the games tell it from every other of the `ranked` versions."""
        return 0 < (self.stronger_than or 0) + (self.weaker_than or 0) == ranked - 1


class Comparison(NamedTuple):
    """The lead of the version `name` over `other`, in Elo, with its 95% interval."""

    name: str
    other: str
    elo: float
    low: float | None
    high: float | None

    @property
    def verdict(self) -> str:
        """Whether `name` is "stronger" or "weaker". It is "unclear" if the lead may be luck."""
        if self.low is None or self.high is None:
            return "unclear"
        return "stronger" if self.low > 0 else "weaker" if self.high < 0 else "unclear"

    def to_json(self) -> dict[str, Any]:
        """Return the comparison as `--json` prints it."""
        return {**self._asdict(), "verdict": self.verdict}


@dataclass(frozen=True)
class LeagueResult(RunResult):
    """A league's ratings and forfeits as they stand."""

    record: LeagueRecord
    out: Path
    games: int
    repeats: int  # games that repeated earlier ones, and so narrow no interval
    ratings: list[LeagueRating]  # best first
    forfeit_kinds: list[Forfeits]  # of the active versions
    _estimates: LeagueEstimates = field(repr=False, compare=False)

    @classmethod
    def of(cls, out: Path, record: LeagueRecord, scorer: LeagueScorer, fit: LeagueFit) -> Self:
        """Build the result from a league's record, its totals and the ratings fitted to them."""
        estimates, tallies = fit.estimates(record.anchor), scorer.tallies(len(record.versions))
        intervals, ratings = estimates.ratings(), []
        for place, (entry, tally) in enumerate(zip(record.entries, tallies, strict=True)):
            elo, low, high = intervals[place] or (None, None, None)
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
        forfeits = [
            found._replace(name=record.labels[place])
            for (place, _), found in sorted(scorer.forfeits.items())
            if record.versions[place].active
        ]
        ratings = _rank(ratings, estimates)
        return cls(record, out, scorer.games, scorer.repeats, ratings, forfeits, estimates)

    @property
    def name(self) -> str:
        """The name of the contest that the league was made from. It is empty if there is none."""
        return self.record.name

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
        return {line.name: line.rank for line in self.ratings if line.rank}

    def compare(self, name: str, other: str) -> Comparison:
        """Return the lead of one version over another. Either may be retired."""
        return self.compare_all([name], [other])[0][0]

    def compare_all(self, names: Sequence[str], others: Sequence[str]) -> list[list[Comparison]]:
        """Return a row for each of the versions `names`, with its lead over each of `others`."""
        rows, columns = ([self._place_of(name) for name in each] for each in (names, others))
        leads = iter(self._estimates.leads(rows, columns).each())
        return [[Comparison(name, other, *next(leads)) for other in others] for name in names]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Every pair of the ranked versions, and then each version against its predecessor."""
        leaders = list(self.ranks)[:MOST_COMPARED]
        grid = self.compare_all(leaders, leaders)
        found = [grid[row][column] for row, column in combinations(range(len(leaders)), 2)]
        rated = (line for line in self.ratings if line.elo is not None)
        for older, newer in pairwise(sorted(rated, key=lambda line: (line.bot, line.version))):
            if older.bot == newer.bot:
                found.append(self.compare(newer.name, older.name))
        return found

    @cached_property
    def _places(self) -> dict[str, int]:
        return {label: place for place, label in enumerate(self.record.labels)}

    def _place_of(self, name: str) -> int:
        if (place := self._places.get(name)) is None:
            raise InputError(unknown("bot", name, self.record.labels))
        if not self._estimates.sets[place]:
            raise InputError(f"{quote(name)} has played no game, so it has no rating")
        return place

    @property
    def verdict(self) -> str:
        """A sentence on who is the best. It is empty until two bots in play have ratings."""
        ranked = [line for line in self.ratings if line.rank]
        if len(ranked) < 2:
            return ""
        leader, chance = ranked[0], show_chance(ranked[0].chance_best or 0)
        if leader.has_clear_rank(len(ranked)):
            return f"{leader.name} is the strongest: it leads every other bot by more than luck."
        if leader.elo == ranked[1].elo:
            return f"{leader.name} and {ranked[1].name} are level at the top."
        [leads] = self.compare_all([leader.name], [line.name for line in ranked[1:]])
        close = [lead.other for lead in leads if lead.verdict != "stronger"]
        rivals = " and ".join(close) if len(close) <= 2 else f"{len(close):,} of the others"
        return (
            f"{leader.name} leads, but its lead over {rivals} may be luck."
            f" The chance that it is the best is {chance}."
        )

    @property
    def repeats_note(self) -> str:
        """A sentence on how repeats affect the ratings. It is empty if there are none."""
        return repeats_note(self.repeats, self.record.settings.edition.scores_repeats)

    @property
    def intervals_note(self) -> str:
        """A sentence on why some active versions have no interval. It is empty if all have one."""
        if all(line.elo is None or line.low is not None for line in self.ratings if line.active):
            return ""
        return "A bot gets an interval once it has played the others on enough different deals."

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
            "name": self.name,
            "game": self.game,
            "table": self.table,
            "games": self.games,
            "repeats": self.repeats,
            "ratings": [line._asdict() for line in self.ratings],
            "comparisons": [each.to_json() for each in self.comparisons],
            "verdict": self.verdict,
            "refused": self.refused,
            "forfeit_kinds": [forfeits.to_json() for forfeits in self.forfeit_kinds],
            "digest": self.digest,
            "out": str(self.out),
        }


def _rank(lines: list[LeagueRating], estimates: LeagueEstimates) -> list[LeagueRating]:
    """Sort the lines of a record's versions, best first, and compare those that get a rank."""

    def order(line: LeagueRating) -> tuple[bool, float, str]:
        return line.elo is None, -(line.elo or 0), line.name

    places = [place for place, line in enumerate(lines) if line.active and line.elo is not None]
    ranks = {place: n for n, place in enumerate(sorted(places, key=lambda p: order(lines[p])), 1)}
    leads, chances = estimates.leads(places, places), estimates.chances_of_best(places)
    for at, place in enumerate(places):
        lines[place] = lines[place]._replace(
            rank=ranks[place],
            chance_best=chances[at],
            stronger_than=int((leads.low[at] > 0).sum()),
            weaker_than=int((leads.high[at] < 0).sum()),
        )
    return sorted(lines, key=order)


def _cell(value: object) -> object:
    """Format a value for standings.csv. Adding 0.0 turns -0.0 into 0.0."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return round(value, 1) + 0.0 if isinstance(value, float) else "" if value is None else value
