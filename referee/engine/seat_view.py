"""What one seat of a logged game went through: its turns, and the steps that it never saw."""

from collections.abc import Iterator

from referee.engine.logs.model import Log, Turn
from referee.engine.replay import Step


def coming_turns(step: Step, log: Log) -> Iterator[tuple[int, Turn]]:
    """Yield each turn that was chosen in this step's position, with its number.

    A tick has several. While each is yielded, the state has that turn's seat to move.
    """
    state, number = step.state, step.number
    if (first := state.seat) is None:
        return
    movers = step.position.movers or [first]
    for seat, turn in zip(movers, log.turns[number : number + len(movers)], strict=False):
        if turn.at or turn.seat != seat:
            break
        number += 1
        state.seat = seat
        yield number, turn
    state.seat = first


def is_secret_retry(step: Step, seat: int | None) -> bool:
    """Whether a seat other than `seat` moved, nobody was told, and that seat moves again.

    `seat` cannot know that such a step took place. In a phantom game, for example, it is a try at a
    square that turned out to be taken.
    """
    if seat is None or step.events or len(step.turns) != 1 or step.turns[0].forfeit:
        return False
    return seat != step.turns[0].seat == step.state.seat and len(step.position.movers) < 2


def own_forfeit(step: Step, seat: int | None) -> Turn | None:
    """Return the seat's forfeit, if it is in this step. The seat was told nothing after it."""
    return next((turn for turn in step.turns if turn.forfeit and turn.seat == seat), None)
