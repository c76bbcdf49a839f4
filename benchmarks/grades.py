"""How often a benchmark with no `games` misjudges an entrant, and how many games it takes.

python benchmarks/grades.py [ENTRANTS]

Each line is ENTRANTS simulated entrants (1,000 by default) above the mark, and as many below it.
No process is started. The last column compares their games with those of a test of fixed length
that is made for their kind, and misjudges 5% of them at five points from the mark.
"""

import random
import sys
from collections.abc import Callable
from statistics import NormalDist, fmean, pvariance

from referee.stats.pass_mark import FIRST_LOOK, MOST_GAMES, is_in_doubt, next_look, sequential_share

MARKS = (0.5, 0.6, 0.75)
GAPS = (0.01, 0.05, 0.1, 0.2)
# Gives an entrant's points in the two games of a set, from its true share of the points.
Kind = Callable[[random.Random, float], tuple[float, float]]


def independent(dice: random.Random, share: float) -> tuple[float, float]:
    """Each game is its own toss of a coin."""
    return dice.random() < share, dice.random() < share


def by_deal(dice: random.Random, share: float) -> tuple[float, float]:
    """The deal decides both games, which is the noisiest that sets can be."""
    won = dice.random() < share
    return won, won


def by_seat(dice: random.Random, share: float) -> tuple[float, float]:
    """One seat has an advantage, which the set cancels."""
    edge = min(share, 1 - share) / 2
    return dice.random() < share + edge, dice.random() < share - edge


def with_draws(dice: random.Random, share: float) -> tuple[float, float]:
    """Up to half of the games are drawn."""
    drawn = min(share, 1 - share)

    def game() -> float:
        toss = dice.random()
        return 0.5 if toss < drawn else float(toss < share + drawn / 2)

    return game(), game()


KINDS: dict[str, Kind] = {
    "independent": independent,
    "by deal": by_deal,
    "by seat": by_seat,
    "with draws": with_draws,
}


def mark_entrant(
    kind: Kind, share: float, mark: float, dice: random.Random
) -> tuple[bool, bool, int]:
    """Return whether an entrant passes, whether that is in doubt, and how many games it plays."""
    sets: list[float] = []
    games = FIRST_LOOK
    while True:
        sets += [sum(kind(dice, share)) / 2 for _ in range(games // 2 - len(sets))]
        found = sequential_share(sets)
        if games == MOST_GAMES or not is_in_doubt(found, mark):
            return found.score >= mark, is_in_doubt(found, mark), games
        games = next_look(games)


def fixed_games(kind: Kind, mark: float, dice: random.Random) -> float:
    """Return the games that a test of one size needs, by the normal approximation."""
    variance = max(
        pvariance([fmean(kind(dice, share)) for _ in range(20_000)])
        for share in (mark - 0.05, mark + 0.05)
    )
    return 2 * variance * (NormalDist().inv_cdf(0.95) / 0.05) ** 2


def main() -> None:
    """Print a line for each kind of entrant, pass mark and distance from it."""
    entrants = int(sys.argv[1]) if sys.argv[1:] else 1000
    print("Kind         Mark  Points away  Misjudged  and not in doubt  In doubt  Games  Of fixed")
    for name, kind in KINDS.items():
        for mark in MARKS:
            dice = random.Random(f"{name} {mark}")
            fixed = fixed_games(kind, mark, dice)
            for gap in GAPS:
                wrong, unflagged, doubts, games = [], [], [], []
                for share in (mark - gap, mark + gap):
                    found = [mark_entrant(kind, share, mark, dice) for _ in range(entrants)]
                    errors = [doubt for passed, doubt, _ in found if passed != (share > mark)]
                    wrong.append(len(errors) / entrants)
                    unflagged.append(errors.count(False) / entrants)
                    doubts.append(fmean(doubt for _, doubt, _ in found))
                    games.append(fmean(played for _, _, played in found))
                # Each figure is that of the worse side of the mark.
                print(
                    f"{name:<12} {mark:4.0%} {100 * gap:12.0f} {max(wrong):10.1%}"
                    f" {max(unflagged):17.1%} {max(doubts):9.0%} {max(games):6.0f}"
                    f" {max(games) / fixed:9.0%}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
