"""How near `tune` gets to a known peak: its real search, with simulated results and no processes.

Usage: python benchmarks/tuning.py [GAMES] [REPETITIONS]
"""

import math
import random
import statistics
import sys
from collections.abc import Callable, Sequence

from referee.runs.tuning.parameter import Parameter
from referee.runs.tuning.search import Search, TrialResult
from referee.stats.elo import score_from_elo

START, PEAK = (0.4, 0.6, 0.35, 0.7), (0.7, 0.3, 0.65, 0.4)
START_LOSS, TARGET = 100, 5

# Elo below the peak, at some values or at their misses. A miss beyond the peak is above 0.
Loss = Callable[[Sequence[float]], float]
SHAPES: dict[str, Loss] = {
    "round": lambda misses: sum(m * m for m in misses),
    "lopsided": lambda misses: sum(m * m * (8 if m > 0 else 1) for m in misses),
    "cliff": lambda misses: sum(math.exp(8 * m) - 8 * m - 1 for m in misses),
    "plateau": lambda misses: 1 - math.exp(-5 * sum(m * m for m in misses)),
    "ridge": lambda m: 10 * (m[0] - 0.6 * m[1]) ** 2 + sum(each * each for each in m),
    "uneven": lambda m: 100 * m[0] ** 2 + 10 * m[1] ** 2 + m[2] ** 2,
    "edge": lambda m: 4 * m[0] ** 2 + 4 * m[1] ** 2 + (0.35 - m[2] + 0.4 - m[3]) / 2,
}


def loss_of(shape: Loss) -> Loss:
    def unscaled(values: Sequence[float]) -> float:
        sides = zip(values, START, PEAK, strict=True)
        return shape([(value - peak) * (1 if peak > start else -1) for value, start, peak in sides])

    scale = START_LOSS / unscaled(START)
    return lambda values: scale * unscaled(values)


def pair(loss: Loss, first: Sequence[float], second: Sequence[float], dice: random.Random) -> int:
    """The first's lead over two games with no draws and no luck in common: the noisiest case."""
    chance = score_from_elo(max(loss(second) - loss(first), -4000))
    return (dice.random() < chance) + (dice.random() < chance) - 1


def searched(loss: Loss, games: int, seed: int) -> Search:
    parameters = [Parameter(f"p{n}", start, 0.0, 1.0) for n, start in enumerate(START)]
    search, dice = Search(parameters, games // 2, str(seed)), random.Random(seed)
    while search.rounds:
        trials = search.rounds[min(search.rounds)].trials
        leads = [pair(loss, [*t.first.values()], [*t.second.values()], dice) for t in trials]
        search.learn([TrialResult(lead, same_moves=False) for lead in leads])
    return search


def spsa(loss: Loss, games: int, seed: int, last_step: float) -> list[float]:
    """For comparison, with fishtest's constants."""
    values, dice, pairs = list(START), random.Random(seed), games // 2
    for number in range(1, pairs + 1):
        step = last_step * (pairs / number) ** 0.101
        gain = 0.002 * last_step**2 * (1.1 * pairs / (pairs / 10 + number)) ** 0.602
        signs = [1 if dice.random() < 0.5 else -1 for _ in values]
        lead = pair(loss, moved(values, signs, step), moved(values, signs, -step), dice)
        values = moved(values, signs, 2 * lead * gain / step)
    return values


def moved(values: Sequence[float], signs: Sequence[int], by: float) -> list[float]:
    return [min(max(value + sign * by, 0), 1) for value, sign in zip(values, signs, strict=True)]


def main(games: int = 20_000, repetitions: int = 20) -> int:
    print(
        f"Elo short of the peak after {games:,} games, from {START_LOSS}; {repetitions} repetitions"
    )
    print(f"{'':10}{'median':>8}{'worst':>8}{'SPSA 1/20':>11}{'SPSA 1/5':>10}")
    medians = {}
    for name, shape in SHAPES.items():
        loss, seeds = loss_of(shape), range(repetitions)
        ends = [loss([*searched(loss, games, seed).best().values()]) for seed in seeds]
        small, large = (
            statistics.median(loss(spsa(loss, games, seed, step)) for seed in seeds)
            for step in (0.05, 0.2)
        )
        medians[name] = statistics.median(ends)
        print(
            f"{name:10}{medians[name]:8.1f}{max(ends):8.1f}{small:11.1f}{large:10.1f}", flush=True
        )
    flat = [searched(lambda _: 0, games, seed) for seed in range(repetitions)]
    effects = [search.has_effect(key) for search in flat for key in search.best()]
    print(f"flat: an effect was claimed for {sum(effects)} of {len(effects)} parameters")
    return int(games >= 20_000 and medians["round"] > TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
