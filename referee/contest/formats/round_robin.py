"""Everyone meets everyone, or everyone in their group, in one round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import comb

from referee.contest.formats.groups import by_group, by_place, group_names, snake_groups
from referee.contest.formats.interface import Format, Matchup, Size, key
from referee.contest.formats.standings import (
    GAME_POINTS,
    Criterion,
    CutTie,
    Performance,
    Progress,
    Standing,
    head_to_head_results,
    rank_entrants,
    tie_at_cut,
)
from referee.runs.tally import round_points

MOST_PAIRINGS = 1_000_000


@dataclass(frozen=True)
class RoundRobin(Format):
    format = "round-robin"
    picture = "crosstable"
    criteria = (
        GAME_POINTS,
        Criterion("head_to_head", "Head to head", "H2H", "points in the games among those level"),
        Criterion("score", "Total score", "Score", "total score"),
    )
    head_to_head = False
    shares_deals = True

    groups: int | None = key(None, lambda node: node.integer(1, 1000))

    @property
    def _group_count(self) -> int:
        return self.groups or 1

    @property
    def names_champion(self) -> bool:
        return self._group_count == 1

    def conflict(self) -> str | None:
        groups = self._group_count
        if not self.advance or self.advance % groups == 0:
            return None
        return (
            f"advance counts the whole stage and takes equally from each of {groups} groups;"
            f" make it a multiple of {groups}, such as {groups} for the winners alone"
        )

    def refusal(self, entrants: int) -> str | None:
        groups = self._group_count
        if groups > 1 and self.table_for(entrants // groups) is None:
            return f"too few to fill a table in each of {groups} groups"
        too_many = groups * comb(entrants // groups, 2) > MOST_PAIRINGS
        return "too many to all meet; make it a swiss" if too_many else None

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, round_robin_size(entrants, table)

    def size(self, entrants: int) -> Size:
        groups = self._group_count
        sizes = [Format.size(self, (entrants + extra) // groups) for extra in range(groups)]
        total = Size(*map(sum, zip(*sizes, strict=True)))
        return total._replace(rounds=min(total.rounds, 1))

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        return [Matchup(players) for players in self._tables(progress)] if round == 1 else []

    def _tables(self, progress: Progress) -> Iterator[tuple[str, ...]]:
        """Those of late entries come last, so that no other match changes its number."""
        late, groups = {entry.name for entry in progress.late}, self._groups(progress)
        # An empty seat would cost a whole table its games, so tables are seated without it.
        away = set(progress.statuses if self.table > 2 else ())
        for group in groups:
            field = [name for name in group if name not in late and name not in away]
            if table := self.table_for(len(field)):
                yield from round_robin(field, table)
        for entry in progress.late:
            group = next(group for group in groups if entry.name in group)
            gone = away.union(entry.gone) if self.table > 2 else away
            rivals = [name for name in group[: group.index(entry.name)] if name not in gone]
            if table := self.table_for(len(rivals) + 1):
                yield from late_tables(entry.name, rivals, table)

    def _groups(self, progress: Progress) -> list[list[str]]:
        late = [entry.name for entry in progress.late]
        groups = snake_groups(
            [name for name in progress.entrants if name not in late], self._group_count
        )
        for entry in progress.late:
            sizes = [len(set(group).difference(entry.gone)) for group in groups]
            groups[sizes.index(min(sizes))].append(entry.name)
        return groups

    def performances(self, progress: Progress) -> dict[str, Performance]:
        if self.table == 2 or not progress.late:
            return performances_by_points(progress)
        # A late entry cannot be given as many tables as everyone else.
        games: Counter[str] = Counter()
        for match in progress.matches:
            games.update(dict.fromkeys(match.players, len(match.results) + len(match.due)))
        most = max(games.values(), default=0)
        return performances_by_points(
            progress, {name: most / count for name, count in games.items()}
        )

    def late_note(self) -> str | None:
        if self.table == 2:
            return None
        return "After a late entry, points and scores are scaled up to the same number of games."

    def standings(self, progress: Progress) -> list[Standing]:
        """With groups, each bot has its rank in its own, and the groups follow one another."""
        if self._group_count == 1:
            return super().standings(progress)
        performances, groups = self.performances(progress), self._groups(progress)
        return [
            replace(line, group=name)
            for name, group in zip(group_names(len(groups)), groups, strict=True)
            for line in rank_entrants(progress, performances, self.criteria, among=set(group))
        ]

    def cut(self, eligible: Sequence[Standing]) -> tuple[list[Standing], list[CutTie]]:
        each = self.advance // self._group_count if self.advance else len(eligible)
        groups = by_group(eligible).values()
        places = by_place([lines[:each] for lines in groups])
        ties = [tie for lines in groups if (tie := tie_at_cut(lines, each, self.criteria))]
        return [line for lines in places for line in lines], ties


def performances_by_points(
    progress: Progress, scales: dict[str, float] | None = None
) -> dict[str, Performance]:
    points: dict[str, float] = {}
    scores: dict[str, float] = {}
    for name, total in progress.totals.items():
        scale = scales.get(name, 1) if scales else 1
        points[name], scores[name] = (
            round_points(total.points * scale),
            round_points(total.score * scale),
        )
    gained, _ = head_to_head_results(progress.counting, points)
    return {
        name: Performance(points[name], (points[name], gained[name], scores[name]))
        for name in points
    }
