"""Turns a contest's games into ratings."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations

from referee.formats.match import Match
from referee.formats.settings import StageSettings
from referee.stats import Rating, Sample, ratings_with_intervals

# Resampling fewer shared deals than this says too little, so each pairing's are taken apart.
FEWEST_SHARED_DEALS = 20


def rate(stages: Iterable[tuple[StageSettings, Sequence[Match]]]) -> list[Rating]:
    return ratings_with_intervals(
        sample
        for settings, matches in stages
        for match in matches
        for sample in _samples(settings, match)
    )


def _samples(settings: StageSettings, match: Match) -> Iterator[Sample]:
    """A sample for each set and each two players. Every bot's game weighs 1 in all."""
    points: dict[tuple[int, str, str], float] = defaultdict(float)
    games: dict[tuple[int, str, str], float] = defaultdict(float)
    for number, (players, ranks, _, scores) in match.results.items():
        if scores is None:
            continue
        weight = 1 / (len(players) - 1)
        for (bot, own), (other, theirs) in combinations(
            sorted(zip(players, ranks, strict=True)), 2
        ):
            key = (number // settings.table, bot, other)
            points[key] += weight * (1 if own < theirs else 0.5 if own == theirs else 0)
            games[key] += weight
    shared = settings.shares_deals and settings.games >= FEWEST_SHARED_DEALS * settings.table
    source: Hashable = settings.name if shared else (settings.name, match.round, match.number)
    for key, count in games.items():
        set_number, bot, other = key
        yield Sample((source, set_number), bot, other, points[key], count)
