"""How runs of the format referee-run/1 differ."""

from collections.abc import Sequence
from typing import Any

from referee.editions import Edition
from referee.formats.settings import StageSettings
from referee.stats.repeats import Repeats, T

_SAMPLE_HASHES = (
    "1b497a26165c",
    "1ccee2bbc3ce",
    "4161774b7718",
    "784db35861a7",
    "7b9a325914f2",
    "8e746b58b77b",
    "9fd507d6fe66",
    "bbba5ff86f20",
    "d3d69eee9a00",
    "d67b1a2c6bf0",
    "f83b6808456a",
)


class _CountedRepeats(Repeats[T]):
    def add(self, deal: int, moves: tuple[int, ...], outcome: T) -> Sequence[T]:
        return (outcome,)


class FirstEdition(Edition):
    format = "referee-run/1"

    def is_unkept_sample(self, digest: str) -> bool:
        return digest.startswith(_SAMPLE_HASHES)

    def repeats(self) -> Repeats[Any]:
        return _CountedRepeats()

    def match_counts(self, wins: int, draws: int, losses: int, both_lost: int) -> Sequence[int]:
        return wins, draws + both_lost, losses - both_lost

    def evidence(
        self, ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int
    ) -> float:
        """Of two bots that forfeit, the one that lasted longer wins."""
        return super().evidence(ranks, [None] * len(ranks), seat, other)

    def rated_set_size(self, stage: StageSettings, seats: int) -> int:
        return stage.table

    def rated_deals(self, stage: StageSettings, counted: int) -> int:
        return stage.games // stage.table


EDITION = FirstEdition()
