"""What draw.js is given to draw."""

from referee.games import Scene
from referee.games.dendoku.rules import DendokuState


def scene(state: DendokuState) -> Scene:
    table = {
        "board": state.board.decode(),
        "laid_by": state.laid_by.copy(),
        "last": state.last_square,
        "lines": state.last_lines,
        "points": state.points.copy(),
        "counts": [len(rack) for rack in state.racks],
        "bag": len(state.bag),
    }
    return Scene(table, [rack.copy() for rack in state.racks], state.bag.copy())
