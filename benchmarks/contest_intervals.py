"""How often the 95% intervals of a contest's ratings hold the truth. No process is started.

python benchmarks/contest_intervals.py [INTERVALS] [RUN_FORMAT] [SPAN...]

Each cell is the percentage that held, of about INTERVALS. Each line ends with the share of bots
that had an interval, and how many times wider these were than they needed to be to hold 95%.
"""

import random
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from referee.runs.edition import CURRENT, Edition, edition_of
from simulated import LUCKS, Bots, Luck, hold

from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.gauntlet import Gauntlet
from referee.contest.formats.interface import Baseline, Format
from referee.contest.formats.knockout import DoubleElimination, SingleElimination
from referee.contest.formats.round_robin import RoundRobin
from referee.contest.formats.swiss import Swiss
from referee.contest.rating import rate

BASELINE = Baseline("baseline")
# The entrants and the stages.
CONTESTS: dict[str, tuple[int, list[Format]]] = {
    "round robin of 3": (3, [RoundRobin("")]),
    "round robin": (8, [RoundRobin("")]),
    "groups": (12, [RoundRobin("", groups=3)]),
    "gauntlet": (8, [Gauntlet("")]),
    "benchmark": (12, [Benchmark("", against=(BASELINE,))]),
    "swiss": (16, [Swiss("")]),
    "swiss of 100": (100, [Swiss("")]),
    "single elimination": (16, [SingleElimination("")]),
    "single elimination of 64": (64, [SingleElimination("")]),
    "double elimination": (12, [DoubleElimination("")]),
    "round robin at 3": (6, [RoundRobin("", table=3)]),
    "swiss at 4": (16, [Swiss("", table=4)]),
    "benchmark, knockout": (
        12,
        [Benchmark("", against=(BASELINE,), advance=4), SingleElimination("")],
    ),
    "groups, swiss, knockout": (
        16,
        [RoundRobin("", groups=4, advance=8), Swiss("", advance=4), DoubleElimination("")],
    ),
}
SETS = (1, 2, 5, 25)  # in a match
SPANS = (0, 800)  # Elo from the worst bot to the best


@dataclass
class Coverage:
    """How some intervals fared."""

    asked: int = 0
    errors: list[float] = field(default_factory=list)  # from the middle, in half widths

    def add(self, truth: float, low: float | None, high: float | None) -> None:
        """Counts one interval, which may have been withheld."""
        self.asked += 1
        if low is not None and high is not None:
            self.errors.append(abs(2 * truth - low - high) / (high - low))

    @classmethod
    def of_all(cls, parts: Sequence["Coverage"]) -> "Coverage":
        """The parts taken together."""
        return cls(sum(part.asked for part in parts), [e for part in parts for e in part.errors])

    @property
    def given(self) -> float:
        """The share that were not withheld."""
        return len(self.errors) / self.asked

    @property
    def held(self) -> float:
        """The share of those given that held the truth."""
        return statistics.fmean(error <= 1 for error in self.errors)

    @property
    def excess(self) -> float:
        """How many times wider they were than intervals that would have held exactly 95%."""
        return 1 / sorted(self.errors)[int(0.95 * len(self.errors))]

    def __str__(self) -> str:
        return f"{100 * self.held:5.1f}" if self.errors else "    -"


def coverage(
    contest: str, sets: int, span: float, luck: Luck, intervals: int, edition: Edition = CURRENT
) -> Coverage:
    """Holds one of `CONTESTS` until it has rated this many bots."""
    size, stages = CONTESTS[contest]
    stages = [replace(stage, games=sets * stage.table) for stage in stages]
    entrants = [f"bot{number}" for number in range(size)]
    names = entrants + [baseline.bot for baseline in stages[0].baselines]
    dice, found = random.Random(f"{contest} {sets} {span} {luck}"), Coverage()
    while found.asked < intervals:
        bots = Bots(names, span, luck, dice)
        for rating in rate(hold(stages, entrants, bots), edition).ratings:
            found.add(bots.elos[rating.name], rating.low, rating.high)
    return found


def main(intervals: int, edition: Edition, spans: Sequence[float]) -> None:
    """Prints a line for each contest and length, and then all the lines of each length together."""
    cases = [(span, luck) for span in spans for luck in LUCKS.values()]
    print(f"For spans of {spans} Elo, each with: {', '.join(LUCKS)}")
    lines: dict[int, list[list[Coverage]]] = {sets: [] for sets in SETS}

    def show(title: str, sets: int, cells: Sequence[Coverage]) -> None:
        whole = Coverage.of_all(cells)
        width = f"{whole.excess:.2f}×" if whole.errors else ""
        print(f"{title:24} {sets:2} sets", *cells, "|", whole, f"{whole.given:4.0%}", width)

    for contest in CONTESTS:
        for sets in SETS:
            lines[sets].append([coverage(contest, sets, *c, intervals, edition) for c in cases])
            show(contest, sets, lines[sets][-1])
    for sets, cells in lines.items():
        show("all", sets, [Coverage.of_all(column) for column in zip(*cells, strict=True)])


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if sys.argv[1:] else 200,
        edition_of(sys.argv[2]) if sys.argv[2:] else CURRENT,
        tuple(map(float, sys.argv[3:])) or SPANS,
    )
