"""The one game loop, which play, `check` and `rerun` all use."""

from collections.abc import Sequence

from referee.base.text import quote
from referee.base.yaml_writer import LARGEST_FILE, flow
from referee.engine.limits import Clock
from referee.engine.logs.model import Result, Turn
from referee.engine.position import Position
from referee.engine.seats import Seat
from referee.errors import BotFault, broken_game
from referee.games import IllegalMove

LONGEST_GAME = 100_000
_LEGAL_MOVES_SHOWN = 8
# Half of the longest line, so that an event can repeat the move to the other bots.
LONGEST_MOVE = 32 << 10
# The rest of a log is for the deal, and for the keys and times of the longest game.
ALL_MOVES = LARGEST_FILE // 2


def play_game(position: Position, seats: Sequence[Seat], seed: str) -> tuple[list[Turn], Result]:
    """Play a game to its end, and return its turns and its result.

    A seat's `BotFault` becomes a forfeit, and the game goes on if two sides are left.
    """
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
    """Start every seat. Those that fail forfeit together, and so share a rank."""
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
    """Ask seat after seat for its move until the game is over, adding each to `turns`."""
    state, tick, adjudicator = position.state, position.tick, position.adjudicator
    play = _MoveBudget(position).play if position.game.legal_is_examples else position.play
    # Seats can see `turns`, so the turns of a tick are kept apart until it is over.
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
                raise _refusal(position, seat, answer.move, error) from None
        except BotFault as fault:
            taken.append(_forfeit(position, seat, number, fault))
        else:
            # `Turn(...)` would add a twentieth to the cost of an instant bot's move.
            note, stats = answer.note, answer.stats
            fields = (number, move, us, note, None, None, None, tick, None, stats, None)
            taken.append(tuple.__new__(Turn, fields))
            if adjudicator:
                position.adjudicate(number, stats)
        if tick and tick != position.tick:
            turns += taken
            taken, tick = [], position.tick
    raise broken_game(position.game.name, f"did not end within {LONGEST_GAME:,} turns")


def _refusal(position: Position, seat: Seat, move: str, error: IllegalMove) -> Exception:
    """Return the error for a move that the rules refused: the bot's fault, or else the game's."""
    legal = list(position.state.legal())
    if move in legal:
        problem = f"refused {quote(move)}, which it had listed as legal: {error}"
        return broken_game(position.game.name, problem)
    shown = " ".join(legal[:_LEGAL_MOVES_SHOWN]) + (" …" if legal[_LEGAL_MOVES_SHOWN:] else "")
    listed = "examples" if position.game.legal_is_examples else "legal moves"
    detail = f"{quote(move)} is not legal: {error!s:.300}; {listed}: {shown}"
    return seat.explain_illegal(move) or BotFault("illegal", detail)


def _forfeit(position: Position, seat: Seat, number: int, fault: BotFault) -> Turn:
    """Take a seat out of the game on its turn, and return the turn that records it."""
    if not position.state.legal():
        raise broken_game(position.game.name, f"gave seat {number} the turn with no legal move")
    seat.leave(fault, at_start=False)
    turn = Turn(number, forfeit=fault.kind, detail=fault.detail or None, tick=position.tick)
    position.forfeit_turn(fault.kind)
    return turn


class _MoveBudget:
    """Plays moves until a seat has filled its equal share of the log.

    It is for games that list only examples of legal moves, where a bot decides how long a move is.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._share = ALL_MOVES // len(position.sides)
        self._used = dict.fromkeys(range(len(position.sides)), 0)

    def play(self, move: str) -> str:
        """Play a move as `Position.play` does, or raise `BotFault` if there is no room for it."""
        seat, size = self._position.state.seat or 0, _logged_size(move)
        if size > LONGEST_MOVE:
            raise BotFault("flood", f"sent a move of more than {LONGEST_MOVE >> 10} KiB")
        if self._used[seat] + size > self._share:
            raise BotFault("flood", f"sent more than {self._share >> 10:,} KiB of moves in a game")
        made = self._position.play(move)
        self._used[seat] += size if made == move else _logged_size(made)
        return made


def _logged_size(move: str) -> int:
    return len(flow(move).encode()) - len('""')
