"""The rules of light cycles."""

from collections.abc import Sequence
from typing import Any, Self

from referee.games import IllegalMove, SimultaneousState
from referee.games.interface import copy_state

MOVES = ("N", "E", "S", "W")
_SPELLINGS = {spelling: move for move in MOVES for spelling in (move, move.lower())}
_EVENTS = {move: f"play {move}" for move in MOVES}
_ROW = "row "
_FREE, _WALL, _SEAT_0 = b".#0"
_CLEAR_UNUSED_STARTS = {
    players: bytes.maketrans(b"0123456789"[players:], b"." * (10 - players))
    for players in (2, 3, 4)
}


class LightCyclesRules(SimultaneousState):
    """A game of light cycles in progress.

    The grid is kept as the very text that bots are sent, with a row of wall added above and below,
    so a view needs no formatting. A square is an index into that text. Anything but a dot stops a
    cycle, so the text round each row serves as the side walls.
    """

    def __init__(self, rows: Sequence[str], players: int) -> None:
        super().__init__(players)
        self.rows = rows
        self._stride = stride = len(_ROW) + len(rows[0]) + 1
        self._steps = {"N": -stride, "E": 1, "S": stride, "W": -1}
        edge, between = "#" * stride, f"\n{_ROW}"
        text = f"{edge}{_ROW}{between.join(rows)}\n{edge}"
        self._grid = bytearray(text.encode().translate(_CLEAR_UNUSED_STARTS[players]))
        self._shown = slice(stride, -stride - 1)
        self._view = self._grid[self._shown].decode()
        self.starts = [self._grid.index(_SEAT_0 + seat) for seat in range(players)]
        self._heads = self.starts.copy()
        self.paths = [""] * players  # the moves that each seat survived
        self.crashes: dict[int, str] = {}  # the move on which each seat crashed
        self._alive = list(range(players))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        fixed = {name: getattr(self, name) for name in ("rows", "starts", "_steps", "_shown")}
        changing = ("_grid", "_heads", "_alive", "paths", "crashes")
        copies = {name: getattr(self, name).copy() for name in changing}
        return copy_state(self, memo, **fixed, **copies)

    def movers(self) -> list[int]:
        return self._alive

    def legal(self) -> Sequence[str]:
        return MOVES

    def legal_line(self) -> str:
        return "N E S W"

    def check_move(self, move: str) -> str:
        try:
            return _SPELLINGS[move]
        except KeyError:
            raise IllegalMove("a move is N, E, S or W") from None

    def play_tick(self, moves: dict[int, str]) -> None:
        grid, heads, steps, events = self._grid, self._heads, self._steps, self.events
        targets = []
        for seat, move in moves.items():
            grid[heads[seat]] = _WALL
            targets.append(heads[seat] + steps[move])
            events.append((seat, _EVENTS[move], ""))
        self._alive = alive = []
        for seat, move in moves.items():
            target = heads[seat] + steps[move]
            if grid[target] == _FREE and targets.count(target) == 1:
                grid[target] = _SEAT_0 + seat
                heads[seat] = target
                self.paths[seat] += move
                alive.append(seat)
            else:
                self.crashes[seat] = move
                self.tell(seat, "crash")
        self._view = grid[self._shown].decode()
        if len(alive) < 2:
            self.finish("finished")

    def view(self, seat: int) -> str:
        view = self._view
        for gone in self.forfeited:
            view = view.replace(str(gone), "#")
        return view

    def scores(self) -> list[int]:
        return [len(path) for path in self.paths]

    def playout_moves(self) -> Sequence[str]:
        """The moves to a free square, if there are any. Random moves would crash at once."""
        assert self.seat is not None
        grid, head = self._grid, self._heads[self.seat]
        return [move for move, step in self._steps.items() if grid[head + step] == _FREE] or MOVES

    def action_names(self) -> Sequence[str]:
        return MOVES

    def numeric_view(self, seat: int) -> list[list[tuple[bool, bool, bool]]]:
        """By row and column: whether a square is taken, has the seat's cycle, and has a rival's."""
        rows = [line.removeprefix(_ROW) for line in self.view(seat).split("\n")]
        own = str(seat)
        return [[(at != ".", at == own, at not in f".#{own}") for at in row] for row in rows]

    def trail(self, seat: int) -> list[tuple[int, int]]:
        """The column and row of each square that a seat has been on, in order."""
        squares = [self.starts[seat]]
        for move in self.paths[seat]:
            squares.append(squares[-1] + self._steps[move])
        return [self.column_and_row(square) for square in squares]

    def column_and_row(self, square: int) -> tuple[int, int]:
        """Where a square is on the map, counting from 0 at the top left."""
        return square % self._stride - len(_ROW), square // self._stride - 1
