"""Who scored what against whom, as a grid."""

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
    points: float
    games: int
    path: str | None  # of the latest match between the two

    @property
    def share(self) -> float:
        return self.points / self.games

    @property
    def depth(self) -> int:
        return min(_DEEPEST, round(abs(self.share - 0.5) / _SHARE_PER_SHADE))


def grid(
    stage: StageResult, standings: Sequence[Standing]
) -> list[tuple[Standing, list[Cell | None]]]:
    """A row for each of the leading bots. It is empty for formats where it would say nothing."""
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
