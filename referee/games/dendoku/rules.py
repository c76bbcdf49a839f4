"""The rules of Dendoku.

For each number, the state keeps a mask of the squares that can still take it, and those moves as
text. A move changes little of either, so updating them is much quicker than listing moves afresh.
"""

from bisect import insort
from operator import getitem
from typing import Any, Self

from referee.games import IllegalMove, State
from referee.games.dendoku.grid import (
    ALL_SQUARES,
    NAMES,
    SQUARES,
    UNAFFECTED,
    Line,
    houses,
    lines_through,
    squares_in,
)
from referee.games.interface import Deal, copy_state
from referee.games.options import Options

NUMBERS = range(1, 10)
_MOVES = {f"{n}@{NAMES[square]}": (n, square) for n in NUMBERS for square in SQUARES}
_WORDS = [[f" {number}@{name}" for name in NAMES] for number in range(10)]
_EVERY_MOVE = ["".join(words) for words in _WORDS]
# Each square's index in `board`, which has a space between its rows.
_PLACE_ON_WIRE = [square + square // 9 for square in SQUARES]


def _move_texts(names: list[str]) -> list[str]:
    """The moves to every subset of up to eight squares, by mask, with `?` for the number."""
    texts = [""]
    for name in names:
        texts += [f"{before} ?@{name}" for before in texts]
    return texts


_MOVE_TEXTS_BY_BYTE = [_move_texts(NAMES[at : at + 8]) for at in SQUARES[::8]]
_DIGITS = "0123456789"
_digit = list(_DIGITS).__getitem__
# The state's containers whose items never change, so that a shallow copy is a whole one.
_FLAT_ATTRIBUTES = (
    *("bag", "points", "tiles", "laid_by", "board", "last_lines"),
    *("_open", "_move_text", "_stuck_with"),
)


def sides_round_table(players: int, options: Options) -> list[int]:
    """The side of each seat. Sides alternate round the table, so partners sit apart."""
    # A game built on this one may list its own options, without `team_size`.
    return list(range(players)) * int(options.get("team_size", 1))


class DendokuRules(State):
    """A game of Dendoku in progress."""

    def __init__(self, deal: Deal, side_count: int, options: Options) -> None:
        self.side_count = side_count
        players = len(sides_round_table(side_count, options))
        super().__init__(players, deal["first"])
        self.penalty = int(options["penalty"])
        self._flat_score = None if options["line_score"] == "sum" else int(options["line_score"])
        self._lines = lines_through(bool(options["diagonals"]))
        self.bag: list[int] = list(deal["bag"])
        self.racks: list[list[int]] = [[] for _ in range(players)]
        size = int(options["rack_size"])
        for turn in range(players):
            self.racks[(deal["first"] + turn) % players] = sorted(self.bag[:size])
            del self.bag[:size]
        self.points = [0] * players
        self._points_line = " ".join("0" * players)
        self._count_racks()
        self.tiles = [0] * 81  # 0 for an empty square or a blocker
        self.laid_by: list[int | None] = [None] * 81
        self.board = bytearray(b" ".join([b"." * 9] * 9))
        self.last_square: int | None = None
        self.last_lines: list[Line] = []
        self._empty = ALL_SQUARES  # the squares with no tile and no blocker
        self._open = [0] + [ALL_SQUARES] * 9  # for each number, the squares that can take it
        self._move_text = _EVERY_MOVE.copy()  # for each number, its moves to those squares
        self._legal = ""
        # For each seat that has passed, in order, the numbers that then fitted nowhere.
        self._stuck_with: dict[int, tuple[int, ...]] = {}
        self._give_turn(deal["first"])

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copies = {name: getattr(self, name).copy() for name in _FLAT_ATTRIBUTES}
        racks = [rack.copy() for rack in self.racks]
        return copy_state(self, memo, racks=racks, _lines=self._lines, **copies)

    def legal(self) -> list[str]:
        return self._legal.split()

    def legal_line(self) -> str:
        return self._legal

    def view(self, seat: int) -> str:
        return (
            f"rack {' '.join(map(_digit, self.racks[seat]))}\nboard {self.board.decode()}\n"
            f"points {self._points_line}\ncounts {self._counts_line}\n"
            f"bag {len(self.bag)}"
        )

    def side_totals(self, by_seat: list[int]) -> list[int]:
        """Given a number for each seat, return for each seat the total of its side."""
        step = self.side_count
        if step == self.players:
            return by_seat
        return [sum(by_seat[seat % step :: step]) for seat in range(self.players)]

    def scores(self) -> list[int]:
        pairs = zip(self.points, self.racks, strict=True)
        return self.side_totals([points - self.penalty * len(rack) for points, rack in pairs])

    def standing(self) -> list[tuple[int, int]]:
        tiles_left = self.side_totals([-len(rack) for rack in self.racks])
        return list(zip(self.scores(), tiles_left, strict=True))

    def play(self, move: str) -> str:
        seat = self.seat
        assert seat is not None
        if move not in _MOVES:
            move = _normalise_move(move)
        number, square = _MOVES[move]
        rack = self.racks[seat]
        if number not in rack or not self._open[number] >> square & 1:
            raise IllegalMove(self._why_illegal(rack, number, square))
        rack.remove(number)
        self.laid_by[square] = seat
        blocked = self._lay(number, square)
        if gain := self._score(square):
            self.points[seat] += gain
            self._points_line = " ".join(map(str, self.points))
        self.events.append((seat, f"play {move} {gain}", ""))  # `tell`, without the cost of a call
        if blocked:
            for blocker in squares_in(blocked):
                self.board[_PLACE_ON_WIRE[blocker]] = ord("#")
                self.tell(seat, f"block {NAMES[blocker]}")
        if self.bag:
            drawn = self.bag.pop(0)
            insort(rack, drawn)
            self.events.append((seat, "draw", _DIGITS[drawn]))
        else:
            self._count_racks()
        self._give_turn(seat + 1)
        return move

    def skip(self) -> None:
        assert self.seat is not None
        self._give_turn(self.seat + 1)

    def _count_racks(self) -> None:
        """Update the view's `counts`, which change only once the bag is empty."""
        self._counts_line = " ".join(map(_digit, map(len, self.racks)))

    def _lay(self, number: int, square: int) -> int:
        """Put a tile down, and return the mask of the empty squares that no number now fits."""
        self.tiles[square] = number
        self.board[_PLACE_ON_WIRE[square]] = 48 + number  # the digit, in ASCII
        self.last_square = square
        open_to, move_text, bit = self._open, self._move_text, 1 << square
        left = open_to[number] = open_to[number] & UNAFFECTED[square]
        masks = left.to_bytes(11, "little")
        move_text[number] = "".join(map(getitem, _MOVE_TEXTS_BY_BYTE, masks)).replace(
            "?", _DIGITS[number]
        )
        usable = 0
        for other in NUMBERS:
            squares = open_to[other]
            if squares & bit:
                squares = open_to[other] = squares ^ bit
                move_text[other] = move_text[other].replace(_WORDS[other][square], "", 1)
            usable |= squares
        blocked = self._empty ^ bit ^ usable
        self._empty = usable
        return blocked

    def _score(self, square: int) -> int:
        """Record the lines that the tile on `square` completes, and return their points."""
        tiles, gain = self.tiles, 0
        self.last_lines = []
        for a, b, line in self._lines[square]:
            if tiles[a] and tiles[b]:
                self.last_lines.append(line)
                flat = self._flat_score
                gain += tiles[a] + tiles[b] + tiles[square] if flat is None else flat
        return gain

    def _give_turn(self, start: int) -> None:
        """Give the turn to the first seat from `start` that can move, or else end the game.

        The seats before it pass. If no seat can move, no pass is announced.
        """
        move_text = self._move_text
        passing: list[int] = []
        for seat in range(start, start + self.players):
            seat %= self.players
            if seat in self.forfeited:
                continue
            legal, previous = "", 0
            for number in self.racks[seat]:
                if number != previous:
                    legal += move_text[number]
                    previous = number
            if legal:
                for skipped in passing:
                    self.tell(skipped, "pass")
                    self._stuck_with.setdefault(skipped, self._dead_numbers())
                self.seat, self._legal = seat, legal[1:]
                return
            passing.append(seat)
        self.finish("finished")

    def _dead_numbers(self) -> tuple[int, ...]:
        """The numbers that fit no square, and so never will again."""
        return tuple(number for number in NUMBERS if not self._open[number])

    def _why_illegal(self, rack: list[int], number: int, square: int) -> str:
        """Explain to a bot's author why a move was refused."""
        name = NAMES[square]
        if number not in rack:
            return f"there is no {number} on the rack, which is {' '.join(map(str, rack))}"
        if not self._empty >> square & 1:
            return f"{name} already holds a {self.tiles[square] or 'blocker'}"
        house, twin = next(
            (house, other)
            for house, mask in houses(square).items()
            for other in squares_in(mask)
            if self.tiles[other] == number
        )
        return f"{name} cannot take a {number}: {house} has one at {NAMES[twin]}"


def _normalise_move(text: str) -> str:
    """Convert another spelling of a move, such as `5 E3`, to the usual one, `5@e3`."""
    move = "@".join(text.lower().split())
    if move not in _MOVES:
        raise IllegalMove("a move is a number from 1 to 9 and a square from a1 to i9, such as 5@e3")
    return move
