"""The round-robin format, and its choice of tables when more than two bots play a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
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
# Every possible table is played if there are at most this many for each entrant.
MOST_TABLES_EACH = 4
# How many more patterns are tried, once every pair meets, to make the meetings more even.
SPARE_PATTERNS = 3


@dataclass(frozen=True)
class RoundRobin(Format):
    """Every bot meets every other, or every other in its group, all in one round."""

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
        """Yield each match's players. Late entries come last, so no other match's number moves."""
        late, groups = {entry.name for entry in progress.late}, self._groups(progress)
        # One absent bot would turn a whole table's games into walkovers, so larger tables omit it.
        away = set(progress.statuses if self.table > 2 else ())
        for group in groups:
            present = [name for name in group if name not in late and name not in away]
            if table := self.table_for(len(present)):
                yield from round_robin(present, table)
        for entry in progress.late:
            group = next(group for group in groups if entry.name in group)
            gone = away.union(entry.gone) if self.table > 2 else away
            rivals = [name for name in group[: group.index(entry.name)] if name not in gone]
            if table := self.table_for(len(rivals) + 1):
                yield from late_tables(entry.name, rivals, table)

    def _groups(self, progress: Progress) -> list[list[str]]:
        """Split the entrants into groups. A late entry joins the group that was smallest then."""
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
        # A late entry cannot have just as many tables as the others, so the totals are scaled.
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
        """Rank the bots. With groups, each is ranked in its own, and the groups follow in order."""
        if self._group_count == 1:
            return super().standings(progress)
        performances, groups = self.performances(progress), self._groups(progress)
        return [
            replace(line, group=name)
            for name, group in zip(group_names(len(groups)), groups, strict=True)
            for line in rank_entrants(progress, performances, self.criteria, among=set(group))
        ]

    def cut(self, eligible: Sequence[Standing]) -> tuple[list[Standing], list[CutTie]]:
        """Take equally many from each group: all the winners, then the runners-up, and so on."""
        each = self.advance // self._group_count if self.advance else len(eligible)
        groups = by_group(eligible).values()
        places = by_place([lines[:each] for lines in groups])
        ties = [tie for lines in groups if (tie := tie_at_cut(lines, each, self.criteria))]
        return [line for lines in places for line in lines], ties


def performances_by_points(
    progress: Progress, scales: dict[str, float] | None = None
) -> dict[str, Performance]:
    """Measure each bot by its game points, then head-to-head points, then total score.

    `scales` gives a factor by which to multiply a bot's points and score.
    """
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


def round_robin(entrants: Sequence[str], table: int) -> list[tuple[str, ...]]:
    """Choose tables so that all play equally often, and each pair meets about equally often."""
    size = len(entrants)
    if _seats_every_table(size, table):
        return list(combinations(entrants, table))
    return [
        tuple(entrants[seat] for seat in sorted((offset + shift) % size for offset in pattern))
        for pattern in _patterns(size, table)
        for shift in range(size)
    ]


def late_tables(late: str, rivals: Sequence[str], table: int) -> list[tuple[str, ...]]:
    """Choose tables at which a late entry meets each of its rivals equally often."""
    if _seats_every_table(len(rivals) + 1, table):
        return [(*others, late) for others in combinations(rivals, table - 1)]
    circle = [*rivals, *rivals]
    return [(*circle[start : start + table - 1], late) for start in range(len(rivals))]


def round_robin_size(entrants: int, table: int) -> int:
    """Return how many tables `round_robin` would choose."""
    if _seats_every_table(entrants, table):
        return comb(entrants, table)
    return entrants * len(_patterns(entrants, table))


def _seats_every_table(size: int, table: int) -> bool:
    """Whether there are few enough possible tables to play them all."""
    return table == 2 or comb(size, table) <= MOST_TABLES_EACH * size


@lru_cache(maxsize=16)
def _patterns(size: int, table: int) -> list[list[int]]:
    """Choose patterns of seats, each of which makes a table at every step round a circle.

    The entrants stand in the circle, and a pattern is a list of offsets on it. Turning a pattern
    all the way round gives everyone the same number of games. Two entrants meet once for each time
    that their distance on the circle occurs in a pattern, so the search evens out the distances.
    """
    search = _PatternSearch(size)
    while search.fewest_meetings == 0:
        search.add_pattern(table)
    best, least_spread = deepcopy(search.patterns), search.spread
    for _ in range(SPARE_PATTERNS):
        if least_spread <= 1:
            break
        search.add_pattern(table)
        if search.fewest_meetings and search.spread < least_spread:
            best, least_spread = deepcopy(search.patterns), search.spread
    return best


class _PatternSearch:
    """The patterns chosen so far, and how often they make bots at each distance meet."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.patterns: list[list[int]] = []
        self.meetings = [0] * size  # by distance

    @property
    def fewest_meetings(self) -> int:
        """How often the pair that meets least does meet."""
        return min(self.meetings[1:])

    @property
    def spread(self) -> int:
        """The gap between the pair that meets most and the pair that meets least."""
        return max(self.meetings[1:]) - self.fewest_meetings

    def add_pattern(self, table: int) -> None:
        """Add a pattern greedily, a seat at a time, and then improve all the patterns."""
        pattern = [0]
        while len(pattern) < table:
            self._seat_one(pattern)
        self.patterns.append(pattern)
        if sum(self.meetings) < self.size - 1:
            return  # too few patterns yet to be worth improving
        while self._improve():
            pass

    def _improve(self) -> bool:
        """Take each seat out in turn, and put it back where it costs least. True if that helped."""
        before = sum(map(_meetings_cost, self.meetings))
        for pattern in self.patterns:
            for _ in range(len(pattern)):
                seat = pattern.pop(0)
                self._count(seat, pattern, -1)
                self._seat_one(pattern)
        return sum(map(_meetings_cost, self.meetings)) != before

    def _seat_one(self, pattern: list[int]) -> None:
        seat = min(
            (seat for seat in range(self.size) if seat not in pattern),
            key=lambda seat: self._added_cost(seat, pattern),
        )
        self._count(seat, pattern, 1)
        pattern.append(seat)

    def _added_cost(self, seat: int, pattern: list[int]) -> int:
        after: dict[int, int] = {}
        for other in pattern:
            for distance in ((seat - other) % self.size, (other - seat) % self.size):
                after[distance] = after.get(distance, self.meetings[distance]) + 1
        return sum(
            [_meetings_cost(count) - _meetings_cost(self.meetings[d]) for d, count in after.items()]
        )

    def _count(self, seat: int, pattern: list[int], change: int) -> None:
        for other in pattern:
            self.meetings[(seat - other) % self.size] += change
            self.meetings[(other - seat) % self.size] += change


def _meetings_cost(meetings: int) -> int:
    """Price one distance's meetings. The sum is least when all distances meet equally often.

    Never meeting costs as much as meeting twice, so that the search fills the gaps first.
    """
    return meetings**3 if meetings else 8
