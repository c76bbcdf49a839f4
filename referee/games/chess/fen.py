"""Reads and writes positions as FEN. Impossible ones are refused, since engines crash on them."""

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
    count_checks,
)

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_DIGITS_TO_EMPTY_SQUARES = str.maketrans({str(count): EMPTY * count for count in range(1, 9)})
_RANKS = re.compile(r"([pnbrqkPNBRQK.]{8}/){7}[pnbrqkPNBRQK.]{8}")
_ROOK_FILES = str.maketrans("HAha", "KQkq")  # Shredder-FEN names a right by its rook's file


def fen_of(board: Board) -> str:
    """The FEN of a position."""
    ranks = "/".join([board.squares[at : at + 8] for at in range(0, 64, 8)])
    for count in range(8, 0, -1):
        ranks = ranks.replace(EMPTY * count, str(count))
    passed = "-" if board.en_passant is None else NAMES[board.en_passant]
    rights = f"{'wb'[board.colour]} {board.castling or '-'} {passed}"
    return f"{ranks} {rights} {board.quiet_plies} {board.move_number}"


def read_fen(fen: str) -> Board:
    """Read a FEN, or raise `ImpossibleDeal`. Its two move counters may be left out."""
    fields = fen.split()
    if not 4 <= len(fields) <= 6:
        raise _bad_fen(f"{quote(fen)} is not a FEN, such as {START}")
    ranks, colour, castling, passed, plies, number = fields + ["0", "1"][len(fields) - 4 :]
    if not _RANKS.fullmatch(expanded := ranks.translate(_DIGITS_TO_EMPTY_SQUARES)):
        raise _bad_fen(f"{quote(ranks, 80)} should be eight ranks of eight squares")
    if colour.lower() not in ("w", "b"):
        raise _bad_fen(f"the side to move should be w or b, not {quote(colour)}")
    if not re.fullmatch(r"[0-9]{1,4} [0-9]{1,5}", f"{plies} {number}"):
        raise _bad_fen(f"a FEN ends with two counters, not {quote(f'{plies} {number}')}")
    squares, mover = expanded.replace("/", ""), "wb".index(colour.lower())
    _check_pieces(squares, mover)
    board = Board(
        squares, mover, _read_castling(castling, squares), None, int(plies), int(number) or 1
    )
    return board if passed == "-" else board.with_en_passant(_read_en_passant(passed, board))


def fen_in_epd(line: str) -> str:
    """Take the FEN from a line of EPD. Missing move counters come from `hmvc` and `fmvn`."""
    fields = re.split("[;,]", line)[0].split()
    counters = [field for field in fields[4:6] if fields[4].isdigit() and field.isdigit()]
    plies = counters[:1] or re.findall(r"\bhmvc\s+([0-9]+)", line) or ["0"]
    moves = counters[1:] or re.findall(r"\bfmvn\s+([0-9]+)", line) or ["1"]
    return " ".join([*fields[:4], plies[0], moves[0]]) if fields[3:] else line


def _check_pieces(squares: str, mover: int) -> None:
    """Refuse pieces that no game could bring about, by their numbers, squares or checks."""
    for colour in (WHITE, BLACK):
        pawns, knights, bishops, rooks, queens, kings = map(squares.count, PIECES[colour])
        if kings != 1:
            raise _bad_fen(f"{COLOURS[colour]} should have one king, not {kings}")
        promoted = sum(max(0, more) for more in (knights - 2, bishops - 2, rooks - 2, queens - 1))
        if pawns + promoted > 8:
            raise _bad_fen(f"{COLOURS[colour]} has more pieces than eight pawns could give")
    if "p" in (squares[:8] + squares[56:]).lower():
        raise _bad_fen("a pawn stands on the first or last rank")
    if count_checks(squares, 1 - mover):
        raise _bad_fen(f"{COLOURS[1 - mover]} is in check, but it is {COLOURS[mover]}'s move")
    if count_checks(squares, mover) > 2:
        raise _bad_fen(f"{COLOURS[mover]} is in check from more than two pieces")


def _read_castling(written: str, squares: str) -> str:
    """Read the castling rights, each of which needs its king and rook on their first squares."""
    if not re.fullmatch(r"[KQkqA-Ha-h-]{1,4}", written):
        raise _bad_fen(f"castling rights should be some of KQkq, or -, not {quote(written)}")
    rights = written.translate(_ROOK_FILES).replace("-", "")
    for right in rights:
        standing = "".join(squares[square] for square in CASTLES.get(right, ())[:2])
        if standing != ("KR" if right.isupper() else "kr"):
            raise _bad_fen(
                f"the castling rights {written} need a king or rook that is not on its usual"
                " square; Chess960 is not supported"
            )
    return "".join(right for right in CASTLES if right in rights)


def _read_en_passant(name: str, board: Board) -> int:
    """Read the en passant square, which an enemy pawn must just have passed over."""
    if re.fullmatch("[a-h]" + "63"[board.colour], name):
        square, onward = SQUARES[name], (8, -8)[board.colour]
        on_file = "".join(board.squares[square + step] for step in (-onward, 0, onward))
        if on_file == 2 * EMPTY + PIECES[1 - board.colour][0]:
            return square
    raise _bad_fen(f"no pawn has just passed over {quote(name)}, the en passant square")


def _bad_fen(problem: str) -> ImpossibleDeal:
    return ImpossibleDeal(problem, "fen")
