"""Works out what one move cost, by playing the game out from what its seat could know.

The best of several noisy values is too high. So one set of playouts chooses the best move, a second
measures how much better it is than the move that was played, and a third decides whether that is a
mistake. All moves meet the same deals and the same dice, which cancels much of the luck.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import tee
from random import Random
from typing import NamedTuple

from referee.base.seeds import derive
from referee.engine.position import Position
from referee.engine.position_copy import PositionCopy, game_points, redeal
from referee.errors import broken_game
from referee.games import Dice, IllegalMove
from referee.stats.intervals import Z95

PLAYOUTS = 100  # of each of the two moves, when a cost is measured
_MOST_TRIED = 48
_LONGEST_PLAYOUT = 200  # turns, after which the seats are ranked as they stand
_LEAST_MISTAKE = 0.02  # game points
_MOST_CHECKS = 6  # the third set has up to so many times the playouts of the second
# In standard errors: when a cost is worth checking, when it is a mistake, and when it is so plainly
# one that checking can stop. Noise passes the second once in 2,000 tries.
_SUSPECT, _MISTAKE, _PLAIN = 1.0, 3.3, 6.0


class Cost(NamedTuple):
    """Game points that were lost, with the variance of that estimate."""

    points: float
    variance: float

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z95 * math.sqrt(self.variance)

    def exceeds(self, errors: float) -> bool:
        """Whether it is large enough to matter, and so many standard errors above nothing."""
        return self.points >= max(_LEAST_MISTAKE, errors * math.sqrt(self.variance))


class Verdict(NamedTuple):
    """What playouts made of one move."""

    cost: Cost  # unbiased, so it may be below 0, and costs can be added up
    better: str
    mistake: Cost | None  # the cost as it was measured again, if that proved a mistake


def judge_move(position: Position, move: str, playouts: int, seed: str) -> Verdict:
    """Compare a legal move of the seat to move with the best that playouts can find."""
    table = _Playouts(position, seed)
    better = table.choose(move, playouts)
    if better == move:
        return Verdict(Cost(0.0, 0.0), move, None)
    measured = table.gains(better, move, playouts)
    checked: list[float] = []
    while _cost_of(measured + checked).exceeds(_SUSPECT):
        checked += table.gains(better, move, playouts)
        cost = _cost_of(checked)
        is_last = len(checked) == _MOST_CHECKS * playouts
        if cost.exceeds(_MISTAKE if is_last else _PLAIN):
            return Verdict(_cost_of(measured), better, cost)
        if is_last:
            break
    return Verdict(_cost_of(measured), better, None)


def _cost_of(gains: Sequence[float]) -> Cost:
    """Average some gains. A few that all agree prove little, so one surprise is allowed for."""
    mean = math.fsum(gains) / len(gains)
    surprise = max(map(abs, gains)) ** 2
    return Cost(
        mean, (math.fsum((gain - mean) ** 2 for gain in gains) + surprise) / len(gains) ** 2
    )


class _Playouts:
    """Plays one position out again and again, each time from a new deal of what is unseen."""

    def __init__(self, position: Position, seed: str) -> None:
        assert position.state.seat is not None
        self._position, self._seat = position, position.state.seat
        self._dice = Dice(derive(seed, "deals"))
        self._random = Random(derive(seed, "moves")).random
        # In a game that hides nothing, a playout that had no choices would only repeat itself.
        self._has_deals = position.state.redeal_unseen(self._dice) is not None
        self._certain: dict[str, float] = {}

    def choose(self, played: str, playouts: int) -> str:
        """Find the best move, by dropping the worse half after each round. Ties go to `played`."""
        totals = dict.fromkeys([played, *self._candidates()], 0.0)
        while len(moves := list(totals)) > 1:
            for _ in range(math.ceil(2 * playouts / len(moves))):
                for move, points in zip(moves, self._try_each(moves), strict=True):
                    totals[move] += points
            kept = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
            totals = {move: totals[move] for move in moves if move in kept}
        return moves[0]

    def gains(self, better: str, played: str, playouts: int) -> list[float]:
        """Return how many more points the first move got than the second, in each of new deals."""
        pairs = (self._try_each([better, played]) for _ in range(playouts))
        return [first - second for first, second in pairs]

    def _candidates(self) -> list[str]:
        """List the moves to try. Of too many, those that end the game and a sample are kept."""
        world = self._imagine()
        moves = list(PositionCopy(world).state.promising_moves())
        if len(moves) <= _MOST_TRIED:
            return moves
        final = [move for move in moves if _after(world, move).state.seat is None]
        return final + self._dice.shuffled(moves)[:_MOST_TRIED]

    def _imagine(self) -> Position:
        world = redeal(self._position, self._dice)
        if world is None:
            raise broken_game(self._position.game.name, "can redeal some positions, but not all")
        return world

    def _try_each(self, moves: Sequence[str]) -> list[float]:
        """Play each move out once, all in the same deal and with the same throws."""
        points = self._certain.copy()
        if uncertain := [move for move in moves if move not in points]:
            world, throws = self._imagine(), tee(iter(self._random, None), len(uncertain))
            for move, same in zip(uncertain, throws, strict=True):
                points[move], had_choice = _play_out(_after(world, move), self._seat, same)
                if not (had_choice or self._has_deals):
                    self._certain[move] = points[move]
        return [points[move] for move in moves]


def _after(world: Position, move: str) -> Position:
    position = PositionCopy(world)
    try:
        position.play(move)
    except IllegalMove as error:
        raise _refused(position, error) from None
    return position


def _play_out(position: Position, seat: int, throws: Iterator[float]) -> tuple[float, bool]:
    """Play on at random. Return the seat's game points, and whether any move was left to chance."""
    state, play, had_choice = position.state, position.play, False
    choices, forecast = state.playout_moves, state.forecast_points
    try:
        for turns, throw in zip(range(_LONGEST_PLAYOUT), throws, strict=False):
            if state.seat is None:
                break
            if (points := forecast(turns)) is not None:
                return points[seat], had_choice
            moves = choices()
            had_choice = had_choice or len(moves) > 1
            play(moves[int(throw * len(moves))])
    except IllegalMove as error:
        raise _refused(position, error) from None
    return game_points(position, position.result())[seat], had_choice


def _refused(position: Position, error: IllegalMove) -> Exception:
    return broken_game(position.game.name, f"refused a listed move in a copy of a game: {error}")
