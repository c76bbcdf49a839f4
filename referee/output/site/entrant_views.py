"""What each kind of run has to tell one entrant: their standing, and their games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from referee.contest.ruling import REDO
from referee.output.site.bot_pages import Appearance, BotSummary, summarise_games, summarise_run
from referee.output.site.charts import Axis
from referee.output.site.contest import ContestReport
from referee.output.site.league import LeagueReport, rank_reason
from referee.output.site.report import Meeting, Report
from referee.runs.leagues.result import LeagueRating
from referee.runs.result import PlayedGame


class EntrantView(NamedTuple):
    """One entrant's part in a run. `values` are what its `template` needs beyond bundle.html."""

    template: str
    values: Mapping[str, Any] = {}
    summary: BotSummary | None = None
    appearances: Sequence[Appearance] = ()  # latest first


class EntrantViews:
    """The entrants of a run. This class serves a match or a tuning, in which nobody has a rank."""

    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def names(self) -> Sequence[str]:
        """All the entrants that the run knows, whether or not they could play."""
        return self.report.entrants

    def owner_of(self, name: str) -> str:
        """Return the entrant that one of the report's `entrants` belongs to."""
        return name

    def view(self, name: str) -> EntrantView:
        """Return what to tell one of `names`."""
        return EntrantView("bundle.html", {}, self._summaries[name], self._appearances[name][::-1])

    @cached_property
    def _summaries(self) -> dict[str, BotSummary]:
        return summarise_run(self.report)

    @cached_property
    def _appearances(self) -> dict[str, list[Appearance]]:
        found, struck = defaultdict(list), self.report.struck
        for meeting in self.report.meetings():
            title = meeting.title
            for game in meeting.games:
                for name in game.row.players:
                    found[name].append(Appearance(game, name, title, (game.row.id, name) in struck))
        return found


class ContestViews(EntrantViews):
    """The entrants of a contest, with their ranks, marks, rulings and matches."""

    report: ContestReport

    def view(self, name: str) -> EntrantView:
        record = self.report.contest.record
        rulings = (each for each in record.rulings if each.name == name or each.kind == REDO)
        values = self.report.standing_of(name) | {
            "status": record.statuses.get(name),
            "rulings": list(map(record.ruling_in_words, rulings)),
        }
        return super().view(name)._replace(template="contest_bundle.html", values=values)


class VersionLine(NamedTuple):
    """One of an entrant's versions in a league. It has no `rating` until the ratings know it."""

    number: int
    hash: str
    state: str
    rating: LeagueRating | None


class LeagueViews(EntrantViews):
    """The entrants of a league, each with all their versions.

    The `ratings` may be older than the report, and so lack its newest versions.
    """

    report: LeagueReport

    def __init__(self, report: LeagueReport, ratings: Iterable[LeagueRating]) -> None:
        super().__init__(report)
        self._ratings = {(line.bot, line.version): line for line in ratings}
        self._ranked = [line for line in self._ratings.values() if line.rank]
        record = report.record
        self._owners = {
            label: version.name
            for label, version in zip(record.labels, record.versions, strict=True)
        }

    @cached_property
    def names(self) -> Sequence[str]:
        """The bots' names, each of which stands for all its versions."""
        return sorted(self.report.record.all_names)

    def owner_of(self, name: str) -> str:
        return self._owners.get(name, name)

    def view(self, name: str) -> EntrantView:
        record, versions, titles = self.report.record, [], {}
        current = None
        for place, version in enumerate(record.versions):
            if version.name != name:
                continue
            number, digest = record.numbers[place], record.entries[place].hash or ""
            state = "in play" if version.active else "replaced" if version.replaced else "retired"
            versions.append(VersionLine(number, digest, state, self._ratings.get((name, number))))
            titles[record.labels[place]] = f"Version {number}"
            current = current if version.replaced else versions[-1]
        appearances = [
            Appearance(game, label, titles[label])
            for game in reversed(self._games[name])
            for label in game.row.players
            if label in titles
        ]
        rating = current.rating if current else None
        is_ranked = bool(current and current.state == "in play" and rating and rating.rank)
        rated = (each.rating for each in versions if each.rating)
        values = {
            "versions": versions[::-1],
            "current": current,
            "rating": rating,
            "reason": rank_reason(rating, self._ranked) if rating and is_ranked else "",
            "ranked": len(self._ranked),
            "is_refused": name in record.refused,
            "is_withdrawn": name in record.withdrawn,
            "axis": Axis.for_ratings(rated),
        }
        # The version that is current plays under the entrant's own name.
        latest = [each.game for each in appearances if each.name == name]
        players = {player for game in latest for player in game.row.players}
        summary = summarise_games(players, [Meeting((*self.report.tabs,), latest)]).get(name)
        return EntrantView("league_bundle.html", values, summary, appearances)

    @cached_property
    def _games(self) -> dict[str, list[PlayedGame]]:
        found = defaultdict(list)
        for game in self.report.games_in_order:
            for label in game.row.players:
                found[self._owners[label]].append(game)
        return found


def views_of(report: Report) -> EntrantViews:
    """Return the entrants of a run that has been read whole."""
    if isinstance(report, LeagueReport):
        return LeagueViews(report, report.result.ratings)
    return ContestViews(report) if isinstance(report, ContestReport) else EntrantViews(report)
