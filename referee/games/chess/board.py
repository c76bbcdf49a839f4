"""A chess position, and how the pieces move. Squares run from 0 at a8 to 63 at h1, as in a FEN."""

from collections.abc import Iterator
from itertools import chain
from operator import itemgetter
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


def _as_slice(ray: range) -> slice:
    """The slice that takes a ray's pieces from the squares."""
    return slice(ray.start, ray.stop if ray.stop >= 0 else None, ray.step)


def _make_paths(rays: list[list[range]]) -> list[dict[int, slice]]:
    """For each square, every square on its rays, with the squares that lie between the two."""
    return [
        {target: _as_slice(ray[:place]) for ray in own for place, target in enumerate(ray)}
        for own in rays
    ]


def _pawn_rays(colour: int) -> list[list[range]]:
    """For each square, the rays of a pawn's advance and of its captures."""
    advances, first_rank = _make_rays(((0, _FORWARD[colour] // 8),), 2), "27"[colour]
    return [
        [ray[: 2 if name[1] == first_rank else 1] for ray in advance] + captures
        for name, advance, captures in zip(NAMES, advances, _PAWN_CAPTURES[colour], strict=True)
    ]


_PAWN_CAPTURES = _make_rays(_DIAGONAL[:2], 1), _make_rays(_DIAGONAL[2:], 1)
_KNIGHT, _KING = _make_rays(_JUMPS, 1), _make_rays(_DIAGONAL + _STRAIGHT, 1)
_BISHOP, _ROOK = _make_rays(_DIAGONAL, 7), _make_rays(_STRAIGHT, 7)

# For each piece and square, where it might go, with the squares that must be empty for that.
_PATHS = {
    "P": _make_paths(_pawn_rays(WHITE)),
    "p": _make_paths(_pawn_rays(BLACK)),
    **dict.fromkeys("Nn", _make_paths(_KNIGHT)),
    **dict.fromkeys("Bb", _make_paths(_BISHOP)),
    **dict.fromkeys("Rr", _make_paths(_ROOK)),
    "K": _make_paths(_KING),
    "k": _make_paths(_KING),
}
_PATHS["Q"] = _PATHS["q"] = [b | r for b, r in zip(_PATHS["B"], _PATHS["R"], strict=True)]
for _right, (_king, _rook, _target, _) in CASTLES.items():
    _between = slice(min(_king, _rook) + 1, max(_king, _rook))
    _PATHS["K" if _right.isupper() else "k"][_king][_target] = _between
_CASTLING_RIGHTS = {target: right for right, (_, _, target, _) in CASTLES.items()}
_PROMOTIONS = ("q", "r", "b", "n")


class _Threats(NamedTuple):
    """Where to look for checks: outwards from a king, along each kind of piece's own moves."""

    lines: list[tuple[slice, str]]  # each with the enemies that attack along it
    steps: list[tuple["itemgetter[tuple[int, ...]]", str]]  # some squares, and one enemy


def _threats_to(colour: int, king: int) -> _Threats:
    pawn, knight, bishop, rook, queen, other_king = tuple(PIECES[1 - colour])
    sliders = (_BISHOP, bishop + queen), (_ROOK, rook + queen)
    steppers = (_PAWN_CAPTURES[colour], pawn), (_KNIGHT, knight), (_KING, other_king)
    return _Threats(
        [(_as_slice(ray), enemies) for rays, enemies in sliders for ray in rays[king]],
        [(itemgetter(*chain(*rays[king])), enemy) for rays, enemy in steppers if rays[king]],
    )


_THREATS = [[_threats_to(colour, king) for king in range(64)] for colour in (WHITE, BLACK)]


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
        for origin, target in self._legal_steps():
            move = NAMES[origin] + NAMES[target]
            if self._promotes(origin, target):
                yield from (move + piece for piece in _PROMOTIONS)
            else:
                yield move

    def can_move(self) -> bool:
        """Whether there is a legal move."""
        return any(self._legal_steps())

    def origins(self, piece: str, target: int, but: int | None = None) -> list[int]:
        """The squares, `but` for one, from which the mover's `piece` can legally go to `target`."""
        found, origin = [], -1
        while (origin := self.squares.find(piece, origin + 1)) >= 0:
            if origin != but and self._squares_after(origin, target):
                found.append(origin)
        return found

    def is_legal(self, move: str) -> bool:
        """Whether this text is a legal move."""
        return self.try_move(move) is not None

    def in_check(self) -> bool:
        """Whether the player to move is in check."""
        return count_checks(self.squares, self.colour) > 0

    def after(self, move: str) -> "Board":
        """The position after a legal move."""
        board = self.try_move(move)
        assert board
        return board

    def try_move(self, move: str) -> "Board | None":
        """The position after a move, or None if the text is not a legal move."""
        before, colour, castling, _, quiet_plies, number = self
        origin, target = SQUARES.get(move[:2]), SQUARES.get(move[2:4])
        if origin is None or target is None or before[origin] not in PIECES[colour]:
            return None
        if not (squares := self._squares_after(origin, target)):
            return None
        is_pawn, promoted = before[origin] in "Pp", move[4:]
        if is_pawn and self._promotes(origin, target):
            if promoted not in _PROMOTIONS:
                return None
            squares = _put(squares, target, promoted if colour else promoted.upper())
        elif promoted:
            return None
        for right in castling:
            if origin in CASTLES[right][:2] or target == CASTLES[right][1]:
                castling = castling.replace(right, "")
        quiet_plies = 0 if is_pawn or before[target] != EMPTY else quiet_plies + 1
        board = Board(squares, 1 - colour, castling, None, quiet_plies, number + colour)
        if is_pawn and abs(origin - target) == 16:
            return board.with_en_passant((origin + target) // 2)
        return board

    def with_en_passant(self, square: int) -> "Board":
        """The position with `square` as its en passant square, if a pawn can capture there."""
        board = Board(self.squares, self.colour, self.castling, square, *self[4:])
        return board if board.origins(PIECES[self.colour][0], square) else self

    def lacks_material(self) -> bool:
        """Whether nobody can mate: the kings have at most a knight, or bishops on one colour."""
        squares = self.squares.lower()
        if "p" in squares or "r" in squares or "q" in squares:
            return False
        if "n" in squares:
            return squares.count("n") == 1 and "b" not in squares
        return len({(at // 8 + at) % 2 for at, piece in enumerate(squares) if piece == "b"}) <= 1

    def _legal_steps(self) -> Iterator[tuple[int, int]]:
        """Yield the origin and target of every legal move."""
        squares = self.squares
        for piece in PIECES[self.colour]:
            origin = -1
            while (origin := squares.find(piece, origin + 1)) >= 0:
                for target in _PATHS[piece][origin]:
                    if self._squares_after(origin, target):
                        yield origin, target

    def _promotes(self, origin: int, target: int) -> bool:
        return not 8 <= target < 56 and self.squares[origin] in "Pp"

    def _squares_after(self, origin: int, target: int) -> str | None:
        """The squares after a move of one of the mover's pieces, or None if it is not legal.

        Castling and en passant are done, but not promotion.
        """
        squares, colour = self.squares, self.colour
        piece, taken = squares[origin], squares[target]
        path = _PATHS[piece][origin].get(target)
        if path is None or taken in PIECES[colour] or squares[path].strip(EMPTY):
            return None
        if piece in "Pp":
            is_capture = (origin - target) % 8 != 0
            if is_capture and target == self.en_passant:
                squares = _put(squares, target - _FORWARD[colour], EMPTY)
            elif is_capture == (taken == EMPTY):
                return None
        elif piece in "Kk" and abs(origin - target) == 2:
            right = _CASTLING_RIGHTS[target]
            _, rook, _, crossed = CASTLES[right]
            can_cross = right in self.castling and self._squares_after(origin, crossed)
            if not can_cross or self.in_check():
                return None
            squares = _put(_put(squares, rook, EMPTY), crossed, squares[rook])
        squares = _put(_put(squares, origin, EMPTY), target, piece)
        return None if count_checks(squares, colour) else squares


def count_checks(squares: str, colour: int) -> int:
    """How many pieces give check to the king of that colour."""
    lines, steps = _THREATS[colour][squares.find("Kk"[colour])]
    count = 0
    for line, enemies in lines:
        if (pieces := squares[line].lstrip(EMPTY)) and pieces[0] in enemies:
            count += 1
    for pieces_at, enemy in steps:
        count += pieces_at(squares).count(enemy)
    return count


def _put(squares: str, square: int, piece: str) -> str:
    """The squares, with `piece` on one of them."""
    return f"{squares[:square]}{piece}{squares[square + 1 :]}"
