"""A chess position, and how the pieces move. Square 0 is a8 and 63 is h1, as a FEN runs."""

from collections.abc import Iterator
from typing import NamedTuple

NAMES = [file + rank for rank in "87654321" for file in "abcdefgh"]
SQUARES = {name: square for square, name in enumerate(NAMES)}
EMPTY = "."
WHITE, BLACK = 0, 1
COLOURS = ("White", "Black")
PIECES = ("PNBRQK", "pnbrqk")

# By the letter of the right: where the king and the rook stand, and where each goes.
CASTLES = {"K": (60, 63, 62, 61), "Q": (60, 56, 58, 59), "k": (4, 7, 6, 5), "q": (4, 0, 2, 3)}

_FORWARD = (-8, 8)
_DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
_JUMPS = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))


def _rays(steps: tuple[tuple[int, int], ...], reach: int) -> list[list[range]]:
    """For each square, the squares in each direction, nearest first."""

    def ray(square: int, across: int, down: int) -> range:
        (y, x), step, length = divmod(square, 8), across + 8 * down, 1
        while length <= reach and 0 <= x + length * across < 8 and 0 <= y + length * down < 8:
            length += 1
        return range(square + step, square + length * step, step)

    return [[found for step in steps if (found := ray(square, *step))] for square in range(64)]


_RAYS = {
    "P": _rays(_DIAGONAL[:2], 1),
    "p": _rays(_DIAGONAL[2:], 1),
    **dict.fromkeys("Nn", _rays(_JUMPS, 1)),
    **dict.fromkeys("Bb", _rays(_DIAGONAL, 7)),
    **dict.fromkeys("Rr", _rays(_STRAIGHT, 7)),
    **dict.fromkeys("Qq", _rays(_DIAGONAL + _STRAIGHT, 7)),
    **dict.fromkeys("Kk", _rays(_DIAGONAL + _STRAIGHT, 1)),
}
# A king is attacked by whatever it could take if it moved like that piece.
_THREATS = (
    (("B", "bq"), ("R", "rq"), ("N", "n"), ("P", "p"), ("K", "k")),
    (("b", "BQ"), ("r", "RQ"), ("n", "N"), ("p", "P"), ("k", "K")),
)


class Board(NamedTuple):
    """The six fields of a FEN. A move is text as in UCI, such as `e2e4`, `e1g1` or `a7a8q`."""

    squares: str
    colour: int  # to move
    castling: str
    en_passant: int | None  # only where that capture is legal, as repetition demands
    quiet_plies: int
    move_number: int

    def moves(self) -> Iterator[str]:
        own = PIECES[self.colour]
        for square, piece in enumerate(self.squares):
            if piece in own:
                yield from self.moves_from(square)

    def moves_from(self, origin: int, only_to: int | None = None) -> Iterator[str]:
        """The legal moves of a piece of the colour to move."""
        is_pawn = self.squares[origin] in "Pp"
        for target in self._pawn_targets(origin) if is_pawn else self._targets(origin):
            if only_to in (None, target) and not attackers(
                self._moved(origin, target), self.colour
            ):
                move = NAMES[origin] + NAMES[target]
                if is_pawn and move[3] in "18":
                    yield from (move + piece for piece in "qrbn")
                else:
                    yield move

    def is_legal(self, move: str) -> bool:
        origin, target = SQUARES.get(move[:2]), SQUARES.get(move[2:4])
        if origin is None or target is None or self.squares[origin] not in PIECES[self.colour]:
            return False
        return move in self.moves_from(origin, target)

    def in_check(self) -> bool:
        return attackers(self.squares, self.colour) > 0

    def after(self, move: str) -> "Board":
        """The position after a legal move."""
        origin, target, colour = SQUARES[move[:2]], SQUARES[move[2:4]], self.colour
        is_pawn = self.squares[origin] in "Pp"
        squares = self._moved(origin, target)
        if promoted := move[4:]:
            squares = _with(squares, target, promoted if colour else promoted.upper())
        castling = self.castling
        for right in castling:
            if origin in CASTLES[right][:2] or target == CASTLES[right][1]:
                castling = castling.replace(right, "")
        quiet_plies = 0 if is_pawn or self.squares[target] != EMPTY else self.quiet_plies + 1
        board = Board(squares, 1 - colour, castling, None, quiet_plies, self.move_number + colour)
        if is_pawn and abs(origin - target) == 16:
            return board.with_en_passant((origin + target) // 2)
        return board

    def with_en_passant(self, square: int) -> "Board":
        """A pawn has just passed over `square`. That is kept only if it can be taken there."""
        board = Board(self.squares, self.colour, self.castling, square, *self[4:])
        for (origin,) in _RAYS[PIECES[1 - self.colour][0]][square]:
            if self.squares[origin] == PIECES[self.colour][0] and any(
                board.moves_from(origin, square)
            ):
                return board
        return self

    def lacks_material(self) -> bool:
        """Whether there are only kings, with one knight or with bishops on one colour."""
        squares = self.squares.lower()
        if "p" in squares or "r" in squares or "q" in squares:
            return False
        shades = {(square // 8 + square) % 2 for square in range(64) if squares[square] == "b"}
        return squares.count("n") + len(shades) <= 1

    def _targets(self, origin: int) -> Iterator[int]:
        squares, own = self.squares, PIECES[self.colour]
        for ray in _RAYS[squares[origin]][origin]:
            for target in ray:
                if squares[target] not in own:
                    yield target
                if squares[target] != EMPTY:
                    break
        if squares[origin] in "Kk":
            yield from self._castling_targets(origin)

    def _castling_targets(self, origin: int) -> Iterator[int]:
        for right in self.castling:
            king, rook, target, crossed = CASTLES[right]
            if (
                king == origin
                and not self.squares[min(king, rook) + 1 : max(king, rook)].strip(EMPTY)
                and not self.in_check()
                and not attackers(self._moved(king, crossed), self.colour)
            ):
                yield target

    def _pawn_targets(self, origin: int) -> Iterator[int]:
        squares, forward = self.squares, _FORWARD[self.colour]
        if squares[origin + forward] == EMPTY:
            yield origin + forward
            if NAMES[origin][1] == "27"[self.colour] and squares[origin + 2 * forward] == EMPTY:
                yield origin + 2 * forward
        for (target,) in _RAYS[squares[origin]][origin]:
            if squares[target] in PIECES[1 - self.colour] or target == self.en_passant:
                yield target

    def _moved(self, origin: int, target: int) -> str:
        """The squares after a move, but for any promotion."""
        piece = self.squares[origin]
        squares = _with(_with(self.squares, origin, EMPTY), target, piece)
        if target == self.en_passant and piece in "Pp":
            return _with(squares, target - _FORWARD[self.colour], EMPTY)
        if piece in "Kk" and abs(origin - target) == 2:
            rook = origin + 3 if target > origin else origin - 4
            return _with(_with(squares, rook, EMPTY), (origin + target) // 2, squares[rook])
        return squares


def attackers(squares: str, colour: int) -> int:
    """How many pieces give check to the king of that colour."""
    king, count = squares.index(PIECES[colour][-1]), 0
    for moving_like, enemies in _THREATS[colour]:
        for ray in _RAYS[moving_like][king]:
            for square in ray:
                if squares[square] != EMPTY:
                    count += squares[square] in enemies
                    break
    return count


def _with(squares: str, square: int, piece: str) -> str:
    return f"{squares[:square]}{piece}{squares[square + 1 :]}"
