"""The geometry of the site's charts. Positions are in percent of the plot, to fit any width."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.runs.folder.rows import Row
from referee.runs.matches.record import MatchRecord
from referee.runs.matches.scorer import MeanPoints, SetScorer
from referee.runs.tuning.parameter import Parameter
from referee.runs.tuning.result import PathPoint
from referee.stats.evidence import SetEvidence
from referee.stats.sprt import UNITS, Sprt

if TYPE_CHECKING:
    from referee.runs.leagues.result import LeagueRating
    from referee.stats.rating import Rating

# A curve is sampled at no more than this many points, however long the match.
MOST_POINTS = 200

# Each item of these begins with the number of games played so far.
History = Sequence[tuple[int, SetEvidence]]
Points = Sequence[tuple[int, float]]


class Axis(NamedTuple):
    """The range of one axis, and the values that get a tick."""

    low: float
    high: float
    ticks: list[float]

    @classmethod
    def spanning(cls, values: Iterable[float], steps: int = 5) -> "Axis":
        """Make an axis that holds 0 and every value, and begins and ends on a round number."""
        found = [0.0, *values]
        step = _round_step(max((max(found) - min(found)) / steps, 1))
        first = math.floor(min(found) / step)
        last = max(math.ceil(max(found) / step), first + 1)
        return cls(first * step, last * step, [step * tick for tick in range(first, last + 1)])

    @classmethod
    def for_ratings(cls, ratings: Iterable["Rating | LeagueRating"]) -> "Axis":
        """Make an axis that holds these ratings and their intervals."""
        ends = (end for each in ratings for end in (each.elo, each.low, each.high))
        return cls.spanning(end for end in ends if end is not None)

    @classmethod
    def between(cls, low: float, high: float, whole: bool) -> "Axis":
        """Make an axis of exactly this range, with ticks at round (or `whole`) numbers."""
        step = _round_step(max((high - low) / 6, 1 if whole else 0))
        places = -math.floor(math.log10(step))
        ticks = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return cls(low, high, [round(step * tick, places) for tick in ticks])

    def across(self, value: float) -> float:
        """Return a value's position in percent from the left."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        """Return a value's position in percent from the top."""
        return round(100 - self.across(value), 2)


def _round_step(least: float) -> float:
    """Return the smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


class Curve(NamedTuple):
    """A figure plotted against games played.

    `line` and `band` are SVG point lists, `end` is the position of the last point, and `marks` are
    named horizontal lines.
    """

    x: Axis
    y: Axis
    line: str
    band: str
    end: tuple[float, float]
    marks: dict[str, float]


def evidence_history(record: MatchRecord, rows: Sequence[Row]) -> History:
    """Return a match's evidence at even intervals. `rows` must be whole sets, in order."""
    weigher, size = SetScorer(record), record.series.set_size
    sets = [
        each for at in range(0, len(rows), size) for each in weigher.score_set(rows[at : at + size])
    ]
    return sample_history(weigher.no_evidence, sets, size)


def sample_history(evidence: SetEvidence, sets: Sequence[MeanPoints], size: int) -> History:
    """Add sets of `size` games to `evidence` in turn, and keep at most MOST_POINTS totals."""
    every, history = math.ceil(len(sets) / MOST_POINTS), []
    for number, points in enumerate(sets, 1):
        evidence = evidence.plus(*points)
        if number % every == 0 or number == len(sets):
            history.append((number * size, evidence))
    return history


def elo_curve(history: History) -> Curve | None:
    """Plot Elo with its interval. Returns None while no finite Elo can be estimated."""
    estimates = [(games, evidence.estimate()) for games, evidence in history]
    line = [(games, found.elo) for games, found in estimates if found.elo is not None]
    if not line:
        return None
    bounded = [
        (games, found.elo_low, found.elo_high)
        for games, found in estimates
        if found.elo_low is not None and found.elo_high is not None
    ]
    # The first intervals are so wide that they would flatten the rest, so they run off the plot.
    settled = [elo for _, elo in line[len(line) // 10 :]]
    settled += [end for _, *ends in bounded[len(bounded) // 5 :] for end in ends]
    band = [(games, high) for games, _, high in bounded]
    band += [(games, low) for games, low, _ in reversed(bounded)]
    return _curve(line, band, Axis.spanning(settled), {})


def sprt_curve(history: History, test: Sprt) -> Curve:
    """Plot an SPRT's log-likelihood ratio between the two bounds at which it stops."""
    ratios = ((games, shown.llr(test.elo0, test.elo1, test.model)) for games, shown in history)
    line, unit = [(0, 0.0), *ratios], UNITS[test.model]
    marks = {f"H1: {test.elo1:g} {unit}": test.upper, f"H0: {test.elo0:g} {unit}": test.lower}
    room = [1.25 * bound for bound in marks.values()]
    return _curve(line, [], Axis.spanning([*room, *(ratio for _, ratio in line)]), marks)


def path_curve(path: Sequence[PathPoint], parameter: Parameter) -> Curve:
    """Plot a tuning's best guess at a parameter, in a band that holds most values tried."""
    band = [(point.games, point.high) for point in path]
    band += [(point.games, point.low) for point in reversed(path)]
    axis = Axis.between(parameter.low, parameter.high, parameter.is_whole)
    line = [(point.games, point.centre) for point in path]
    return _curve(line, band, axis, {"": parameter.start})


def _curve(line: Points, band: Points, y: Axis, marks: dict[str, float]) -> Curve:
    games, last = line[-1]
    ticks = [tick for tick in Axis.spanning([games]).ticks if tick <= games]
    x = Axis(0, max(games, 1), ticks)

    def svg_points(points: Points) -> str:
        return " ".join(f"{x.across(at)},{y.down(value)}" for at, value in points)

    return Curve(x, y, svg_points(line), svg_points(band), (x.across(games), y.down(last)), marks)
