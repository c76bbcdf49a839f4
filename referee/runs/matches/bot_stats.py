"""Sums up one bot's moves over many games: their times, and the `stat` figures that it sent."""

from collections import Counter
from typing import NamedTuple

from referee.runs.folder.rows import StatSums

_MOST_DISTINCT_TIMES = 5000
MOST_MATCH_KEYS = 64  # a bot may send new keys in every game


class MoveTimes(NamedTuple):
    """A summary of a bot's move times. They are None if it made no timed move."""

    moves: int
    mean_ms: float | None
    p99_ms: float | None
    longest_ms: float | None


class TimeTally:
    """Collects move times in bounded memory.

    Append microseconds to `recent`, and call `compact` now and then. The mean and the longest time
    are exact, and the 99th percentile is right to three digits.
    """

    def __init__(self) -> None:
        self.recent: list[int] = []
        self._exact: Counter[int] = Counter()
        self._rounded: Counter[int] = Counter()
        self._total = self._longest = 0

    def compact(self) -> None:
        """Turn the `recent` times into counts, and round those if there are too many."""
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
        """Summarise all the times so far."""
        self.compact()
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
    """The mean and maximum of one `stat` figure, over the moves that came with it."""

    mean: float
    max: float


class StatTally:
    """Collects a bot's `stat` figures. Keys after the first `MOST_MATCH_KEYS` are ignored."""

    def __init__(self) -> None:
        self._sums: dict[str, tuple[float, float, float]] = {}  # moves, total and largest

    def add(self, game: StatSums) -> None:
        """Add the bot's figures from one game."""
        for key, (moves, total, largest) in game.items():
            if key in self._sums or len(self._sums) < MOST_MATCH_KEYS:
                had = self._sums.get(key, (0, 0, largest))
                self._sums[key] = (had[0] + moves, had[1] + total, max(had[2], largest))

    def summary(self) -> dict[str, StatSummary]:
        """Summarise each figure, by its key."""
        return {
            key: StatSummary(total / moves, largest)
            for key, (moves, total, largest) in self._sums.items()
        }


def format_stat(value: float) -> str:
    """Format a figure to four significant digits, or as a whole number from 1,000 up."""
    return f"{round(value):,}" if abs(value) >= 1000 else f"{value:.4g}"
