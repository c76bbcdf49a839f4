"""The error rates of `match --field`: its real statistics, on simulated deals.

Usage: python benchmarks/field.py [REPETITIONS]
"""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from referee.stats.elo import elo_from_score, score_from_elo
from referee.stats.evidence import FieldSums
from referee.stats.sprt import Sprt

_BLOCK = 20_000


class Setting(NamedTuple):
    name: str
    table: int
    score: float  # the old bot's
    differing: float  # the share of games in which the two bots' luck is not the same


SETTINGS = [
    Setting("table of 4, even field", 4, 0.5, 1),
    Setting("table of 3, weak field", 3, 0.85, 1),
    Setting("table of 2, strong field", 2, 0.2, 0.5),
    Setting("table of 4, near twins", 4, 0.6, 0.03),
]


def deals(setting: Setting, lead: float) -> Iterator[list[float]]:
    """Each bot's mean points. A deal suits both or neither, and each opponent is a coin toss."""
    dice, table = np.random.default_rng(1), setting.table
    scores = np.array([score_from_elo((elo_from_score(setting.score) or 0) + lead), setting.score])
    while True:
        suits = dice.uniform(-1, 1, (_BLOCK, 1)) * scores * (1 - scores)
        luck = dice.random((table, table - 1, _BLOCK, 2))
        shared = dice.random((table, 1, _BLOCK, 1)) > setting.differing
        luck = np.where(shared, luck[..., :1], luck)
        yield from (luck < scores + suits).mean(axis=(0, 1)).tolist()


def coverage(setting: Setting, lead: float, sets: int, repetitions: int) -> float:
    source, covered = deals(setting, lead), []
    for _ in range(repetitions):
        sums = FieldSums()
        for points in islice(source, sets):
            sums = sums.plus(*points)
        found = sums.estimate()
        if found.elo_low is not None and found.elo_high is not None:
            covered.append(found.elo_low <= lead <= found.elo_high)
    return sum(covered) / len(covered)


def error_rate(setting: Setting, test: Sprt, truth: str, repetitions: int) -> float:
    source, errors = deals(setting, test.elo0 if truth == "H0" else test.elo1), 0
    for _ in range(repetitions):
        sums = FieldSums()
        while not (verdict := sums.decide(test)):
            sums = sums.plus(*next(source))
        errors += verdict != truth
    return errors / repetitions


def main(repetitions: int = 1000) -> int:
    print(
        f"{repetitions:,} repetitions each. 95% intervals, at leads of 0 and 100 Elo; SPRTs at 5%"
    )
    slack, failed = 3 * (0.05 * 0.95 / repetitions) ** 0.5, False
    for setting in SETTINGS:
        print(setting.name)
        for sets in (20, 200):
            rates = [coverage(setting, lead, sets, repetitions) for lead in (0, 100)]
            print(f"  covered after {sets} deals: {rates[0]:.1%}, {rates[1]:.1%}")
            failed |= min(rates) < 0.95 - slack
        for bounds in ((0, 20), (0, 100)):
            rates = [
                error_rate(setting, Sprt(*bounds), truth, repetitions) for truth in ("H0", "H1")
            ]
            print(f"  SPRT {bounds}: false H1 {rates[0]:.1%}, false H0 {rates[1]:.1%}", flush=True)
            failed |= max(rates) > 0.05 + slack
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
