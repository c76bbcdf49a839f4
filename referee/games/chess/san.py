"""Reads and writes standard algebraic notation (SAN), such as `Nbd7`, `exd8=Q+` and `O-O`."""

import re

from referee.games import IllegalMove
from referee.games.chess.board import COLOURS, EMPTY, NAMES, SQUARES, Board

_SAN = re.compile(r"([NBRQKP]?)([a-h]?)([1-8]?)[-x:]?([a-h][1-8])(?:=?([NBRQnbrq]))?")
_CASTLING_FILES = {"O-O": "g", "O-O-O": "c"}


def san_of(board: Board, move: str) -> str:
    """The SAN of a legal move. `board` is the position before it."""
    after = board.after(move)
    if not after.in_check():
        return _san_without_check_mark(board, move)
    return _san_without_check_mark(board, move) + ("+" if any(after.moves()) else "#")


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
    found = [
        move
        for move in _moves_to(board, piece or "P", target, file if piece else file or target[0])
        if rank in move[1] and move[4:] == promoted.lower()
    ]
    if len(found) != 1:
        raise IllegalMove(f"is {'ambiguous' if found else 'not legal'} for {COLOURS[board.colour]}")
    return found[0]


def _san_without_check_mark(board: Board, move: str) -> str:
    origin, target = move[:2], move[2:4]
    piece = board.squares[SQUARES[origin]].upper()
    if piece == "P":
        takes = f"{origin[0]}x" if origin[0] != target[0] else ""
        return takes + target + (f"={move[4].upper()}" if move[4:] else "")
    if piece == "K" and origin[0] == "e" and target[0] in "cg":
        return "O-O" if target[0] == "g" else "O-O-O"
    rivals = [other for other in _moves_to(board, piece, target) if other != move]
    which = next(
        part for part in ("", *origin, origin) if not any(part in other[:2] for other in rivals)
    )
    return piece + which + ("" if board.squares[SQUARES[target]] == EMPTY else "x") + target


def _moves_to(board: Board, piece: str, target: str, from_file: str = "") -> list[str]:
    """The legal moves to `target` by pieces of one kind, or only by those on `from_file`."""
    own, moves = piece.lower() if board.colour else piece, list[str]()
    origin = board.squares.find(own)
    while origin >= 0:
        if from_file in NAMES[origin]:
            moves += board.moves_from(origin, SQUARES[target])
        origin = board.squares.find(own, origin + 1)
    return moves
