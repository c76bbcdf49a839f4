"""What a review and a learner need from chess.

Random games of chess are long, and say almost nothing about a position. So a playout is only the
rival's reply, and a review finds only mates in one that were missed or allowed.
"""

from functools import cache
from typing import Any, Self

from referee.games.chess.board import NAMES
from referee.games.chess.rules import ChessRules
from referee.games.interface import copy_state


class ChessPlayouts(ChessRules):
    """The rules, with quick copies, short playouts and a number for every move."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copies = {name: getattr(self, name).copy() for name in ("boards", "moves", "_occurrences")}
        return copy_state(self, memo, board=self.board, **copies)

    def playout_moves(self) -> list[str]:
        """A move that mates, or any one move if none does."""
        moves = self.legal()
        checks = (move for move in moves if self.board.after(move).in_check())
        return [next((move for move in checks if not self.board.after(move).can_move()), moves[0])]

    def forecast_points(self, turns: int) -> list[float] | None:
        return [0.5, 0.5] if turns else None

    def action_names(self) -> tuple[str, ...]:
        return _every_move()


@cache
def _every_move() -> tuple[str, ...]:
    """List each move that a queen or a knight could make, and each promotion."""
    moves = []
    for origin in NAMES:
        for target in NAMES:
            across, up = (abs(ord(a) - ord(b)) for a, b in zip(origin, target, strict=True))
            if origin != target and (across == up or across * up in (0, 2)):
                moves.append(origin + target)
            if across < 2 and origin[1] + target[1] in ("78", "21"):
                moves += [origin + target + piece for piece in "qrbn"]
    return tuple(moves)
