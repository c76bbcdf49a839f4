"""Whether a league's verdicts and chances of being the best come true. No process is started.

python benchmarks/league_verdicts.py [REPETITIONS]
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from league_pairing import SimulatedLeague

BANDS = (0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.01)


class Case(NamedTuple):
    """A kind of league. Its true ratings are drawn from a normal distribution."""

    title: str
    bots: int
    spread: float  # the standard deviation, in Elo
    games: int
    table: int = 2
    newcomers: int = 0  # they join at the end, and share 40 games
    outlier: float = 0  # added to one bot's rating


CASES = (
    Case("2 close bots", 2, 30, 100),
    Case("5 close bots", 5, 20, 500),
    Case("5 bots far apart", 5, 150, 500),
    Case("20 close bots", 20, 20, 2000),
    Case("20 bots", 20, 60, 2000),
    Case("20 bots far apart", 20, 250, 2000),
    Case("12 bots at tables of four", 12, 60, 1000, table=4),
    Case("10 bots and 3 newcomers", 10, 100, 2000, newcomers=3),
    Case("10 bots, of which one always loses", 10, 30, 2000, outlier=-4000),
    Case("100 bots", 100, 150, 10_000),
)


class Trial(NamedTuple):
    """What one league said, beside the truth."""

    chances: np.ndarray
    is_best: np.ndarray
    holds: np.ndarray  # for each pair with an interval, whether it holds the true lead
    is_wrong: np.ndarray  # for each pair, whether the weaker was called stronger
    gold: bool | None  # whether the bot that got gold is the best, if one got it


def trials(case: Case, repetitions: int, random: np.random.Generator) -> Iterator[Trial]:
    for _ in range(repetitions):
        elos = random.normal(0, case.spread, case.bots)
        elos[0] += case.outlier
        league = SimulatedLeague(list(elos), random, case.table)
        league.play(case.games)
        for elo in random.normal(0, case.spread, case.newcomers):
            league = league.with_newcomer(elo)
        league.play(40 if case.newcomers else 0)
        estimates = league.fit().estimates(league.anchor)
        bots = np.flatnonzero(estimates.sets).tolist()
        truth, leads = np.array(league.elos)[bots], estimates.leads(bots, bots)
        true_leads, pairs = np.subtract.outer(truth, truth), np.triu_indices(len(bots), 1)
        holds = (leads.low <= true_leads) & (true_leads <= leads.high)
        is_wrong = ((leads.low > 0) & (true_leads < 0)) | ((leads.high < 0) & (true_leads > 0))
        is_best, has_gold = truth == truth.max(), (leads.low > 0).sum(axis=1) == len(bots) - 1
        yield Trial(
            np.array(estimates.chances_of_best(bots)),
            is_best,
            holds[pairs][~np.isnan(leads.low[pairs])],
            is_wrong[pairs],
            bool(is_best[has_gold][0]) if has_gold.any() else None,
        )


def main(repetitions: int) -> None:
    random, everything = np.random.default_rng(1), []
    for case in CASES:
        found = list(trials(case, repetitions // (4 if case.bots > 50 else 1), random))
        everything += found
        said = np.mean([each.chances.max() for each in found])
        came = np.mean([each.is_best[each.chances.argmax()] for each in found])
        holds = np.concatenate([each.holds for each in found]).mean()
        wrong = np.concatenate([each.is_wrong for each in found]).mean()
        print(
            f"{case.title}, {case.games:,} games: the favourite is given {said:.0%}, and is the"
            f" best in {came:.0%}; {holds:.1%} of the leads' intervals hold; {wrong:.2%} of pairs"
            " get the wrong verdict",
            flush=True,
        )
    chances = np.concatenate([each.chances for each in everything])
    is_best = np.concatenate([each.is_best for each in everything])
    for low, high in pairwise(BANDS):
        within = (low <= chances) & (chances < high)
        print(
            f"{within.sum():,} chances from {low:.0%}: their mean is {chances[within].mean():.1%},"
            f" and {is_best[within].mean():.1%} are the best"
        )
    golds = [each.gold for each in everything if each.gold is not None]
    print(f"{len(golds):,} of {len(everything):,} leagues give gold, {np.mean(golds):.1%} rightly")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
