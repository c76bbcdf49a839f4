"""A game of chess: whose move it is, and how it ends. Seat 0 is White."""

import re
from collections import Counter
from functools import lru_cache

from referee.games import IllegalMove, State
from referee.games.chess.board import COLOURS, PIECES, SQUARES, Board
from referee.games.chess.fen import fen_of
from referee.games.chess.opening import Opening


def reason_to_end(board: Board, occurrences: int = 1) -> str | None:
    """Why the game is over in this position, which has come up `occurrences` times, or None."""
    if not board.can_move():
        return "checkmate" if board.in_check() else "stalemate"
    if board.lacks_material():
        return "insufficient_material"
    if board.quiet_plies >= 100:
        return "fifty_moves"
    return "repetition" if occurrences >= 3 else None


class ChessRules(State):
    """A game of chess in progress. Draws are automatic, so nobody has to claim one."""

    def __init__(self, opening: Opening) -> None:
        board = opening.boards[-1]
        super().__init__(2, board.colour)
        self.opening = opening
        self.board = board
        self.boards = [board]  # the starting position, and then the one after each move
        self.moves: list[str] = []
        # Two positions are the same if they agree in all but the two move counters.
        self._occurrences = dict(Counter(each[:4] for each in opening.boards))

    def legal(self) -> list[str]:
        return list(_sorted_moves(self.board))

    def play(self, move: str) -> str:
        move = move.lower()
        if (board := self.board.try_move(move)) is None:
            raise IllegalMove(_why_illegal(self.board, move))
        self.tell(self.board.colour, f"play {move}")
        self.board = board
        self.boards.append(board)
        self.moves.append(move)
        self.seat = board.colour
        position = board[:4]
        times = self._occurrences[position] = self._occurrences.get(position, 0) + 1
        if reason := reason_to_end(board, times):
            self.finish(reason)
        return move

    def view(self, seat: int) -> str:
        rows = [f"row {self.board.squares[at : at + 8]}" for at in range(0, 64, 8)]
        return "\n".join([f"fen {fen_of(self.board)}", *rows])

    def scores(self) -> list[float]:
        losers = {self.board.colour} if self.reason == "checkmate" else self.forfeited
        return [int(seat not in losers) if losers else 0.5 for seat in (0, 1)]


@lru_cache(2048)  # a check's search asks twice for each position, and replays the same games
def _sorted_moves(board: Board) -> tuple[str, ...]:
    return tuple(sorted(board.moves()))


def _why_illegal(board: Board, move: str) -> str:
    """Explain to a bot's author why a move was refused."""
    if not re.fullmatch(r"([a-h][1-8]){2}[qrbn]?", move):
        return "a move is written as in UCI, such as e2e4, e1g1 to castle, or e7e8q"
    if board.squares[SQUARES[move[:2]]] not in PIECES[board.colour]:
        return f"{COLOURS[board.colour]} has no piece on {move[:2]}"
    if board.is_legal(f"{move}q"):
        return f"name the piece that the pawn becomes, as in {move}q"
    if options := sorted(other for other in board.moves() if other[:2] == move[:2]):
        return f"the piece on {move[:2]} has only {', '.join(options)}"
    return "the king is in check" if board.in_check() else f"the piece on {move[:2]} cannot move"
