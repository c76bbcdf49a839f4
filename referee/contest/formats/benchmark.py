"""The benchmark format, which measures each entrant against fixed baseline bots."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from referee.base.yaml_node import Node
from referee.contest.formats.interface import MOST_GAMES, Baseline, Format, Matchup, key
from referee.contest.formats.match import GameResult, Match
from referee.contest.formats.standings import GAME_POINTS, Criterion, Performance, Progress, mean
from referee.games.scoring import score_game
from referee.runs.sets import whole_sets
from referee.runs.tally import round_points
from referee.stats import pass_mark
from referee.stats.repeats import Repeats

_MARK = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s*(%?)\s*")


def _read_mark(node: Node) -> float | None:
    """Read a pass mark, written as `60%` or `0.6`, as a share of the points."""
    if node.is_null:
        return None
    if found := isinstance(node.value, str) and _MARK.fullmatch(node.value):
        mark = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if mark <= 1:
            return round(mark, 11)
    raise node.expected("a pass mark from 0% to 100%, such as 60% or 0.6")


def _read_baseline(node: Node) -> Baseline:
    """Read one baseline: a bot, `BOT: MARK`, or a mapping with `bot`, `name` and `mark`."""
    if not isinstance(node.value, dict):
        return Baseline(node.text().strip(), place=node)
    if len(node.value) == 1 and "bot" not in node.value:  # `- random: 60%`
        return _read_against(node)[0]
    fields = node.fields(("bot",), ("name", "mark"))
    name = fields["name"].text().strip() if "name" in fields else ""
    mark = _read_mark(fields["mark"]) if "mark" in fields else None
    return Baseline(fields["bot"].text().strip(), name, mark, node)


def _read_against(node: Node) -> tuple[Baseline, ...]:
    """Read a stage's `against`: one baseline, a list of them, or a mapping of bots to marks."""
    if isinstance(node.value, list):
        return tuple(_read_baseline(item) for item in node.value if item.value != "")
    if isinstance(node.value, str) or "bot" in node.value:
        return (_read_baseline(node),)
    marks = node.value.items()
    return tuple(Baseline(bot.strip(), "", _read_mark(mark), mark) for bot, mark in marks)


@dataclass(frozen=True)
class Benchmark(Format):
    """Every entrant plays the same baselines on the same deals. The entrants never meet."""

    format = "benchmark"
    picture = "marks"
    criteria: ClassVar[tuple[Criterion, ...]] = (
        GAME_POINTS,
        Criterion("score", "Total score", "Score", "total score"),
    )
    shares_deals = True
    names_champion = False
    fewest_entrants = 0  # a class whose entries are all broken still gets its grades

    against: tuple[Baseline, ...] = key((), _read_against)
    max_games: int | None = key(None, lambda node: node.integer(1, MOST_GAMES))  # if sequential

    @classmethod
    def from_keys(cls, values: dict[str, Any]) -> Format:
        """Make a benchmark, which is sequential if it has a pass mark and no `games`."""
        if "games" in values or not any(each.mark for each in values.get("against", ())):
            return Benchmark(cls.format, **values)
        most = values.get("max_games", pass_mark.MOST_GAMES)
        lengths = {"games": min(pass_mark.FIRST_LOOK, most), "max_games": most}
        return SequentialBenchmark(cls.format, **(values | lengths))

    @property
    def baselines(self) -> Sequence[Baseline]:
        return self.against

    def with_baselines(self, baselines: Sequence[Baseline]) -> Format:
        return replace(self, against=tuple(baselines))

    def conflict(self) -> str | None:
        if not self.against:
            return "a benchmark needs baselines, as in `against: {random: 60%}`"
        if self.max_games and not self.is_sequential:
            return "max_games is for a benchmark that has a pass mark and no `games`; remove it"
        return None

    def table_for(self, entrants: int) -> int | None:
        return 2 if entrants else None

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, entrants * len(self.against)

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        again = [regrade.name for regrade in progress.regrades if regrade.round == round]
        entrants = progress.entrants if round == 1 else again
        return [Matchup((name, baseline.bot)) for name in entrants for baseline in self.against]

    def performances(self, progress: Progress) -> dict[str, Performance]:
        return {
            name: Performance(total.points, (total.points, total.rounded_score))
            for name, total in progress.totals.items()
        }

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"against": [baseline.to_json() for baseline in self.against]}


@dataclass(frozen=True)
class SequentialBenchmark(Benchmark):
    """A benchmark whose matches go on until the pass or fail is clear, up to `max_games`.

    Its `games` are those that come before the first look at the result. Entrants play different
    numbers of games, so they are ranked by their share of the points.
    """

    criteria = (
        Criterion("share", "Mean share", "Share", "mean share of the points", is_share=True),
        Criterion("score", "Mean score", "Mean score", "mean score"),
    )

    @property
    def is_sequential(self) -> bool:
        return True

    @property
    def extra_games(self) -> int:
        return self._most_games - whole_sets(self.games, 2)

    @property
    def _most_games(self) -> int:
        return whole_sets(self.max_games or self.games, 2)

    def next_length(self, match: Match) -> int:
        (name, bot), played = match.players, len(match.results)
        mark = next(baseline.mark for baseline in self.against if baseline.bot == bot)
        if not mark or played >= self._most_games:
            return played
        repeats: Repeats[int] = Repeats()
        shares, counted = list[float](), set[int]()
        for number in range(0, played, 2):
            games = match.results[number], match.results[number + 1]
            counted.update(
                repeats.add(games[0].deal, (games[0].moves, games[1].moves), number // 2)
            )
            shares.append(share_of_set(name, games))
        share = pass_mark.sequential_share(
            [share for at, share in enumerate(shares) if at in counted],
            [share for at, share in enumerate(shares) if at not in counted],
        )
        if repeats.exhausted or not pass_mark.is_in_doubt(share, mark):
            return played
        return min(pass_mark.next_look(played), self._most_games)

    def with_length_of(self, other: Format) -> Format:
        if isinstance(other, SequentialBenchmark) and other._most_games > self._most_games:
            return replace(self, games=other.games, max_games=other.max_games)
        return self

    def performances(self, progress: Progress) -> dict[str, Performance]:
        shares = dict.fromkeys(progress.entrants, 0.0)
        for match in progress.counting:
            if (name := match.players[0]) in shares:
                tally = match.tallies[name]
                shares[name] += mean(tally.points, tally.games) / len(self.against)
        return {
            name: Performance(
                total.points,
                (round_points(shares[name]), round_points(mean(total.score, total.scored_games))),
            )
            for name, total in progress.totals.items()
        }

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_json().items() if name != "games"}


def share_of_set(name: str, games: Sequence[GameResult]) -> float:
    """Return a bot's share of the points in the games of one set."""
    earned = (score_game(game.ranks, game.forfeited)[game.players.index(name)] for game in games)
    return sum(seat.points for seat in earned) / len(games)
