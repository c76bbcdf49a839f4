"""A contest's sets as the ratings see them, and which of them share their luck."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from referee.stats.rating import Rating, Sample, ratings_with_intervals


class RatedSet(NamedTuple):
    """One deal, played by one table in each rotation of the seats."""

    stage: int
    match: tuple[int, int]  # its round and number
    number: int  # in its match
    shared_deal: int | None  # a checksum, if other matches of the stage may have the same deal
    duels: tuple[tuple[str, str, float, float], ...]  # two bots, the first's points, their games
    is_repeat: bool

    @property
    def luck(self) -> Hashable:
        """The same for sets that share a deal, since it can suit one bot against every rival."""
        if self.shared_deal is None:
            return self.stage, self.match, self.number
        return self.stage, self.shared_deal, self.number

    @property
    def by_results(self) -> bool:
        """Whether earlier results chose its table, as they do after a contest's first round."""
        return self.stage > 0 or self.match[0] > 1


def ratings_of(sets: Iterable[RatedSet]) -> list[Rating]:
    """The bots' ratings and their intervals, best first."""
    samples = []
    for each in sets:
        luck, by_results = each.luck, each.by_results
        samples += [Sample(luck, *duel, each.is_repeat, by_results) for duel in each.duels]
    return ratings_with_intervals(samples)
