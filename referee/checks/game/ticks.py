"""Checks that no seat can learn anything from the moves of a tick that is not over."""

from contextlib import suppress

from referee.base.seeds import derive
from referee.base.text import quote
from referee.checks.game.trial import Broken, Trial, legal_moves
from referee.engine.position import Position
from referee.games import Dice, IllegalMove

_MOVES_PER_TURN = 3


def check_ticks(trial: Trial) -> None:
    position, dice = trial.position(), Dice(derive(trial.seed, "ticks"))
    for seat in trial.positions(position, []):
        before = _shown(position)
        # A refusal would give away a forfeit.
        for move in (*dice.shuffled(legal_moves(position))[:_MOVES_PER_TURN], "?"):
            with suppress(IllegalMove):
                position.state.play(move)
            after = _shown(position)
            if changed := [what for what in before if before[what] != after[what]]:
                raise Broken(
                    f"{changed[0]} depends on seat {seat}'s move {quote(move)} in a tick that is"
                    " not over; change nothing in `check_move`, and make moves in `play_tick`"
                )


def _shown(position: Position) -> dict[str, object]:
    """All that a bot could be sent in this tick."""
    state, asked = position.state, position.state.seat
    shown: dict[str, object] = {"an event": list(state.events), "`seat`": asked}
    for seat in position.movers:
        state.seat = seat
        shown[f"the view of seat {seat}"] = state.view(seat)
        shown[f"`legal` for seat {seat}"] = list(state.legal())
    state.seat = asked
    return shown
