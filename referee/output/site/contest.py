"""The site of a contest: an overview, and a page for each stage, match and entrant."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.text import slug
from referee.contest.formats.match import Match
from referee.contest.record import ContestRecord
from referee.contest.result import Placing, PlayedMatch, StageResult
from referee.contest.ruling import DISQUALIFIED
from referee.contest.schedule import contest_so_far
from referee.games import Game
from referee.output.site import bracket, crosstable
from referee.output.site.bot_pages import bot_pages
from referee.output.site.charts import Axis
from referee.output.site.reasons import final_reasons, rule_of, stage_reasons
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.output.site.report import (
    INDEX,
    ListPage,
    Meeting,
    Page,
    Report,
    match_path,
    paginate,
    replay_path,
)
from referee.output.standings_columns import stage_columns
from referee.runs.tally import Tally
from referee.stats.rating import Rating

_LEADERS = 16
_MOST_GRIDS = 32
_STEPS = 3


class Round(NamedTuple):
    """The matches of one round or group, cut into pages."""

    title: str
    pages: list[ListPage]


class StageReport:
    """One stage's result, with all else that its templates need."""

    def __init__(self, number: int, result: StageResult, record: ContestRecord) -> None:
        self.conditions = record.settings_of(number)
        # A bot that left between two stages is marked in the first, which it would have survived.
        self.statuses = {
            name: status for name, status in record.statuses.items() if name not in result.advancing
        }
        self.result = result
        self.picture = result.settings.picture
        self.stem = f"stages/{number}-{slug(result.name)}"
        self.link = Link(result.name, f"{self.stem}.html")
        self.seeds = {name: seed for seed, name in enumerate(result.entrants, 1)}
        self._groups = {line.name: line.group for line in result.standings}
        self._slots = {slot.id: slot for slot in result.bracket}
        self._counting = {(match.round, match.number): match for match in result.counting}
        self._last_rounds = {match.players: match.round for match in result.matches}
        self.columns = list(stage_columns(result.settings, "site"))
        self.rule = rule_of(result.settings)
        self.reasons = stage_reasons(result)

    def rescored(self, match: Match) -> Match | None:
        """Return a match as scored without any disqualified bots, or None if it does not count."""
        left = self._counting.get((match.round, match.number))
        return left if left and (match.is_bye or not left.is_bye) else None

    def match_points(self, match: Match) -> Mapping[str, float]:
        """Return the match points of each player for whom a match counts, at a larger table."""
        counting = self.rescored(match)
        return self.result.settings.match_points(counting) if counting else {}

    def struck(self, match: Match) -> list[str]:
        """Return the bots for which a match's games do not count.

        These are the disqualified bots, or all the players if too few others are left.
        """
        return self.disqualified(match) if self.rescored(match) else list(match.players)

    def disqualified(self, match: Match) -> list[str]:
        """Return the players of a match that were disqualified."""
        left = self._counting.get((match.round, match.number))
        players = () if self.is_replaced(match) else match.players
        return [name for name in players if not left or name not in left.players]

    def is_replaced(self, match: Match) -> bool:
        """Return whether a regrade has taken this match's place."""
        return self.picture == "marks" and self._last_rounds[match.players] > match.round

    def title_of(self, match: PlayedMatch) -> str:
        """Return a match's title within the stage, such as "Round 2, match 3"."""
        if match.slot:
            slot = self._slots[match.slot]
            is_alone = slot.row == 0 and f"{slot.id[:-1]}2" not in self._slots
            has_number = not is_alone and slot.side != "final"
            return f"{slot.title}, match {slot.row + 1}" if has_number else slot.title
        word = "match" if len(match.players) <= 2 else "table"
        if self.picture == "rounds":
            return f"Round {match.round}, {word} {match.number}"
        if self.picture == "marks" and match.round > 1:
            return f"Regrade {match.round - 1}, {word} {match.number}"
        if group := self._groups.get(match.players[0]):
            return f"Group {group}, {word} {match.number}"
        return f"{word.title()} {match.number}"

    def sides(self, compact: bool) -> list[bracket.Tier]:
        """Lay out a knockout's bracket. A `compact` one is for the overview."""
        return bracket.sides(self.result.bracket, compact=compact)

    @cached_property
    def grids(self) -> Mapping[str, Sequence[object]]:
        """The crosstables by title: one for each group, or for the whole stage."""
        result = self.result
        tables = {f"Group {name}": lines for name, lines in result.groups.items()}
        shown = list((tables or {"Crosstable": result.standings}).items())[:_MOST_GRIDS]
        return {title: grid for title, lines in shown if (grid := crosstable.grid(result, lines))}

    @cached_property
    def standings(self) -> list[ListPage]:
        """The stage's standings, cut into pages."""
        return list(paginate(self.result.standings, self.link.href))

    @property
    def leaders(self) -> ListPage:
        """The top of the standings, for the overview."""
        if self.result.groups:
            return self.standings[0]
        return ListPage(self.link.href, 1, self.result.standings[:_LEADERS], [])

    @cached_property
    def rounds(self) -> list[Round]:
        """The matches by round, latest first, or by group. A knockout has its bracket instead."""
        if self.picture == "bracket":
            return []
        if self.result.groups:
            by_group: dict[str | None, list[PlayedMatch]] = defaultdict(list)
            for match in self.result.matches:
                by_group[self._groups[match.players[0]]].append(match)
            return [
                self._round(f"Matches of group {name}", f"group-{name}", own)
                for name, own in by_group.items()
            ]
        rounds = []
        for number, matches in groupby(self.result.matches, lambda match: match.round):
            title = f"Round {number}" if self.picture == "rounds" else "Matches"
            title = f"Regrade {number - 1}" if self.picture == "marks" and number > 1 else title
            rounds.append(self._round(title, f"round-{number}", list(matches)))
        return rounds[::-1]

    def _round(self, title: str, part: str, matches: Sequence[PlayedMatch]) -> Round:
        return Round(title, list(paginate(matches, f"{self.stem}.{part}.html")))


class ContestReport(Report):
    """The site of a contest, as far as it has been played or up to the round `until`."""

    def __init__(self, out: Path, game: Game | None, until: str | None = None) -> None:
        schedule = contest_so_far(out, until)
        super().__init__(schedule.record, game)
        contest = self.contest = schedule.result(self.game.hidden_information)
        if contest.finished or not self.game.hidden_information:
            # A later stage's maps stay unknown until it begins.
            stages = zip(contest.stages, contest.record.conditions, strict=True)
            self.pools = list({own.deals for stage, own in stages if stage.started and own.deals})
        self.title = contest.name
        self.finished = contest.finished
        self.digest = contest.digest
        self.games = contest.games
        self.planned_games = contest.planned_games
        self.entrants = [entrant.name for entrant in contest.record.entrants]
        self.baselines = contest.record.baselines
        self._stages = [
            StageReport(number, stage, contest.record)
            for number, stage in enumerate(contest.stages, 1)
        ]
        self.tabs = [Link("Overview", INDEX), *(stage.link for stage in self._stages)]
        self.tallies = {name: Tally() for name in self.entrants}
        for match in (match for stage in contest.stages for match in stage.counting):
            for name, tally in match.tallies.items():
                self.tallies[name].add(tally)
        self.struck = {
            (game.row.id, name)
            for stage, match in self._matches()
            for name in stage.struck(match)
            for game in match.games
        }
        self._reasons = final_reasons(contest)

    def build_output(self, name: str) -> str:
        reasons = {entrant.name: entrant.left_out for entrant in self.contest.left_out}
        if name not in reasons:  # any output is that of a program which it has replaced
            return ""
        return "\n".join(filter(None, (reasons[name], self.contest.build_output(name))))

    def meetings(self) -> Iterator[Meeting]:
        for stage, match in self._matches():
            title = Link(stage.title_of(match), match_path(match.id))
            yield Meeting((Link(self.title, INDEX), stage.link, title), match.games)

    def pages(self) -> Iterator[Page]:
        yield from self._overview()
        for stage in self._stages:
            yield from self._stage_pages(stage)
        for stage, match in self._matches():
            values = {"stage": stage, "match": match}
            for list_page in paginate(match.games, match_path(match.id), 2 * ROWS_PER_PAGE):
                replays = {replay_path(game.row) for game in list_page.items}
                final_with = replays if match.finished else None
                yield Page(
                    list_page.path, "match.html", {"list_page": list_page, **values}, final_with
                )
        yield from bot_pages(self, "entrant.html", self._bots())

    def _matches(self) -> Iterator[tuple[StageReport, PlayedMatch]]:
        """Yield every match that is not a bye, with its stage."""
        for stage in self._stages:
            yield from ((stage, match) for match in stage.result.matches if not match.is_bye)

    def _overview(self) -> Iterator[Page]:
        contest = self.contest
        begun = [stage for stage in self._stages if stage.result.started]
        values: dict[str, Any] = {
            "contest": contest,
            "stages": self._stages,
            "latest": begun[-1] if begun else None,
            "ratings": self._ratings,
            "axis": Axis.for_ratings(self._ratings.values()),
            "reasons": self._reasons,
            "podium": _podium(contest.standings),
            "repeats_note": contest.repeats_note,
            "earned": {
                (stage.name, line.name): (stage.settings.criteria[0], line.values[0])
                for stage in contest.stages
                if stage.settings.picture != "bracket"
                for line in stage.standings
            },
        }
        for list_page in paginate(contest.standings, "standings/page.html", first=INDEX):
            template = "contest_index.html" if list_page.number == 1 else "contest_standings.html"
            yield Page(list_page.path, template, {"list_page": list_page, **values})

    def _stage_pages(self, stage: StageReport) -> Iterator[Page]:
        for list_page in stage.standings:
            yield Page(list_page.path, "stage.html", {"stage": stage, "list_page": list_page})
        for title, round_pages in stage.rounds:
            values = {"stage": stage, "title": title}
            for list_page in round_pages:
                yield Page(list_page.path, "round.html", {"list_page": list_page, **values})

    def _bots(self) -> Iterator[dict[str, Any]]:
        """Yield the values of entrant.html for each entrant."""
        for name, digest, *_ in self.contest.record.entrants:
            own = {"name": name, "program": digest, "rating": self._ratings.get(name)}
            yield own | self.standing_of(name)

    def standing_of(self, name: str) -> dict[str, Any]:
        """Return what an entrant's public and private pages both say of how it has done."""
        return {
            "left_out": any(entrant.name == name for entrant in self.contest.left_out),
            "placing": self._placings.get(name),
            "reason": self._reasons.get(name),
            "field": len(self._placings),
            "career": self._careers[name],
        }

    @cached_property
    def _ratings(self) -> dict[str, Rating]:
        """The ratings that are shown, by bot."""
        contest = self.contest
        return {rating.name: rating for rating in contest.ratings} if contest.shows_ratings else {}

    @cached_property
    def _placings(self) -> dict[str, Placing]:
        return {placing.name: placing for placing in self.contest.standings}

    @cached_property
    def _careers(self) -> dict[str, list[tuple[StageReport, object, list[PlayedMatch]]]]:
        """Each bot's stages, each with its line in the standings and its matches."""
        careers: dict[str, list[tuple[StageReport, object, list[PlayedMatch]]]] = defaultdict(list)
        for stage in self._stages:
            for line in stage.result.standings:
                careers[line.name].append((stage, line, []))
            for baseline in stage.result.settings.baselines if stage.result.started else ():
                careers[baseline.bot].append((stage, None, []))
            for match in stage.result.matches:
                for name in match.players:
                    careers[name][-1][2].append(match)
        return careers


def _podium(standings: Sequence[Placing]) -> list[tuple[int, list[str]]]:
    """Return each rank on the podium, with all the bots that share it."""
    top = (p for p in standings if p.rank <= _STEPS and p.status != DISQUALIFIED)
    return [(rank, [p.name for p in step]) for rank, step in groupby(top, lambda p: p.rank)]
