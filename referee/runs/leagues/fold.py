"""Counts a league's whole sets, in whatever order they come."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations
from operator import attrgetter

from referee.games.scoring import score_game
from referee.runs.edition import Edition
from referee.runs.folder.rows import Row
from referee.runs.leagues.record import Table
from referee.runs.result import Forfeits
from referee.runs.tally import Tally
from referee.stats.repeats import Repeats

# The players, ranks and departures, by side.
GameEnding = tuple[tuple[str, ...], tuple[int, ...], tuple[str | None, ...]]
_players = attrgetter("players")


class LeagueFold:
    def __init__(self, edition: Edition) -> None:
        self.games = 0
        self.sets: Counter[Table] = Counter()
        self.evidence: Counter[tuple[Table, tuple[float, ...]]] = Counter()  # without repeats
        self.scored: Counter[tuple[Table, tuple[float, ...]]] = Counter()  # what ratings count
        self._scores_repeats = edition.scores_repeats
        self.forfeits: dict[tuple[int, str], Forfeits] = {}  # by version and kind
        self._endings: dict[tuple[Table, tuple[str, ...], GameEnding], int] = defaultdict(int)
        self._repeats: Repeats[tuple[float, ...]] = edition.repeats()
        # Sets end in few ways.
        self._duel_points = lru_cache(maxsize=1 << 14)(partial(_duel_points, edition))
        self._seatings: dict[object, int] = {}

    def add_set(self, table: Table, names: tuple[str, ...], rows: list[Row]) -> None:
        """`names` are those of the table's versions."""
        rows.sort(key=_players)
        endings = tuple([(tuple(r.players), tuple(r.ranks), tuple(r.departures)) for r in rows])
        for row, ending in zip(rows, endings, strict=True):
            self._endings[table, names, ending] += 1
            if any(row.forfeits):
                self._count_forfeits(row, dict(zip(names, table, strict=True)))
        self.games += len(rows)
        self.sets[table] += 1
        # A set can only repeat one in which the same versions sat in the same orders.
        seating = self._seatings.setdefault((table, endings[0][0]), len(self._seatings))
        moves = tuple([row.moves for row in rows])
        points = self._duel_points(names, endings)
        counting = self._repeats.add(seating << 32 | rows[0].deal, moves, points)
        for counted in counting:
            self.evidence[table, counted] += 1
        for counted in (points,) if self._scores_repeats else counting:
            self.scored[table, counted] += 1

    def _count_forfeits(self, row: Row, versions: dict[str, int]) -> None:
        for name, kind in zip(row.players, row.forfeits, strict=True):
            if kind:
                key = versions[name], kind
                _, _, games, first = self.forfeits.get(key) or Forfeits(name, kind, 0, row)
                first = row if row.id < first.id else first
                self.forfeits[key] = Forfeits(name, kind, games + 1, first)

    @property
    def repeats(self) -> int:
        """The games that narrow no interval."""
        return self.games - sum(len(table) * sets for (table, _), sets in self.evidence.items())

    def repeated_shares(self) -> dict[tuple[int, int], float]:
        """For two versions that have repeated a set, the share of their sets that were repeats."""
        played: Counter[tuple[int, int]] = Counter()
        counted: Counter[tuple[int, int]] = Counter()
        if self.repeats:
            for table, sets in self.sets.items():
                played.update(dict.fromkeys(combinations(table, 2), sets))
            for (table, _), sets in self.evidence.items():
                counted.update(dict.fromkeys(combinations(table, 2), sets))
        return {duel: 1 - counted[duel] / sets for duel, sets in played.items()}

    def tallies(self, versions: int) -> list[Tally]:
        tallies = [Tally() for _ in range(versions)]
        for (table, names, (players, ranks, departures)), games in self._endings.items():
            for name, earned in zip(players, score_game(ranks, departures), strict=True):
                tallies[table[names.index(name)]].count(earned, games)
        for (version, _), forfeits in self.forfeits.items():
            tallies[version].forfeits += forfeits.games
        return tallies

    def crosstable(self) -> dict[tuple[int, int], tuple[float, int]]:
        """A version's points against another, and their games."""
        cells: dict[tuple[int, int], tuple[float, int]] = {}
        for (table, names, ending), games in self._endings.items():
            duels = zip(combinations(table, 2), self._duel_points(names, (ending,)), strict=True)
            for (bot, other), won in duels:
                points, met = cells.get((bot, other), (0.0, 0))
                points, met = points + won * games, met + games
                cells[bot, other], cells[other, bot] = (points, met), (met - points, met)
        return cells


def _duel_points(
    edition: Edition, names: tuple[str, ...], endings: Sequence[GameEnding]
) -> tuple[float, ...]:
    return tuple(
        sum(
            edition.evidence(ranks, departures, players.index(bot), players.index(other))
            for players, ranks, departures in endings
        )
        for bot, other in combinations(names, 2)
    )
