"""Folds games into a match's result in schedule order, whatever order they finish in."""

from collections import Counter
from pathlib import Path

from referee.matches.record import MatchRecord
from referee.matches.result import Forfeits, MatchResult, MoveTimes, SprtResult, Tally
from referee.store.rows import Row

_MOST_DISTINCT_TIMES = 5000


def half_points(row: Row, name: str) -> int:
    """0, 1 or 2 for a loss, draw or win. Two bots that both forfeit have drawn."""
    seat = row.players.index(name)
    mine, theirs = row.ranks[seat], row.ranks[1 - seat]
    return 1 if mine == theirs else 2 * (mine < theirs)


class TimeTally:
    """Move times in bounded memory: the mean and longest exact, the p99 to three digits."""

    def __init__(self) -> None:
        self.recent: list[int] = []
        self._counts: Counter[int] = Counter()
        self._total = self._longest = 0

    def absorb(self) -> None:
        self._total += sum(self.recent)
        self._longest = max(self._longest, max(self.recent, default=0))
        self._counts.update(self.recent)
        self.recent.clear()
        if len(self._counts) > _MOST_DISTINCT_TIMES:
            exact, self._counts = self._counts, Counter()
            for us, count in exact.items():
                self._counts[_three_digits(us)] += count

    def summary(self) -> MoveTimes:
        self.absorb()
        moves = self._counts.total()
        slower = 0
        for us in sorted(self._counts, reverse=True):
            slower += self._counts[us]
            if slower > moves // 100:
                p99 = min(_three_digits(us), self._longest)
                mean = round(self._total / moves)
                return MoveTimes(moves, mean / 1000, p99 / 1000, self._longest / 1000)
        return MoveTimes(0, None, None, None)


def _three_digits(number: int) -> int:
    return round(number, 3 - len(str(number)))


class MatchFold:
    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.games = 0
        self.pairs = [0] * 5
        self.double_forfeits = 0  # draws to the statistics, and losses in the standings
        self.verdict: str | None = None
        self.sprt = record.sprt.start() if record.sprt else None
        self._names = record.series.players
        self._ahead: dict[int, Row] = {}
        # Losses, draws and wins: moving first, moving second, and where nobody moved.
        self._outcomes = [[0, 0, 0] for _ in range(3)]
        self._times = {name: TimeTally() for name in self._names}
        self._forfeits: dict[tuple[str, str], Forfeits] = {}

    @property
    def done(self) -> bool:
        return self.verdict is not None or self.games == self.record.games

    @property
    def tally(self) -> Tally:
        return Tally(*map(sum, zip(*map(reversed, self._outcomes), strict=True)))

    def add(self, row: Row) -> None:
        ahead = self._ahead
        ahead[row.number] = row
        while self.games in ahead and self.games + 1 in ahead and not self.done:
            self.pairs[
                self._count(ahead.pop(self.games)) + self._count(ahead.pop(self.games + 1))
            ] += 1
            self.games += 2
            if self.sprt:
                self.verdict = self.sprt.update(self.pairs)
            if self.games % 256 == 0:
                for times in self._times.values():
                    times.absorb()

    def _count(self, row: Row) -> int:
        first_bot = self._names[0]
        points = half_points(row, first_bot)
        order = 2 if row.first is None else row.players[row.first] != first_bot
        self._outcomes[order][points] += 1
        for seat, name in enumerate(row.players):
            self._times[name].recent += row.us[seat]
            if kind := row.forfeits[seat]:
                self.double_forfeits += seat == 1 and points == 1
                so_far = self._forfeits.get((name, kind)) or Forfeits(name, kind, 0, row.id, seat)
                self._forfeits[name, kind] = so_far._replace(games=so_far.games + 1)
        return points

    def result(self, out: Path) -> MatchResult:
        first, second, _ = (Tally(*reversed(counts)) for counts in self._outcomes)
        sprt = None
        if self.sprt and self.record.sprt:
            test = self.sprt
            sprt = SprtResult(*self.record.sprt, test.llr, test.lower, test.upper, self.verdict)
        times = {name: tally.summary() for name, tally in self._times.items()}
        forfeits = sorted(self._forfeits.values())
        return MatchResult(
            self.record, out, tuple(self.pairs), *self.tally, first, second, times, forfeits, sprt
        )
