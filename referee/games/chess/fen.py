"""Positions as FEN. Engines crash on impossible ones, so those are refused."""

import re

from referee.base.text import quote
from referee.games import ImpossibleDeal
from referee.games.chess.board import (
    BLACK,
    CASTLES,
    COLOURS,
    EMPTY,
    NAMES,
    PIECES,
    SQUARES,
    WHITE,
    Board,
    attackers,
)

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_SPREAD = str.maketrans({str(count): EMPTY * count for count in range(1, 9)})
_RANKS = re.compile(r"([pnbrqkPNBRQK.]{8}/){7}[pnbrqkPNBRQK.]{8}")
_ROOK_FILES = str.maketrans("HAha", "KQkq")  # as Shredder-FEN writes the usual rights


def fen_of(board: Board) -> str:
    ranks = "/".join([board.squares[at : at + 8] for at in range(0, 64, 8)])
    for count in range(8, 0, -1):
        ranks = ranks.replace(EMPTY * count, str(count))
    passed = "-" if board.en_passant is None else NAMES[board.en_passant]
    rights = f"{'wb'[board.colour]} {board.castling or '-'} {passed}"
    return f"{ranks} {rights} {board.quiet_plies} {board.move_number}"


def read_fen(fen: str) -> Board:
    """The position, or `ImpossibleDeal`. The two counters may be left out."""
    fields = fen.split()
    if not 4 <= len(fields) <= 6:
        raise _refusal(f"{quote(fen)} is not a FEN, such as {START}")
    ranks, colour, castling, passed, plies, number = fields + ["0", "1"][len(fields) - 4 :]
    if not _RANKS.fullmatch(spread := ranks.translate(_SPREAD)):
        raise _refusal(f"{quote(ranks, 80)} should be eight ranks of eight squares")
    if colour.lower() not in ("w", "b"):
        raise _refusal(f"the side to move should be w or b, not {quote(colour)}")
    if not re.fullmatch(r"[0-9]{1,4} [0-9]{1,5}", f"{plies} {number}"):
        raise _refusal(f"a FEN ends with two counters, not {quote(f'{plies} {number}')}")
    squares, mover = spread.replace("/", ""), "wb".index(colour.lower())
    _check_pieces(squares, mover)
    board = Board(squares, mover, _rights(castling, squares), None, int(plies), int(number) or 1)
    return board if passed == "-" else board.with_en_passant(_passed_square(passed, board))


def _check_pieces(squares: str, mover: int) -> None:
    for colour in (WHITE, BLACK):
        pawns, knights, bishops, rooks, queens, kings = map(squares.count, PIECES[colour])
        if kings != 1:
            raise _refusal(f"{COLOURS[colour]} should have one king, not {kings}")
        promoted = sum(max(0, more) for more in (knights - 2, bishops - 2, rooks - 2, queens - 1))
        if pawns + promoted > 8:
            raise _refusal(f"{COLOURS[colour]} has more pieces than eight pawns could give")
    if "p" in (squares[:8] + squares[56:]).lower():
        raise _refusal("a pawn stands on the first or last rank")
    if attackers(squares, 1 - mover):
        raise _refusal(f"{COLOURS[1 - mover]} is in check, but it is {COLOURS[mover]}'s move")
    if attackers(squares, mover) > 2:
        raise _refusal(f"{COLOURS[mover]} is in check from more than two pieces")


def _rights(written: str, squares: str) -> str:
    if not re.fullmatch(r"[KQkqA-Ha-h-]{1,4}", written):
        raise _refusal(f"castling rights should be some of KQkq, or -, not {quote(written)}")
    rights = written.translate(_ROOK_FILES).replace("-", "")
    for right in rights:
        standing = "".join(squares[square] for square in CASTLES.get(right, ())[:2])
        if standing != ("KR" if right.isupper() else "kr"):
            raise _refusal(
                f"the castling rights {written} need a king or rook that is not on its usual"
                " square; Chess960 is not supported"
            )
    return "".join(right for right in CASTLES if right in rights)


def _passed_square(name: str, board: Board) -> int:
    if re.fullmatch("[a-h]" + "63"[board.colour], name):
        square, onward = SQUARES[name], (8, -8)[board.colour]
        on_file = "".join(board.squares[square + step] for step in (-onward, 0, onward))
        if on_file == 2 * EMPTY + PIECES[1 - board.colour][0]:
            return square
    raise _refusal(f"no pawn has just passed over {quote(name)}, the en passant square")


def _refusal(problem: str) -> ImpossibleDeal:
    return ImpossibleDeal(problem, "fen")
