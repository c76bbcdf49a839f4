"""The moves by which an opening book reached a deal's position."""

from functools import lru_cache
from typing import NamedTuple

from referee.base.text import quote
from referee.games import ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.interface import Deal

FIRST_BOARD = read_fen(START)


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
        boards.append(_after_legal(boards[-1], move))
    if boards[-1] != last:
        raise ImpossibleDeal(
            f"the opening leads to {fen_of(boards[-1])}, not to the fen", "opening"
        )
    return Opening(boards, moves)


# A book's line is checked just after it is read, so the second time costs little.
board_after = lru_cache(4096)(Board.after)


@lru_cache(4096)
def _after_legal(board: Board, move: str) -> Board:
    if not board.is_legal(move):
        raise ImpossibleDeal(f"the opening's move {quote(move)} is not legal", "opening")
    return board_after(board, move)
