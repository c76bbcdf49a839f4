"""The one game loop."""

from collections.abc import Sequence

from referee.base.text import quote
from referee.engine.limits import Clock
from referee.engine.logs.model import RESIGN, Result, Turn
from referee.engine.position import Position
from referee.engine.seats import Seat
from referee.errors import BotFault, broken_game
from referee.games import IllegalMove

LONGEST_GAME = 100_000
_LEGAL_MOVES_SHOWN = 8
_new_tuple = tuple.__new__


def play_game(position: Position, seats: Sequence[Seat], seed: str) -> tuple[list[Turn], Result]:
    turns: list[Turn] = []
    _begin(position, seats, seed, turns)
    _take_turns(position, seats, turns)
    result = position.result()
    for number in position.resigned:
        last = max(place for place, turn in enumerate(turns) if turn.seat == number)
        turns[last] = turns[last]._replace(resigned=True)
    left = {turn.seat for turn in turns if turn.forfeit} if position.state.forfeited else ()
    for number, seat in enumerate(seats):
        if number not in left:
            seat.end(result)
    return turns, result


def _begin(position: Position, seats: Sequence[Seat], seed: str, turns: list[Turn]) -> None:
    failed: dict[int, str] = {}
    clocks = [Clock(seat.limits) for seat in seats]
    for number, seat in enumerate(seats):
        try:
            seat.begin(position.start_for(number, seed, turns, seat.params, clocks))
        except BotFault as fault:
            seat.leave(fault, at_start=True)
            turns.append(Turn(number, forfeit=fault.kind, detail=fault.detail or None, at="start"))
            failed[number] = fault.kind
    if failed:
        position.forfeit(failed)


def _take_turns(position: Position, seats: Sequence[Seat], turns: list[Turn]) -> None:
    state, tick = position.state, position.tick
    in_full = position.play
    if position.game.legal_is_examples:
        from referee.engine.allowance import MoveAllowance

        in_full = MoveAllowance(position).play
    # While the position has nothing to add to a move, the rules take it directly.
    play = in_full if tick or state.forfeited or position.game.legal_is_examples else state.play
    # Seats can see `turns`, so a tick's own wait apart until it is over.
    taken = [] if tick else turns
    for _ in range(LONGEST_GAME):
        if (number := state.seat) is None:
            return
        seat = seats[number]
        try:
            answer, us = seat.choose()
            try:
                move = play(answer.move)
            except IllegalMove as error:
                if answer.move != RESIGN:
                    raise _refusal(position, seat, answer.move, error) from None
                move, play = in_full(RESIGN), in_full
        except BotFault as fault:
            play = in_full
            taken.append(_forfeit(position, seat, number, fault))
        else:
            # Quicker than `Turn(...)`, whose Python function shows in the cost of a move.
            fields = (number, move, us, answer.note, None, None, None, tick, None, answer.stats)
            taken.append(_new_tuple(Turn, fields))
        if tick and tick != position.tick:
            turns += taken
            taken, tick = [], position.tick
    raise broken_game(position.game.name, f"did not end within {LONGEST_GAME:,} turns")


def _refusal(position: Position, seat: Seat, move: str, error: IllegalMove) -> Exception:
    legal = list(position.state.legal())
    if move in legal:
        problem = f"refused {quote(move)}, which it had listed as legal: {error}"
        return broken_game(position.game.name, problem)
    shown = " ".join(legal[:_LEGAL_MOVES_SHOWN]) + (" …" if legal[_LEGAL_MOVES_SHOWN:] else "")
    listed = "examples" if position.game.legal_is_examples else "legal moves"
    detail = f"{quote(move)} is not legal: {error!s:.300}; {listed}: {shown}"
    return seat.explain_illegal(move) or BotFault("illegal", detail)


def _forfeit(position: Position, seat: Seat, number: int, fault: BotFault) -> Turn:
    if not position.state.legal():
        raise broken_game(position.game.name, f"gave seat {number} the turn with no legal move")
    seat.leave(fault, at_start=False)
    turn = Turn(number, forfeit=fault.kind, detail=fault.detail or None, tick=position.tick)
    position.forfeit_turn(fault.kind)
    return turn
