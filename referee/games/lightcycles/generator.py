"""Maps that look the same from every start."""

from referee.games import Dice

SIDE = 15
_MOST_WALLS = 16
_LONGEST_WALL = 4

Square = tuple[int, int]


def fair_map(dice: Dice, players: int) -> list[str]:
    """No wall touches an edge, a start or another wall, so every free square can be reached."""
    copies = 2 if players == 2 else 4
    start = (1 + dice.below(4), 1 + dice.below(SIDE - 2))
    starts = [square for [square] in _turned([start], copies)]
    signs = dict(zip(dice.shuffled(starts), map(str, range(players)), strict=False))
    crowded = _around(starts)
    for _ in range(dice.below(_MOST_WALLS // copies) + 1):
        walls = _turned(_wall(dice), copies)
        squares = [square for wall in walls for square in wall]
        others = squares[len(walls[0]) :]
        if crowded.isdisjoint(squares) and _around(walls[0]).isdisjoint(others):
            crowded |= _around(squares)
            signs.update(dict.fromkeys(squares, "#"))
    rows = [["."] * SIDE for _ in range(SIDE)]
    for (x, y), sign in signs.items():
        rows[y][x] = sign
    return ["".join(row) for row in rows]


def _wall(dice: Dice) -> list[Square]:
    length = 1 + dice.below(_LONGEST_WALL)
    first, across = 1 + dice.below(SIDE - 1 - length), 1 + dice.below(SIDE - 2)
    wall = [(along, across) for along in range(first, first + length)]
    return wall if dice.below(2) else [(y, x) for x, y in wall]


def _turned(shape: list[Square], copies: int) -> list[list[Square]]:
    """A shape, and its images under half or quarter turns about the centre."""
    shapes = [shape]
    for _ in range(3):
        shapes.append([(SIDE - 1 - y, x) for x, y in shapes[-1]])
    return shapes[:: 4 // copies]


def _around(squares: list[Square]) -> set[Square]:
    return {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
