"""What the benchmarks share."""

import os
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
REFEREE = [sys.executable, "-m", "referee"]


@contextmanager
def on_one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def compare(
    title: str, work: Callable[[], float], base: Callable[[], float], unit: str, rounds: int
) -> None:
    """Measure both in turn, so that a change in the machine's speed touches both alike."""
    pairs = [(work(), base()) for _ in range(rounds)]
    ratios = sorted(mine / theirs for mine, theirs in pairs)
    mine, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{title}: {statistics.median(ratios):.2f} (from {ratios[0]:.2f} to {ratios[-1]:.2f});"
        f" {mine:,.1f} against {theirs:,.1f} {unit}",
        flush=True,
    )
