"""How often the 95% intervals of matches, fields, marks and leagues hold the truth.

python benchmarks/other_intervals.py [INTERVALS] [RUN_FORMAT]

Each cell is the percentage that held, of about INTERVALS. Each line ends with all its cells
together, and the share of the intervals that were given. No process is started.
"""

import random
import statistics
import sys
from collections.abc import Callable
from functools import partial

from contest_intervals import BASELINE, Coverage
from simulated import LUCKS, Bots, Luck, hold

from referee.contest.edition import CURRENT, ContestEdition, for_contest
from referee.contest.formats.benchmark import Benchmark
from referee.contest.marks import marks_of
from referee.runs.edition import edition_of
from referee.runs.leagues.scorer import LeagueScorer
from referee.runs.matches.scorer import mean_points
from referee.runs.sets import seating
from referee.stats.elo import score_from_elo
from referee.stats.evidence import FieldSums
from referee.stats.league_fit import Anchor, LeagueFit
from referee.stats.league_pairing import choose_tables, round_size

# Adds a run's intervals, given its length in sets and a way to make its bots from their names.
Simulation = Callable[[Coverage, int, Callable[[list[str]], Bots], ContestEdition], None]
SETS = (3, 5, 10, 30, 100)  # for each bot
SPANS = (0, 100, 400)


def match(
    found: Coverage,
    sets: int,
    made: Callable[[list[str]], Bots],
    edition: ContestEdition,
    by_elo95: bool,
) -> None:
    """The interval of a match's score, or else `elo` ± `elo95`."""
    bots, evidence = made(["a", "b"]), edition.no_pairs()
    for deal in range(sets):
        games = [bots.play(seating("ab", number), number, deal) for number in (0, 1)]
        evidence = evidence.plus(*mean_points(games, "ab", edition))
    truth, shown = bots.elos["a"] - bots.elos["b"], evidence.bounded_estimate()
    if not by_elo95:
        found.add(score_from_elo(truth), shown.score_low, shown.score_high)
    elif shown.elo95 is None:
        found.add(truth, None, None)
    else:
        found.add(truth, shown.elo - shown.elo95, shown.elo + shown.elo95)


def field(
    found: Coverage, sets: int, made: Callable[[list[str]], Bots], edition: ContestEdition
) -> None:
    """Two bots that each play the same third."""
    bots, evidence = made(["a", "b", "c"]), FieldSums()
    for deal in range(sets):
        tables = (seating(f"{rival}c", turn) for turn in (0, 1) for rival in "ab")
        games = [bots.play(table, number, deal) for number, table in enumerate(tables)]
        evidence = evidence.plus(*mean_points(games, "ab", edition))
    shown = evidence.estimate()
    found.add(bots.elos["a"] - bots.elos["b"], shown.elo_low, shown.elo_high)


def marks(
    found: Coverage, sets: int, made: Callable[[list[str]], Bots], edition: ContestEdition
) -> None:
    """Two entrants' scores against a baseline."""
    bots = made(["a", "b", BASELINE.bot])
    [stage] = hold([Benchmark("", games=2 * sets, against=(BASELINE,))], "ab", bots)
    for name, share in marks_of(stage, edition)[0].shares.items():
        truth = score_from_elo(bots.elos[name] - bots.elos[BASELINE.bot])
        found.add(truth, share.low, share.high)


def league(
    found: Coverage, sets: int, made: Callable[[list[str]], Bots], edition: ContestEdition
) -> None:
    """Eight bots, in rounds that the league chooses."""
    names, scorer, played = list("abcdefgh"), LeagueScorer(edition.scores_repeats), 0
    bots, size = made(names), len(names)
    while left := sets * size // 2 - played:
        count = min(round_size(played, size, 2), left)
        fit = LeagueFit(size, scorer.evidence)
        for table in choose_tables(fit, range(size), 2, count, scorer.repeated_shares()).elements():
            players, deal = tuple(names[bot] for bot in table), bots.deal("league", played)
            rows = [bots.play(seating(players, number), number, deal) for number in (0, 1)]
            scorer.add_set(table, players, rows)
            played += 1
    fit = LeagueFit(size, scorer.evidence, scorer.scored)
    centre = statistics.fmean(bots.elos[names[bot]] for bot in fit.anchored(Anchor()))
    for name, rating in zip(names, fit.ratings(Anchor()), strict=True):
        found.add(bots.elos[name] - centre, rating and rating.low, rating and rating.high)


FRESH_DEALS = ("fresh", "seat", "suits all")
SIMULATIONS: dict[str, tuple[Simulation, tuple[str, ...]]] = {
    "match score": (partial(match, by_elo95=False), FRESH_DEALS),
    "match elo95": (partial(match, by_elo95=True), FRESH_DEALS),
    "field": (field, FRESH_DEALS),
    "marks": (marks, (*FRESH_DEALS, "half repeat")),
    "league": (league, (*FRESH_DEALS, "half repeat")),
}


def coverage(
    kind: str, sets: int, span: float, luck: Luck, intervals: int, edition: ContestEdition = CURRENT
) -> Coverage:
    """Runs one of `SIMULATIONS` until it has asked for this many intervals."""
    dice, found = random.Random(f"{kind} {sets} {span} {luck}"), Coverage()
    while found.asked < intervals:
        SIMULATIONS[kind][0](found, sets, partial(Bots, span=span, luck=luck, dice=dice), edition)
    return found


def main(intervals: int, edition: ContestEdition) -> None:
    """Prints a line for each kind of interval and length."""
    for kind, (_, lucks) in SIMULATIONS.items():
        print(f"{kind}, for spans of {SPANS} Elo, each with: {', '.join(lucks)}")
        for sets in SETS:
            cases = [(span, LUCKS[luck]) for span in SPANS for luck in lucks]
            cells = [coverage(kind, sets, *case, intervals, edition) for case in cases]
            whole = Coverage.of_all(cells)
            print(f"{sets:5} sets", *cells, "|", whole, f"{whole.given:4.0%}")


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if sys.argv[1:] else 500,
        for_contest(edition_of(sys.argv[2])) if sys.argv[2:] else CURRENT,
    )
