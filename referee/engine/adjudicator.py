"""Follows the scores that bots report, and says when a game's rules of adjudication end it.

It depends only on the moves and their figures, so a replay comes to the same verdict as the game.
"""

from math import copysign, inf
from typing import NamedTuple

from referee.engine.adjudication import DRAWN, RESIGNED, TOO_LONG
from referee.engine.limits import Limits
from referee.engine.logs.model import Stats
from referee.games import State
from referee.games.chess.rules import ChessRules


class Verdict(NamedTuple):
    """Why play is cut short, and the seats that lose by it. With none, the game is a draw."""

    reason: str
    losers: tuple[int, ...] = ()


class Adjudicator:
    """Adjudicates one game. Give it each move with `note`, and then ask for any `verdict`."""

    def __init__(self, limits: Limits, state: State) -> None:
        self._draw, self._resign, self._max_moves = limits.draw, limits.resign, limits.max_moves
        self._state = state
        self._chess = state if isinstance(state, ChessRules) else None
        self._moves = 0
        # By seat: how many of its latest moves in a row count towards each rule.
        self._level = [0] * state.players
        self._decided = [0] * state.players
        self._behind: list[int] = []  # the seats that scored below 0 since the last verdict

    def note(self, seat: int, stats: Stats | None) -> None:
        """Take the figures of a move that has just been made. One with no score counts for none."""
        self._moves += 1
        if self._chess and not self._chess.board.quiet_plies:  # a capture, or a pawn's move
            self._level = [0] * len(self._level)
        if not stats or "score" not in stats:
            self._level[seat] = self._decided[seat] = 0
            return
        score = copysign(inf, stats["score"]) if "mate" in stats else stats["score"]
        if draw := self._draw:
            self._level[seat] = self._level[seat] + 1 if abs(score) <= draw.score else 0
        if resign := self._resign:
            is_decided = (abs(score) if resign.twosided else -score) >= resign.score
            self._decided[seat] = self._decided[seat] + 1 if is_decided else 0
            if score < 0:
                self._behind.append(seat)

    def verdict(self) -> Verdict | None:
        """Return the verdict of the first rule that applies now, if any does."""
        seats = self._state.players
        playing = [seat for seat in range(seats) if seat not in self._state.forfeited]
        if losers := self._losers(playing):
            return Verdict(RESIGNED, losers)
        # A chess position has a move number of its own, which counts an opening book's moves.
        whole_moves = self._chess.board.move_number - 1 if self._chess else self._moves // seats
        if (
            (draw := self._draw)
            and whole_moves >= draw.movenumber
            and all(self._level[seat] >= draw.movecount for seat in playing)
        ):
            return Verdict(DRAWN)
        return Verdict(TOO_LONG) if 0 < self._max_moves * seats <= self._moves else None

    def _losers(self, playing: list[int]) -> tuple[int, ...]:
        """Return the seats that have just moved, and that the rule for resigning takes out."""
        behind, self._behind = self._behind, []
        if not (rule := self._resign):
            return ()
        decided = [seat for seat in playing if self._decided[seat] >= rule.movecount]
        if rule.twosided and decided != playing:
            return ()
        return tuple(seat for seat in decided if seat in behind)
