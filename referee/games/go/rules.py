"""The rules of Go: area scoring, positional superko and no suicide. Seat 0 is Black."""

from referee.games import IllegalMove, State
from referee.games.go.grid import COLUMNS, grid_of

PASS = "pass"
COLOURS = ("Black", "White")
_MOVES_PER_POINT = 4  # a game is stopped and counted after this many moves for each point

Stones = tuple[int, int]  # Black's and White's


class GoRules(State):
    """A game of Go in progress."""

    def __init__(self, size: int, komi: float) -> None:
        super().__init__(2)
        self.grid = grid_of(size)
        self.komi = komi
        self.stones: Stones = (0, 0)
        self.captures = [0, 0]
        self.moves: list[str] = []
        self._seen = {self.stones}

    def legal(self) -> list[str]:
        grid, seen, (black, white) = self.grid, self._seen, self.stones
        colour, empty = len(self.moves) % 2, self._empty()
        own, other = self.stones[colour], self.stones[1 - colour]
        # A stone on most points has a liberty and captures nothing. Those points are found all at
        # once, and only the others are tried one by one. A group that includes a `safe` point has
        # two liberties, so one move cannot take its last.
        safe = grid.neighbours_of_two(empty)
        has_liberty = grid.neighbours(empty | grid.flood_fill(safe, own))
        simple = has_liberty & ~grid.neighbours(other & ~grid.flood_fill(safe, other))
        moves = []
        for name, point in grid.points.items():
            if point & empty:
                if point & simple:
                    after: Stones | None = (
                        (black, white | point) if colour else (black | point, white)
                    )
                else:
                    after = self._stones_after(point, colour)
                if after and after not in seen:
                    moves.append(name)
        return [*moves, PASS]

    def play(self, move: str) -> str:
        colour = len(self.moves) % 2
        move = PASS if move.lower() == PASS else self._place(move, colour)
        self.tell(colour, f"play {move}")
        self.moves.append(move)
        self.seat = 1 - colour
        if self.moves[-2:] == [PASS, PASS]:
            self.finish("passes")
        elif len(self.moves) >= _MOVES_PER_POINT * len(self.grid.points):
            self.finish("move_limit")
        return move

    def view(self, seat: int) -> str:
        return "\n".join(f"row {row}" for row in self.grid.rows(*self.stones))

    def scores(self) -> list[float]:
        black, white = (area.bit_count() for area in self.areas())
        return [black, white + self.komi]

    def areas(self) -> Stones:
        """Each colour's area: its stones, and the empty points that reach only its stones."""
        grid, empty, (black, white) = self.grid, self._empty(), self.stones
        by_black, by_white = (
            grid.flood_fill(grid.neighbours(stones), empty) for stones in self.stones
        )
        return black | by_black & ~by_white, white | by_white & ~by_black

    def _place(self, move: str, colour: int) -> str:
        """Put a stone down and return its point's name, or raise `IllegalMove`."""
        name, size = move.upper(), self.grid.size
        point = self.grid.points.get(name) if move.isascii() else None
        if point is None:
            last = f"{COLUMNS[size - 1]}{size}"
            raise IllegalMove(f"a move is pass, or a point from A1 to {last}, with no column I")
        if not point & self._empty():
            raise IllegalMove(f"{name} is taken")
        after = self._stones_after(point, colour)
        if after is None:
            raise IllegalMove("suicide is not allowed")
        if after in self._seen:
            raise IllegalMove("it would repeat an earlier board (positional superko)")
        self.captures[colour] += (self.stones[1 - colour] ^ after[1 - colour]).bit_count()
        self.stones = after
        self._seen.add(after)
        return name

    def _stones_after(self, point: int, colour: int) -> Stones | None:
        """The stones after a move on an empty point, less any captured, or None for suicide."""
        grid, own = self.grid, self.stones[colour] | point
        other = grid.flood_fill(grid.neighbours(self._empty() ^ point), self.stones[1 - colour])
        if not grid.neighbours(grid.flood_fill(point, own)) & ~(own | other):
            return None
        return (other, own) if colour else (own, other)

    def _empty(self) -> int:
        return self.grid.all ^ self.stones[0] ^ self.stones[1]
