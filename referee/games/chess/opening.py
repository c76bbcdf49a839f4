"""The moves by which an opening book reached a deal's position."""

from typing import NamedTuple

from referee.base.text import quote
from referee.games import ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.interface import Deal

FIRST_BOARD = read_fen(START)
# A book's lines share their first moves, and each line is checked just after it has been read.
_legal_steps: dict[tuple[Board, str], Board] = {}
_MOST_STEPS = 20_000


class Opening(NamedTuple):
    """Some moves, with the position before each of them and the one after the last."""

    boards: list[Board]
    moves: list[str]

    def to_deal(self) -> Deal:
        """Return the deal that begins where the opening ends."""
        deal = {"fen": fen_of(self.boards[-1])}
        if self.moves:
            deal["opening"] = " ".join(self.moves)
            if self.boards[0] != FIRST_BOARD:
                deal["opening_fen"] = fen_of(self.boards[0])
        return deal


def read_opening(deal: Deal) -> Opening:
    """Return a deal's opening, which may have no moves, or raise `ImpossibleDeal`."""
    last, moves = read_fen(str(deal["fen"])), str(deal.get("opening") or "").lower().split()
    if not moves:
        return Opening([last], [])
    boards = [read_fen(str(deal["opening_fen"])) if "opening_fen" in deal else FIRST_BOARD]
    for move in moves:
        if (boards[-1], move) not in _legal_steps and not boards[-1].is_legal(move):
            raise ImpossibleDeal(f"the opening's move {quote(move)} is not legal", "opening")
        boards.append(board_after(boards[-1], move))
    if boards[-1] != last:
        raise ImpossibleDeal(
            f"the opening leads to {fen_of(boards[-1])}, not to the fen", "opening"
        )
    return Opening(boards, moves)


def board_after(board: Board, move: str) -> Board:
    """Return the position after a legal move, and remember the step for a while."""
    if (after := _legal_steps.get((board, move))) is None:
        if len(_legal_steps) >= _MOST_STEPS:
            _legal_steps.clear()
        after = _legal_steps[board, move] = board.after(move)
    return after
