"""Copies a game in progress, so that moves can be tried on it."""

from copy import deepcopy

from referee.engine.logs.model import Result
from referee.engine.position import Position
from referee.games import Dice, SimultaneousState, State
from referee.games.scoring import score_game
from referee.games.sides import first_seats

_CONTAINERS = (list, set, dict)
_SHARED = ("deal", "options")


class PositionCopy(Position):
    """A position that shares nothing with the original that a move could change.

    It has the given `state`, or else a copy of the original's.
    """

    def __init__(self, original: Position, state: State | None = None) -> None:
        own = self.__dict__ = vars(original).copy()
        for name, value in own.items():
            if type(value) in _CONTAINERS and name not in _SHARED:
                own[name] = value.copy()
        self.state = state = deepcopy(original.state) if state is None else state
        self._submit = state.check_move if self.tick else state.play  # type: ignore[attr-defined]

    def forget_tick(self) -> None:
        """Drop the answers that are held for this tick, and ask the seat to move first."""
        if isinstance(self.state, SimultaneousState) and (seat := self.state.seat) is not None:
            self._held_moves, self._held_forfeits = {}, {}
            self.movers = [seat, *(other for other in self.movers if other != seat)]

    def _play_tick(self, state: SimultaneousState, moves: dict[int, str]) -> None:
        super()._play_tick(state, dict(sorted(moves.items())))  # rules may rely on seat order


def redeal(position: Position, dice: Dice) -> Position | None:
    """Return a position that the seat to move could not tell from this one, chosen by the dice.

    It is None if the game hides something and cannot deal that again. In a tick, the other seats'
    moves are unseen too, so they are still to be made.
    """
    state = position.state.redeal_unseen(dice)
    if state is None and position.game.hidden_information:
        return None
    twin = PositionCopy(position, state)
    twin.forget_tick()
    return twin


def game_points(position: Position, result: Result) -> list[float]:
    """Return what a result is worth to each seat, from 0 for last place to 1 for first."""
    sides, forfeited = position.sides, position.state.forfeited
    firsts = first_seats(sides)
    earned = score_game([result.ranks[s] for s in firsts], [s in forfeited for s in firsts])
    return [earned[side].points for side in sides]
