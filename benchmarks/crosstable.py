"""Measure the sample bots against each other, for "Sample bots" in docs/statistics.md.

    python benchmarks/crosstable.py [dominoes] [dendoku] [four] [--scale 0.1] [--out DIR]

With --out the games are kept, and the two-player matches resume, also to a larger --scale.
"""

import argparse
import itertools
import math
import statistics
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import referee
from referee.games.scoring import score_game
from referee.stats import estimate

BOTS = {
    "dominoes": ["expert", "guesser", "doubles", "variety", "blocker", "heavy", "random"],
    "dendoku": ["expert", "cautious", "multiples", "greedy", "random"],
}
# Games per pairing. An expert's game takes hundreds of times longer than any other.
SIMPLE_GAMES = {"dominoes": 10_000, "dendoku": 1_000}
EXPERT_GAMES = {"dominoes": 500, "dendoku": 100}
# An expert plays more against its nearest rival, and in Dominoes against the usual baseline.
LONGER = {"dominoes": {"guesser": 1_500, "random": 1_500}, "dendoku": {"cautious": 200}}
FOUR = BOTS["dendoku"][:4]
FOUR_DEALS = 48
PARTS = [*BOTS, "four"]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] + ["--:"] * (len(header) - 1), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def games_for(game: str, first: str, second: str, scale: float) -> int:
    games = SIMPLE_GAMES[game]
    if first == "expert":
        games = LONGER[game].get(second, EXPERT_GAMES[game])
    return 2 * math.ceil(games * scale / 2)


def cell(pairs: Sequence[int]) -> str:
    """The score in percent. Pairs that all ended alike support no interval."""
    found = estimate(pairs)
    assert found.score is not None
    if found.score_low is None or found.score_high is None:
        return f"{100 * found.score:.1f}"
    margin = max(found.score - found.score_low, found.score_high - found.score)
    return f"{100 * found.score:.1f} ± {100 * margin:.1f}"


def crosstable(game: str, seed: str, scale: float, jobs: int | None, out: Path) -> None:
    bots = BOTS[game]
    cells: dict[tuple[str, str], str] = {}
    forfeits = moves = 0
    total_ms = longest_ms = 0.0
    for first, second in itertools.combinations(bots, 2):
        games = games_for(game, first, second, scale)
        print(f"{game}: {first} against {second}, {games} games", file=sys.stderr)
        result = referee.match(
            game,
            [f"sample:{first}", f"sample:{second}"],
            games=games,
            seed=f"{seed} {first} {second}",
            jobs=jobs,
            out=out / game / f"{first}-{second}",
        )
        cells[first, second] = cell(result.pairs)
        cells[second, first] = cell(result.pairs[::-1])
        forfeits += sum(result.forfeits.values())
        if times := result.times.get("expert"):
            moves += times.moves
            total_ms += times.moves * (times.mean_ms or 0)
            longest_ms = max(longest_ms, times.longest_ms or 0)
    print_table(
        f"{game}: the row's score against the column, in percent, with its 95% interval",
        ["", *bots],
        ([row, *(cells.get((row, column), "") for column in bots)] for row in bots),
    )
    print_times(moves, total_ms, longest_ms, forfeits)


def print_times(moves: int, total_ms: float, longest_ms: float, forfeits: int) -> None:
    print(f"\nexpert: {moves} moves, mean {total_ms / moves:.1f} ms, longest {longest_ms:.0f} ms")
    print(f"forfeits by any bot: {forfeits}", flush=True)


def mean_with_margin(values: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def table_of_four(seed: str, scale: float, out: Path) -> None:
    """Each deal is played in all four rotations. Who follows whom changes from deal to deal."""
    orders = [[FOUR[0], *rest] for rest in itertools.permutations(FOUR[1:])]
    orders *= math.ceil(FOUR_DEALS * scale / len(orders))
    results: dict[str, list[float]] = {name: [] for name in FOUR}
    scores: dict[str, list[float]] = {name: [] for name in FOUR}
    expert_ms: list[float] = []
    forfeits = 0
    for deal, order in enumerate(orders):
        print(f"four: deal {deal + 1} of {len(orders)}", file=sys.stderr)
        for name in FOUR:  # the games of one deal are one observation
            results[name].append(0)
            scores[name].append(0)
        for shift in range(4):
            seats = order[shift:] + order[:shift]
            log = referee.play(
                "dendoku",
                [f"sample:{name}" for name in seats],
                seed=f"{seed} four {deal}",
                log=out / "four" / f"{deal + 1}-{shift + 1}.yaml",
            )
            forfeited = {turn.seat for turn in log.turns if turn.forfeit}
            earned = score_game(log.result.ranks, [seat in forfeited for seat in range(4)])
            for name, (points, _), score in zip(seats, earned, log.result.scores, strict=True):
                results[name][-1] += 100 * points / 4
                scores[name][-1] += score / 4
            expert_ms += [t.ms for t in log.turns if t.ms and seats[t.seat] == "expert"]
            forfeits += sum(turn.forfeit is not None for turn in log.turns)
    print_table(
        f"dendoku, table of four: {4 * len(orders)} games, with 95% intervals",
        ["", "Opponents outranked, %", "Final score"],
        ([name, mean_with_margin(results[name]), mean_with_margin(scores[name])] for name in FOUR),
    )
    print_times(len(expert_ms), sum(expert_ms), max(expert_ms), forfeits)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the sample bots against each other.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; or all")
    parser.add_argument("--seed", default="crosstable", help="decides the deals")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--jobs", type=int, help="games at once, in the two-player matches")
    parser.add_argument("--out", type=Path, help="keep the games here, and resume from them")
    args = parser.parse_args()
    if not set(args.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if not 0 < args.scale < math.inf:
        parser.error("--scale must be a number above 0")
    with tempfile.TemporaryDirectory() as scratch:
        out = args.out or Path(scratch)
        for part in args.parts or PARTS:
            if part == "four":
                table_of_four(args.seed, args.scale, out)
            else:
                crosstable(part, args.seed, args.scale, args.jobs, out)


if __name__ == "__main__":
    try:
        main()
    except referee.RefereeError as error:
        sys.exit(f"crosstable: {error}")
