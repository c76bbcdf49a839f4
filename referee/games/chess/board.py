"""A chess position, and how the pieces move. Squares run from 0 at a8 to 63 at h1, as in a FEN."""

from collections.abc import Iterator
from typing import NamedTuple

NAMES = [file + rank for rank in "87654321" for file in "abcdefgh"]
SQUARES = {name: square for square, name in enumerate(NAMES)}
EMPTY = "."
WHITE, BLACK = 0, 1
COLOURS = ("White", "Black")
PIECES = ("PNBRQK", "pnbrqk")

# For each castling right: the squares of the king and the rook, and then the squares they go to.
CASTLES = {"K": (60, 63, 62, 61), "Q": (60, 56, 58, 59), "k": (4, 7, 6, 5), "q": (4, 0, 2, 3)}

_FORWARD = (-8, 8)
_DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
_JUMPS = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))


def _make_rays(steps: tuple[tuple[int, int], ...], reach: int) -> list[list[range]]:
    """For each square, the squares up to `reach` steps away in each direction, nearest first."""

    def ray(square: int, across: int, down: int) -> range:
        (y, x), step, length = divmod(square, 8), across + 8 * down, 1
        while length <= reach and 0 <= x + length * across < 8 and 0 <= y + length * down < 8:
            length += 1
        return range(square + step, square + length * step, step)

    return [[found for step in steps if (found := ray(square, *step))] for square in range(64)]


# For each piece and square, the rays along which it moves. A pawn's are those of its captures.
_RAYS = {
    "P": _make_rays(_DIAGONAL[:2], 1),
    "p": _make_rays(_DIAGONAL[2:], 1),
    **dict.fromkeys("Nn", _make_rays(_JUMPS, 1)),
    **dict.fromkeys("Bb", _make_rays(_DIAGONAL, 7)),
    **dict.fromkeys("Rr", _make_rays(_STRAIGHT, 7)),
    **dict.fromkeys("Qq", _make_rays(_DIAGONAL + _STRAIGHT, 7)),
    **dict.fromkeys("Kk", _make_rays(_DIAGONAL + _STRAIGHT, 1)),
}
# To find checks, look outwards from the king along each kind of piece's rays. For each colour of
# king, this lists the piece whose rays to follow, and the enemy pieces that attack along them.
_THREATS = (
    (("B", "bq"), ("R", "rq"), ("N", "n"), ("P", "p"), ("K", "k")),
    (("b", "BQ"), ("r", "RQ"), ("n", "N"), ("p", "P"), ("k", "K")),
)


class Board(NamedTuple):
    """A position, as the six fields of a FEN. A move is text as in UCI: `e2e4`, `e1g1`, `a7a8q`."""

    squares: str  # a piece's letter, or `EMPTY`, for each square
    colour: int  # of the player to move
    castling: str  # the rights that are left, as some of KQkq
    en_passant: int | None  # set only if the capture is legal, as the repetition rule requires
    quiet_plies: int  # since the last capture or pawn move
    move_number: int

    def moves(self) -> Iterator[str]:
        """Yield every legal move."""
        own = PIECES[self.colour]
        for square, piece in enumerate(self.squares):
            if piece in own:
                yield from self.moves_from(square)

    def moves_from(self, origin: int, only_to: int | None = None) -> Iterator[str]:
        """Yield the legal moves of the mover's piece on `origin`, or only those to `only_to`."""
        is_pawn = self.squares[origin] in "Pp"
        for target in self._pawn_targets(origin) if is_pawn else self._targets(origin):
            if only_to in (None, target) and not count_checks(
                self._squares_after(origin, target), self.colour
            ):
                move = NAMES[origin] + NAMES[target]
                if is_pawn and move[3] in "18":
                    yield from (move + piece for piece in "qrbn")
                else:
                    yield move

    def is_legal(self, move: str) -> bool:
        """Whether this text is a legal move."""
        origin, target = SQUARES.get(move[:2]), SQUARES.get(move[2:4])
        if origin is None or target is None or self.squares[origin] not in PIECES[self.colour]:
            return False
        return move in self.moves_from(origin, target)

    def in_check(self) -> bool:
        """Whether the player to move is in check."""
        return count_checks(self.squares, self.colour) > 0

    def after(self, move: str) -> "Board":
        """The position after a legal move."""
        origin, target, colour = SQUARES[move[:2]], SQUARES[move[2:4]], self.colour
        is_pawn = self.squares[origin] in "Pp"
        squares = self._squares_after(origin, target)
        if promoted := move[4:]:
            squares = _put(squares, target, promoted if colour else promoted.upper())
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
        """The position with `square` as its en passant square, if a pawn can capture there."""
        board = Board(self.squares, self.colour, self.castling, square, *self[4:])
        for (origin,) in _RAYS[PIECES[1 - self.colour][0]][square]:
            if self.squares[origin] == PIECES[self.colour][0] and any(
                board.moves_from(origin, square)
            ):
                return board
        return self

    def lacks_material(self) -> bool:
        """Whether nobody can mate: the kings have at most a knight, or bishops on one colour."""
        squares = self.squares.lower()
        if "p" in squares or "r" in squares or "q" in squares:
            return False
        shades = {(square // 8 + square) % 2 for square in range(64) if squares[square] == "b"}
        return squares.count("n") + len(shades) <= 1

    def _targets(self, origin: int) -> Iterator[int]:
        """Yield the squares that a piece, not a pawn, can reach if its king's safety is ignored."""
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
                and not count_checks(self._squares_after(king, crossed), self.colour)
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

    def _squares_after(self, origin: int, target: int) -> str:
        """The squares after a move, with castling and en passant done, but not promotion."""
        piece = self.squares[origin]
        squares = _put(_put(self.squares, origin, EMPTY), target, piece)
        if target == self.en_passant and piece in "Pp":
            return _put(squares, target - _FORWARD[self.colour], EMPTY)
        if piece in "Kk" and abs(origin - target) == 2:
            rook = origin + 3 if target > origin else origin - 4
            return _put(_put(squares, rook, EMPTY), (origin + target) // 2, squares[rook])
        return squares


def count_checks(squares: str, colour: int) -> int:
    """How many pieces give check to the king of that colour."""
    king, count = squares.index(PIECES[colour][-1]), 0
    for moving_like, enemies in _THREATS[colour]:
        for ray in _RAYS[moving_like][king]:
            for square in ray:
                if squares[square] != EMPTY:
                    count += squares[square] in enemies
                    break
    return count


def _put(squares: str, square: int, piece: str) -> str:
    """The squares, with `piece` on one of them."""
    return f"{squares[:square]}{piece}{squares[square + 1 :]}"
