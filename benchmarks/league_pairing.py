"""How quickly a league places a newcomer, and whether its intervals hold. No process is started.

python benchmarks/league_pairing.py [REPETITIONS]
"""

import statistics
import sys
from collections import Counter
from itertools import combinations

import numpy as np

from referee.stats.elo import ELO_PER_LOGIT
from referee.stats.league_fit import Anchor, LeagueFit
from referee.stats.league_pairing import choose_tables, round_size

BOTS, SPAN = 20, 1000
SETTLED_GAMES = 20_000
NARROW = 50  # Elo either way


class SimulatedLeague:
    """Rounds as the schedule chooses them. In a share `luck` of sets, the deal decides it all."""

    def __init__(
        self, elos: list[float], random: np.random.Generator, table: int = 2, luck: float = 0
    ) -> None:
        self.elos, self.random, self.table, self.luck = elos, random, table, luck
        self.counts: Counter[tuple[tuple[int, ...], tuple[float, ...]]] = Counter()
        self.anchor = Anchor()
        self.sets_since_newest = 0

    def fit(self) -> LeagueFit:
        return LeagueFit(len(self.elos), self.counts)

    def with_newcomer(self, elo: float) -> "SimulatedLeague":
        joined = SimulatedLeague([*self.elos, elo], self.random, self.table, self.luck)
        joined.counts = self.counts.copy()
        joined.anchor = self.fit().anchor_among(range(len(self.elos)), self.anchor)
        return joined

    def play_set(self, table: tuple[int, ...], sets: int = 1) -> None:
        """Gumbel noise on each strength makes every duel follow Bradley–Terry."""
        size = len(table)
        shown = self.random.gumbel(size=(sets, size, size))
        shown += np.array([self.elos[bot] for bot in table]) / ELO_PER_LOGIT
        first, second = np.array(list(combinations(range(size), 2))).T
        points = (shown[:, :, first] > shown[:, :, second]).sum(axis=1).astype(float)
        points[self.random.random(sets) < self.luck] = size / 2
        self.counts.update((table, tuple(ending)) for ending in points.tolist())

    def next_round(self, most: int) -> list[tuple[tuple[int, ...], int]]:
        bots = range(len(self.elos))
        sets = min(round_size(self.sets_since_newest, len(bots), self.table), most)
        self.sets_since_newest += sets
        return list(choose_tables(self.fit(), bots, self.table, sets, {}).items())

    def play(self, games: int) -> None:
        end = self.sets_since_newest + games // self.table
        while left := end - self.sets_since_newest:
            for table, sets in self.next_round(left):
                self.play_set(table, sets)

    def newcomer_is_placed(self) -> bool:
        rating = self.fit().ratings(self.anchor)[-1]
        return bool(rating and rating.low is not None and rating.elo - rating.low <= NARROW)

    def misses(self) -> list[bool]:
        """For each bot with an interval, whether its true rating lies outside."""
        fit = self.fit()
        centre = statistics.mean(self.elos[bot] for bot in fit.anchored(self.anchor))
        return [
            not rating.low <= elo - centre + self.anchor.mean <= rating.high
            for elo, rating in zip(self.elos, fit.ratings(self.anchor), strict=True)
            if rating and rating.low is not None and rating.high is not None
        ]


def games_to_place(league: SimulatedLeague, at_random: bool) -> int:
    """All the league's games count, whoever played them. The width is read every fourth set."""
    newcomer, sets = len(league.elos) - 1, 0
    while True:
        chosen = [((int(league.random.integers(newcomer)), newcomer), 1)] if at_random else None
        for table, count in chosen or league.next_round(sys.maxsize):
            for _ in range(count):
                league.play_set(table)
                sets += 1
                if sets % 4 == 0 and league.newcomer_is_placed():
                    return 2 * sets


def spread(bots: int, span: float) -> list[float]:
    return list(np.linspace(-span / 2, span / 2, bots))


def placing(repetitions: int, random: np.random.Generator) -> tuple[float, float]:
    """The mean games by the league's choice, and against random opponents."""
    settled = SimulatedLeague(spread(BOTS, SPAN), random)
    settled.play(SETTLED_GAMES)
    chosen, at_random = (
        statistics.mean(
            games_to_place(settled.with_newcomer(e), way) for e in spread(repetitions, SPAN)
        )
        for way in (False, True)
    )
    return chosen, at_random


def miss_rates(repetitions: int, random: np.random.Generator) -> None:
    def show(case: str, misses: list[bool]) -> None:
        print(
            f"{case}: {statistics.mean(misses):.1%} of {len(misses):,} intervals miss", flush=True
        )

    for bots, span, games, table, luck in (
        (BOTS, SPAN, 1000, 2, 0),
        (BOTS, 0, 1000, 2, 0),
        (BOTS, SPAN, 10_000, 2, 0),
        (BOTS, SPAN, 4000, 4, 0),
        (4, 300, 100, 2, 0),
        (4, 0, 400, 2, 0.7),
    ):
        misses = []
        for _ in range(repetitions * BOTS // bots):
            league = SimulatedLeague(spread(bots, span), random, table, luck)
            league.play(games)
            misses += league.misses()
        deals = f", {luck:.0%} of sets split by the deal" if luck else ""
        show(f"{bots} bots over {span} Elo, {games:,} games at tables of {table}{deals}", misses)
    misses = []
    for _ in range(repetitions // 4):
        settled = SimulatedLeague(spread(BOTS, SPAN), random)
        settled.play(SETTLED_GAMES)
        for elo in spread(40, SPAN):
            league = settled.with_newcomer(elo)
            league.play(200)
            misses.append(league.misses()[-1])
    show("a newcomer after 200 games", misses)


if __name__ == "__main__":
    repetitions, random = int(sys.argv[1]) if sys.argv[1:] else 100, np.random.default_rng(1)
    chosen, at_random = placing(repetitions, random)
    print(
        f"A newcomer is at ±{NARROW} Elo after {chosen:.0f} games, against {at_random:.0f} with"
        f" random opponents: {chosen / at_random:.0%}",
        flush=True,
    )
    miss_rates(repetitions, random)
