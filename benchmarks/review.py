"""Tests `referee review`: its order of the sample bots, planted blunders, noise and speed.

    python benchmarks/review.py [--scale 1] [--only dominoes dendoku blunders noise speed]

Wherever two samples' results differ clearly, the one that scored less should have lost more points
a game. At the smallest scale, the games are so few that a close pair may be out of order by chance.
"""

import argparse
import itertools
import random
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

from common import REFEREE

import referee
from referee.checks.review.playouts import PLAYOUTS, judge_move
from referee.checks.review.result import Review
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.write import log_text
from referee.engine.position import Position
from referee.engine.position_copy import PositionCopy
from referee.games import Dice, Game, State
from referee.games.options import settle_options
from referee.runs.folder.found_logs import logs_under
from referee.stats.intervals import Share, estimate_share

DOMINOES = ("expert", "guesser", "doubles", "variety", "blocker", "heavy", "random")
DENDOKU = ("expert", "cautious", "multiples", "greedy", "random")
PLANTED = 20


def _play_and_review(
    game: str, bots: tuple[str, str], out: Path, played: int, reviewed: int, **keywords: object
) -> tuple[Share, Review]:
    """Return the first bot's score in a match, and a review of its first games.

    An expert is slow, so it plays only the games that are reviewed.
    """
    named, games = [f"bot={bots[0]}", f"rival={bots[1]}"], reviewed if "expert" in bots else played
    referee.match(game, named, games=games, seed="review", out=out, clock=False)
    points = [_points(found.log) for found in logs_under(out)]
    share = estimate_share([(a + b) / 2 for a, b in zip(points[::2], points[1::2], strict=True)])
    return share, referee.review(out, games=reviewed, **keywords)


def _cells(share: Share, review: Review, *names: str) -> str:
    costs = (f"{review.bots[name].cost:.3f} ± {review.bots[name].cost95:.3f}" for name in names)
    score = f"{share.score:.1%} ({share.low:.1%} to {share.high:.1%})"
    return f"{score} | {' | '.join(costs)} | {review.games}"


def dominoes(folder: Path, scale: int) -> None:
    """Each sample plays `random` on the same deals. A pair is clear if its intervals are apart."""
    print("\n| Dominoes | Score against random | Points lost a game | Games reviewed |")
    shares, costs = {}, {}
    for name in DOMINOES:
        sizes = 2000 * scale, 200 * scale
        shares[name], review = _play_and_review(
            "dominoes", (name, "random"), folder / name, *sizes, played_as="bot", playouts=32
        )
        costs[name] = review.bots["bot"].cost
        print(f"| {name} | {_cells(shares[name], review, 'bot')} |", flush=True)
    pairs = itertools.permutations(DOMINOES, 2)
    _verdict({(a, b): costs[a] < costs[b] for a, b in pairs if shares[a].low > shares[b].high})


def dendoku(folder: Path, scale: int) -> None:
    """Each pair of samples plays a match. A pair is clear if its interval leaves out 50%."""
    print("\n| Dendoku | Score | Points lost a game | By its rival | Games reviewed |")
    in_order, costs = {}, defaultdict(list)
    for pair in itertools.combinations(DENDOKU, 2):
        sizes = 60 * scale, 4 * scale
        share, review = _play_and_review(
            "dendoku", pair, folder / "-".join(pair), *sizes, playouts=16
        )
        own, other = (review.bots[name].cost for name in ("bot", "rival"))
        costs[pair[0]].append(own)
        costs[pair[1]].append(other)
        if not share.low <= 0.5 <= share.high:
            in_order[pair] = (own < other) == (share.score > 0.5)
        print(f"| {' v '.join(pair)} | {_cells(share, review, 'bot', 'rival')} |", flush=True)
    print("Over all:", ", ".join(f"{name} {statistics.mean(costs[name]):.2f}" for name in costs))
    _verdict(in_order)


def _verdict(in_order: dict[tuple[str, str], bool]) -> None:
    wrong = [" and ".join(pair) for pair, is_right in in_order.items() if not is_right]
    print(f"{sum(in_order.values())} of {len(in_order)} clear pairs are in order.", *wrong)


def _points(log: Log) -> float:
    own, other = (log.result.ranks[log.names.index(name)] for name in ("bot", "rival"))
    return 0.5 if own == other else float(own < other)


def _after(position: Position, move: str) -> Position:
    twin = PositionCopy(position)
    twin.play(move)
    return twin


def _missed_mate(position: Position) -> str | None:
    state = position.state
    if _after(position, state.playout_moves()[0]).state.reason != "checkmate":
        return None
    return next((m for m in state.legal() if _after(position, m).state.seat is not None), None)


def _thrown_endgame(position: Position) -> str | None:
    """With the boneyard empty nothing is hidden, so find a losing move in a won game by search."""
    seat = position.state.seat

    def value(now: Position) -> int:
        if now.state.seat is None:
            ranks = now.result().ranks
            return ranks[1 - seat] - ranks[seat]
        best = max if now.state.seat == seat else min
        return best(value(_after(now, move)) for move in now.state.legal())

    if position.state.boneyard or value(position) < 1:
        return None
    return next((m for m in position.state.legal() if value(_after(position, m)) < 0), None)


def _ignored_points(position: Position) -> str | None:
    """In a close game, score nothing when 25 points are on offer."""
    state = position.state

    def gain(move: str) -> int:
        return sum(_after(position, move).state.points) - sum(state.points)

    if abs(state.points[0] - state.points[1]) > 30 or gain(state.playout_moves()[0]) < 25:
        return None
    return next((move for move in state.legal() if not gain(move)), None)


def _needless_crash(position: Position) -> str | None:
    state = position.state
    safe = state.playout_moves()
    is_due = position.tick == 6 and state.seat == 0 and len(safe) > 1
    return next((move for move in state.legal() if move not in safe), None) if is_due else None


def _plant(game: Game, blunder: Callable[[Position], str | None]) -> Iterator[Log]:
    """Yield games that go on until there is a blunder to make, and are then given up."""
    options = settle_options(game.options, {})
    for seed in itertools.count():
        deal, dice = game.deal(Dice(f"plant {seed}"), 2, options), random.Random(seed)
        position, turns = Position(game, deal, 2, options), []
        while (seat := position.state.seat) is not None and not (move := blunder(position)):
            moves = position.state.legal if game.name == "chess" else position.state.playout_moves
            turns.append(Turn(seat, position.play(dice.choice(moves()))))
        if seat is not None:
            turns.append(Turn(seat, position.play(move)))
            planted = len(turns)
            while (seat := position.state.seat) is not None:
                turns.append(Turn(seat, position.play("resign")))
            players = [Player("a"), Player("b")]
            yield Log(game.name, players, deal, turns, position.result(), from_turn=planted)


def blunders(folder: Path, scale: int) -> None:
    print()
    for name, what, blunder in (
        ("chess", "a missed mate in one", _missed_mate),
        ("dominoes", "a won endgame thrown away", _thrown_endgame),
        ("dendoku", "25 points ignored in a close game", _ignored_points),
        ("lightcycles", "a needless crash", _needless_crash),
    ):
        (logs := folder / f"planted-{name}").mkdir()
        planted = itertools.islice(_plant(find_game(name), blunder), scale * PLANTED)
        for number, log in enumerate(planted):
            (logs / f"{number}.yaml").write_text(log_text(log))
        review = referee.review(logs)
        print(f"{name}, {what}: found {len(review.moves)} of {review.games}", flush=True)


class Lottery(Game):
    """Four moves that are exactly as good: each wins if its own hidden coin shows heads."""

    name = "lottery"

    def deal(self, dice, players, options):
        return {}

    def start(self, deal, players, options):
        return LotteryState(2)


class LotteryState(State):
    coins = won = 0

    def legal(self):
        return ["0", "1", "2", "3"]

    def play(self, move):
        self.won = self.coins >> int(move) & 1
        self.finish("drawn")
        return move

    def redeal_unseen(self, dice):
        twin = deepcopy(self)
        twin.coins = dice.below(16)
        return twin

    def scores(self):
        return [self.won, 1 - self.won]

    def view(self, seat):
        return "coins 4"

    picture = view


def noise(folder: Path, scale: int) -> None:
    position = Position(Lottery(), {}, 2, {})
    verdicts = [judge_move(position, "0", PLAYOUTS, str(seed)) for seed in range(scale * 500)]
    costs = [verdict.cost for verdict in verdicts if verdict.better != "0"]
    covered = sum(abs(cost.points) <= cost.margin for cost in costs) / len(costs)
    print(
        f"\nAmong equal moves, {sum(bool(verdict.mistake) for verdict in verdicts)} of"
        f" {len(verdicts):,} were called mistakes. The mean cost was"
        f" {statistics.mean(cost.points for cost in costs):.4f}, and {covered:.1%} of the"
        " intervals held 0."
    )


def speed(folder: Path, scale: int) -> None:
    print()
    for game, bots, games in (
        ("dominoes", ["variety", "random"], 10),
        ("dendoku", ["greedy", "cautious"], 1),
        ("lightcycles", ["dodger", "territory"], 1),
        ("chess", ["random", "random"], 1),
    ):
        seconds = []
        for seed in range(games * scale):
            referee.play(game, bots, seed=seed, log=(log := folder / "timed.yaml"))
            start = time.perf_counter()
            subprocess.run([*REFEREE, "review", str(log)], check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
        median = statistics.median(seconds)
        print(f"The command, on a game of {game}: {median:.2f} s, and at most {max(seconds):.2f} s")


def main() -> None:
    parts = {part.__name__: part for part in (dominoes, dendoku, blunders, noise, speed)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=int, default=1, help="use so many times the games")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only:
            parts[name](Path(folder), arguments.scale)


if __name__ == "__main__":
    main()
