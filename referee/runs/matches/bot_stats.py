"""A bot's `stat` figures over a match."""

from collections import Counter
from typing import NamedTuple

from referee.runs.folder.rows import StatSums

_MOST_DISTINCT_TIMES = 5000
MOST_MATCH_KEYS = 64  # a bot may send new keys in every game


class MoveTimes(NamedTuple):
    moves: int
    mean_ms: float | None
    p99_ms: float | None
    longest_ms: float | None


class TimeTally:
    """Move times in bounded memory: the mean and longest exact, the p99 to three digits."""

    def __init__(self) -> None:
        self.recent: list[int] = []
        self._exact: Counter[int] = Counter()
        self._rounded: Counter[int] = Counter()
        self._total = self._longest = 0

    def absorb(self) -> None:
        self._exact.update(self.recent)
        self.recent.clear()
        if len(self._exact) > _MOST_DISTINCT_TIMES:
            self._round_off()

    def _round_off(self) -> None:
        for us, count in self._exact.items():
            self._total += us * count
            self._longest = max(self._longest, us)
            self._rounded[_three_digits(us)] += count
        self._exact.clear()

    def summary(self) -> MoveTimes:
        self.absorb()
        self._round_off()
        moves = self._rounded.total()
        slower = 0
        for us in sorted(self._rounded, reverse=True):
            slower += self._rounded[us]
            if slower > moves // 100:
                p99 = min(us, self._longest)
                mean = round(self._total / moves)
                return MoveTimes(moves, mean / 1000, p99 / 1000, self._longest / 1000)
        return MoveTimes(0, None, None, None)


def _three_digits(number: int) -> int:
    return round(number, 3 - len(str(number)))


class StatSummary(NamedTuple):
    """Over the moves that came with this figure."""

    mean: float
    max: float


class StatTally:
    def __init__(self) -> None:
        self._sums: dict[str, tuple[float, float, float]] = {}

    def add(self, game: StatSums) -> None:
        for key, (moves, total, largest) in game.items():
            if key in self._sums or len(self._sums) < MOST_MATCH_KEYS:
                had = self._sums.get(key, (0, 0, largest))
                self._sums[key] = (had[0] + moves, had[1] + total, max(had[2], largest))

    def summary(self) -> dict[str, StatSummary]:
        return {
            key: StatSummary(total / moves, largest)
            for key, (moves, total, largest) in self._sums.items()
        }


def format_stat(value: float) -> str:
    return f"{round(value):,}" if abs(value) >= 1000 else f"{value:.4g}"
