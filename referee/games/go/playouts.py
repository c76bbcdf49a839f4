"""What a review and a learner need from Go."""

from typing import Any, Self

from referee.games.go.rules import PASS, GoRules
from referee.games.interface import copy_state


class GoPlayouts(GoRules):
    """The rules, with quick copies, sensible random moves and a number for every move."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copies = {name: getattr(self, name).copy() for name in ("captures", "moves", "_seen")}
        return copy_state(self, memo, grid=self.grid, stones=self.stones, **copies)

    def playout_moves(self) -> list[str]:
        """The moves that fill none of the seat's own eyes. It passes only if there are none."""
        if self.is_counting:
            return self.legal()
        grid, own = self.grid, self.stones[len(self.moves) % 2]
        not_eyes = grid.neighbours(grid.all ^ own)
        return [move for move in self.legal()[:-1] if grid.points[move] & not_eyes] or [PASS]

    def action_names(self) -> list[str]:
        return [*self.grid.points, PASS]
