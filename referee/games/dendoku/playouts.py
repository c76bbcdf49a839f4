"""Guides a review's playouts of Dendoku.

A position has hundreds of moves, and random ones almost never score. So a review tries only a few,
its playouts take the most points on offer, and they end early with a forecast.
"""

from collections.abc import Sequence
from functools import cache
from statistics import NormalDist

from referee.games.dendoku.grid import NAMES, Line, lines_through, squares_in
from referee.games.dendoku.rules import DendokuRules

_MOVES_TRIED = 10
_ROUNDS_PLAYED = 2
_ENDGAME = 8  # with no more empty squares than this, a playout goes on to the end
_MEAN_LINE = 15
# How far the lead between two greedy players drifts for each empty square, in lines.
_DRIFT = 0.7
_LIKELY = 0.5  # the share of the points on offer that a seat can expect to take


@cache
def _lines_and_masks(diagonals: bool) -> list[tuple[Line, int]]:
    lines = dict.fromkeys(line for each in lines_through(diagonals) for _, _, line in each)
    return [(line, sum(1 << square for square in line)) for line in lines]


class DendokuPlayouts(DendokuRules):
    """The rules, with a quick way to play and to judge a position."""

    def promising_moves(self) -> list[str]:
        """The moves that score most, less a share of the best line that they leave to a rival."""
        assert self.seat is not None
        offers, worth = self._offers(), {}
        for number in dict.fromkeys(self.racks[self.seat]):
            for square in squares_in(self._open[number]):
                base, per_pip = offers.get(square, (0, 0))
                left = max(self._left_open(number, square), default=0)
                worth[f"{number}@{NAMES[square]}"] = base + per_pip * number - _LIKELY * left
        return sorted(worth, key=worth.__getitem__, reverse=True)[:_MOVES_TRIED]

    def playout_moves(self) -> Sequence[str]:
        """The move that scores most, or every move if none scores."""
        _, move = self._best_score()
        return [move] if move else self.legal()

    def forecast_points(self, turns: int) -> list[float] | None:
        """Take each side's lead over each other side for a random walk, as long as the game."""
        if turns < _ROUNDS_PLAYED * self.players or (empty := self._empty.bit_count()) <= _ENDGAME:
            return None
        assert self.seat is not None
        dead = self._dead_numbers()
        totals: list[float] = [0.0] * self.side_count
        for seat, rack in enumerate(self.racks):
            stuck = sum(number in dead for number in rack)
            totals[seat % self.side_count] += self.points[seat] - self.penalty * stuck
        totals[self.seat % self.side_count] += _LIKELY * self._best_score()[0]
        for seat in self.forfeited:
            totals[seat % self.side_count] = -1e12
        line = _MEAN_LINE if self._flat_score is None else self._flat_score
        ahead = NormalDist(0, _DRIFT * max(line, 1) * empty**0.5).cdf
        # Each side is also compared with itself, which gives the half that is taken off.
        beaten = [sum(ahead(own - other) for other in totals) - 0.5 for own in totals]
        return [count / (self.side_count - 1) for count in beaten] * (self.players // len(totals))

    def _offers(self) -> dict[int, tuple[int, int]]:
        """For each square that completes a line, what a number there scores: a base, and a rate."""
        tiles, empty, flat = self.tiles, self._empty, self._flat_score
        offers: dict[int, tuple[int, int]] = {}
        for (a, b, c), mask in _lines_and_masks(self._lines is lines_through(True)):
            gap = mask & empty
            if gap.bit_count() == 1 and (not tiles[a]) + (not tiles[b]) + (not tiles[c]) == 1:
                base, per_pip = offers.get(square := gap.bit_length() - 1, (0, 0))
                if flat is None:
                    offers[square] = base + tiles[a] + tiles[b] + tiles[c], per_pip + 1
                else:
                    offers[square] = base + flat, 0
        return offers

    def _best_score(self) -> tuple[int, str]:
        """The most that the seat to move can score, and the move that does it, if any."""
        assert self.seat is not None
        highest_first, most, best = self.racks[self.seat][::-1], 0, ""
        for square, (base, per_pip) in self._offers().items():
            for number in highest_first:
                if self._open[number] >> square & 1:
                    if base + per_pip * number > most:
                        most, best = base + per_pip * number, f"{number}@{NAMES[square]}"
                    break
        return most, best

    def _left_open(self, number: int, square: int) -> list[int]:
        """About what each line would be worth that this move leaves one tile short."""
        tiles, flat = self.tiles, self._flat_score
        return [
            tiles[a] + tiles[b] + number + _MEAN_LINE // 3 if flat is None else flat
            for a, b, _ in self._lines[square]
            if (tiles[a] and self._empty >> b & 1) or (tiles[b] and self._empty >> a & 1)
        ]
