"""Starts a game with the turns of an earlier one, for `play --from`."""

from collections.abc import Sequence
from typing import cast

from referee.engine.dialects.interface import MOVE, Answer, Start
from referee.engine.logs.model import Result, Turn
from referee.engine.seats import Seat, TimedAnswer
from referee.errors import BotFault, ForfeitKind

_EARLIER_FORFEIT = "as in the game that this one was played on from"


class OpeningSeat(Seat):
    """Repeats one seat's turns in `opening`, and then lets `player` choose.

    The player begins as usual, and hears of all those turns when it is first asked for a move. If
    it fails to begin, it forfeits only then, so that the opening is always played whole.
    """

    def __init__(self, player: Seat, opening: Sequence[Turn]) -> None:
        self.limits, self.params = player.limits, player.params
        self._player = player
        self._opening = opening
        self._fault: BotFault | None = None
        self._has_player = False  # it has begun, and has not left

    def begin(self, start: Start) -> None:
        super().begin(start)
        self._to_repeat = [turn for turn in reversed(self._opening) if turn.seat == start.seat]
        if self._to_repeat and self._to_repeat[-1].at:
            raise _earlier_fault(self._to_repeat.pop())
        try:
            self._player.begin(start)
            self._has_player = True
        except BotFault as fault:
            self._player.leave(fault, at_start=True)
            self._fault = fault

    def choose(self) -> TimedAnswer:
        if self._to_repeat:
            turn = self._to_repeat.pop()
            if turn.move is None:
                raise _earlier_fault(turn)
            self.start.clocks[turn.seat].charge_move(0)
            return Answer(MOVE, turn.move), None
        if self._fault:
            raise self._fault
        return self._player.choose()

    def explain_illegal(self, move: str) -> BotFault | None:
        return self._player.explain_illegal(move)

    def leave(self, fault: BotFault, at_start: bool) -> None:
        if self._has_player:
            # A player that was never asked for a move leaves as it would at the start.
            self._player.leave(fault, at_start or fault.detail == _EARLIER_FORFEIT)

    def end(self, result: Result) -> None:
        if self._has_player:
            self._player.end(result)


def _earlier_fault(turn: Turn) -> BotFault:
    return BotFault(cast(ForfeitKind, turn.forfeit), _EARLIER_FORFEIT)
