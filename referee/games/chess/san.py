"""Reads and writes standard algebraic notation (SAN), such as `Nbd7`, `exd8=Q+` and `O-O`."""

import re

from referee.games import IllegalMove
from referee.games.chess.board import COLOURS, EMPTY, NAMES, SQUARES, Board

_SAN = re.compile(r"([NBRQKP]?)([a-h]?)([1-8]?)[-x:]?([a-h][1-8])(?:=?([NBRQnbrq]))?")
_CASTLING_FILES = {"O-O": "g", "O-O-O": "c"}


def san_of(board: Board, move: str, after: Board) -> str:
    """The SAN of a legal move, given the positions before and after it."""
    san = _san_without_check_mark(board, move)
    return san + ("+" if after.can_move() else "#") if after.in_check() else san


def read_san(board: Board, written: str) -> str:
    """Convert a move from SAN to UCI, or raise `IllegalMove`.

    Long forms such as `Ng1-f3` and `g1f3` are accepted too.
    """
    text = written.rstrip("+#!?")
    if wing := _CASTLING_FILES.get(text.upper().replace("0", "O")):
        rank = "18"[board.colour]
        text = f"Ke{rank}{wing}{rank}"
    if board.is_legal(text):
        return text
    if not (parts := _SAN.fullmatch(text)):
        raise IllegalMove("is not a move")
    piece, file, rank, target, promoted = parts.groups("")
    own = (piece or "P").lower() if board.colour else piece or "P"
    file = file if piece else file or target[0]
    origins = [NAMES[origin] for origin in board.origins(own, SQUARES[target])]
    promotes = not piece.strip("P") and target[1] in "18"
    found = [
        origin + target + promoted.lower()
        for origin in origins
        if file in origin and rank in origin and promotes == bool(promoted)
    ]
    if len(found) != 1:
        raise IllegalMove(f"is {'ambiguous' if found else 'not legal'} for {COLOURS[board.colour]}")
    return found[0]


def _san_without_check_mark(board: Board, move: str) -> str:
    squares, origin, target = board.squares, move[:2], move[2:4]
    piece = squares[SQUARES[origin]]
    if piece in "Pp":
        takes = f"{origin[0]}x" if origin[0] != target[0] else ""
        return takes + target + (f"={move[4].upper()}" if move[4:] else "")
    if piece in "Kk" and origin[0] == "e" and target[0] in "cg":
        return "O-O" if target[0] == "g" else "O-O-O"
    others = board.origins(piece, SQUARES[target], but=SQUARES[origin])
    which = _tell_apart(origin, [NAMES[other] for other in others]) if others else ""
    return f"{piece.upper()}{which}{'' if squares[SQUARES[target]] == EMPTY else 'x'}{target}"


def _tell_apart(origin: str, others: list[str]) -> str:
    """The file of a square if none of the others shares it, or else its rank, or else both."""
    return next(part for part in (*origin, origin) if not any(part in other for other in others))
