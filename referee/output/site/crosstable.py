"""The crosstable: a grid of each bot's points against each other bot."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.contest.formats.standings import Standing
from referee.contest.result import StageResult
from referee.output.site.report import match_path

MOST_BOTS = 64
_DEEPEST = 4
# A lead of this much over an even score takes the colour one shade deeper.
_SHARE_PER_SHADE = 0.08


class Cell(NamedTuple):
    """The points of a row's bot against a column's bot."""

    points: float
    games: int
    path: str | None  # of the latest match between the two

    @property
    def share(self) -> float:
        """The share of the points, from 0 to 1."""
        return self.points / self.games

    @property
    def depth(self) -> int:
        """How deep the cell's colour is, from 0 for an even score."""
        return min(_DEEPEST, round(abs(self.share - 0.5) / _SHARE_PER_SHADE))


def grid(
    stage: StageResult, standings: Sequence[Standing]
) -> list[tuple[Standing, list[Cell | None]]]:
    """Return a row of cells for each of the leading bots, with None where two have not met.

    It is empty for a knockout or a benchmark, where a crosstable would say nothing.
    """
    if stage.settings.picture not in ("crosstable", "rounds") or not stage.crosstable:
        return []
    paths = {
        (bot, other): match_path(match.id)
        for match in stage.matches
        for bot in match.players
        for other in match.players
    }

    def cell(pair: tuple[str, str]) -> Cell | None:
        return Cell(*stage.crosstable[pair], paths.get(pair)) if pair in stage.crosstable else None

    lines = standings[:MOST_BOTS]
    return [(line, [cell((line.name, other.name)) for other in lines]) for line in lines]
