"""The rules of Dominoes.

A tile is text such as `3-5`, with its low number first. The number on one end is a single
character.
"""

from bisect import insort
from typing import Any, Self

from referee.games import IllegalMove, State
from referee.games.interface import Deal, copy_state

NUMBERS = "0123456"
TILES = [f"{low}-{high}" for low in NUMBERS for high in NUMBERS if low <= high]
PIPS = {tile: int(tile[0]) + int(tile[2]) for tile in TILES}
_COUNTS = [str(count) for count in range(len(TILES))]  # quicker than formatting in each view


def _orientations(tile: str, side: str) -> dict[str, str]:
    """Which way round the tile lies on that side of the line, for each number that it matches."""
    return {way[2 if side == "L" else 0]: way for way in (tile, tile[::-1])}


# For each move: its tile, its side of the line, the tile's orientations there, and its event.
_MOVES = {
    tile + side: (tile, side, _orientations(tile, side), f"play {tile}{side}")
    for tile in TILES
    for side in "LR"
}


def _moves_by_tile(left: str, right: str) -> dict[str, str]:
    """The moves of each tile that fits a line with these two ends, joined by spaces."""
    sides = (("L", left), ("R", right))
    return {
        tile: " ".join([tile + side for side, end in sides if end in tile])
        for tile in TILES
        if left in tile or right in tile
    }


# `_FITS[left][right][tile]` is the tile's moves, when the line ends in those two numbers.
_FITS = {left: {right: _moves_by_tile(left, right) for right in NUMBERS} for left in NUMBERS}
_TILES_BY_SPELLING = {spelling: tile for tile in TILES for spelling in (tile, tile[::-1])}


def read_tile(text: str) -> str | None:
    """Read a tile that is written either way round, such as `5-3`. Return None for other text."""
    return _TILES_BY_SPELLING.get(text.strip())


class DominoesRules(State):
    """A game of Dominoes in progress. Draws and passes are forced, so they are not moves."""

    def __init__(self, deal: Deal) -> None:
        first, opening = deal["first"], deal["opening"]
        super().__init__(2, first)
        self.hands: list[list[str]] = [sorted(deal["hands"][0]), sorted(deal["hands"][1])]
        self.boneyard: list[str] = list(deal["boneyard"])
        self.line: str = opening  # the tiles as they lie, so it starts and ends with the open ends
        self.last_side = "R"
        self._legal = ""
        self.hands[first].remove(opening)
        self.tell(first, f"open {opening}")
        self._give_turn(1 - first)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        hands = [self.hands[0].copy(), self.hands[1].copy()]
        return copy_state(self, memo, hands=hands, boneyard=self.boneyard.copy())

    def legal(self) -> list[str]:
        return self._legal.split()

    def legal_line(self) -> str:
        return self._legal

    def view(self, seat: int) -> str:
        hands, line = self.hands, self.line
        return (
            f"hand {' '.join(hands[seat])}\nline {line}\nends {line[0]} {line[-1]}\n"
            f"counts {_COUNTS[len(hands[0])]} {_COUNTS[len(hands[1])]}\n"
            f"boneyard {_COUNTS[len(self.boneyard)]}"
        )

    def scores(self) -> list[int]:
        return [-sum(map(PIPS.__getitem__, hand)) for hand in self.hands]

    def standing(self) -> list[tuple[bool, int]]:
        # A seat that went out must beat one that holds only 0-0, although both score 0.
        first, second = self.scores()
        return [(not self.hands[0], first), (not self.hands[1], second)]

    def play(self, move: str) -> str:
        seat, line = self.seat, self.line
        assert seat is not None
        if move not in _MOVES:
            move = _normalise_move(move)
        tile, side, orientations, event = _MOVES[move]
        hand = self.hands[seat]
        if tile not in hand:
            raise IllegalMove(f"{tile} is not in the hand, which is {' '.join(hand)}")
        if side == "L" and line[0] in orientations:
            self.line = f"{orientations[line[0]]} {line}"
        elif side == "R" and line[-1] in orientations:
            self.line = f"{line} {orientations[line[-1]]}"
        else:
            end, place = (line[0], "left") if side == "L" else (line[-1], "right")
            raise IllegalMove(f"{tile} does not match the {end} on the {place} end")
        self.last_side = side
        hand.remove(tile)
        self.events.append((seat, event, ""))  # `tell`, without the cost of a call
        if hand:
            self._give_turn(1 - seat)
        else:
            self.finish("out")
        return move

    def _give_turn(self, seat: int) -> None:
        """Give the turn to `seat`, or draw and pass for the seats in turn until one can move.

        If neither ever will, the game ends as blocked.
        """
        moves_of = _FITS[self.line[0]][self.line[-1]].get
        while not (legal := " ".join(filter(None, map(moves_of, self.hands[seat])))):
            if self.boneyard:
                tile = self.boneyard.pop(0)
                insort(self.hands[seat], tile)
                self.tell(seat, "draw", tile)
            elif any(map(moves_of, self.hands[1 - seat])):
                self.tell(seat, "pass")
            else:
                self.finish("blocked")
                return
            seat = 1 - seat
        self.seat, self._legal = seat, legal


def _normalise_move(text: str) -> str:
    """Convert another spelling of a move, such as `5-3l`, to the usual one, `3-5L`."""
    text = text.strip()
    tile, side = read_tile(text[:-1]), text[-1:].upper()
    if tile is None or side not in ("L", "R"):
        raise IllegalMove("a move is a tile and an end, such as 3-5L or 3-5R")
    return tile + side
