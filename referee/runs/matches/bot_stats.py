"""A bot's `stat` figures over a match."""

from typing import NamedTuple

from referee.runs.folder.rows import StatSums

MOST_MATCH_KEYS = 64  # a bot may send new keys in every game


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
