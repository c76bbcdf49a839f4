"""The rules of Go: area scoring, positional superko and no suicide. Seat 0 is Black.

A side that passes with `pass ask` is asked which stones are dead, once both have passed. A plain
`pass` says that none is. If the two sides differ, play goes on, but only once.
"""

from referee.games import IllegalMove, State
from referee.games.go.grid import COLUMNS, grid_of

PASS = "pass"
PASS_AND_ASK = "pass ask"
DEAD = "dead"  # the first word of a move that names dead stones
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
        self.moves: list[str] = []  # points and passes
        self.removed = 0  # the stones that were agreed to be dead
        self.is_disputed = False  # the sides have differed on dead stones, and play has gone on
        self._seen = {self.stones}
        # For each pass in a row, by seat: the stones that it calls dead, or None until it is asked.
        self._dead: dict[int, int | None] = {}

    @property
    def is_counting(self) -> bool:
        """Whether both have passed, so that the seat to move is asked for the dead stones."""
        return len(self._dead) == 2

    def legal(self) -> list[str]:
        if self.is_counting:
            return [DEAD]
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
        if self.is_counting:
            return self._name_dead(move)
        colour = len(self.moves) % 2
        if move.lower() in (PASS, PASS_AND_ASK):
            move = move.lower()
            self._dead[colour] = 0 if move == PASS else None
        else:
            move = self._place(move, colour)
            self._dead.clear()
        point, _, wish = move.partition(" ")
        self.tell(colour, f"play {point}", wish)
        self.moves.append(point)
        self._go_on()
        return move

    def _go_on(self) -> None:
        """Give the turn to whoever is next, or end the game."""
        if self.is_counting:
            if unasked := [seat for seat, dead in self._dead.items() if dead is None]:
                self.seat = unasked[0]
                return
            is_agreed = self._dead[0] == self._dead[1]
            if is_agreed:
                self._remove(self._dead[0] or 0)
            if is_agreed or self.is_disputed:
                self.finish("passes")
                return
            self.is_disputed = True
            self._dead.clear()
        self.seat = len(self.moves) % 2
        if len(self.moves) >= _MOVES_PER_POINT * len(self.grid.points):
            self.finish("move_limit")

    def _name_dead(self, move: str) -> str:
        """Take a side's word on the dead stones. One stone stands for its whole group."""
        assert self.seat is not None
        grid, (word, *names) = self.grid, move.upper().split() or [""]
        if word != DEAD.upper() or not all(map(self.has_stone, names)):
            raise IllegalMove(
                "both have passed, so answer `dead` and the points of any dead stones"
            )
        named = sum(grid.points[name] for name in set(names))
        self._dead[self.seat] = dead = sum(grid.flood_fill(named, own) for own in self.stones)
        move = " ".join([DEAD, *grid.names(dead)])
        self.tell(self.seat, move)
        self._go_on()
        return move

    def _remove(self, dead: int) -> None:
        black, white = self.stones
        self.captures[0] += (white & dead).bit_count()
        self.captures[1] += (black & dead).bit_count()
        self.stones, self.removed = (black & ~dead, white & ~dead), dead

    def has_stone(self, name: str) -> bool:
        """Whether this is the name, in upper case, of a point that has a stone on it."""
        return bool(self.grid.points.get(name, 0) & ~self._empty())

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
