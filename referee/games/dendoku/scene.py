"""What draw.js is given to draw. Rows of digits are text, which is much the fastest to encode."""

from referee.games import Scene
from referee.games.dendoku.rules import DendokuRules

_DIGITS: dict[int | None, str] = {None: ".", **{number: str(number) for number in range(10)}}


def scene(state: DendokuRules) -> Scene:
    table = {
        "board": state.board.decode().replace(" ", ""),
        "laid_by": "".join([_DIGITS[seat] for seat in state.laid_by]),
        "last": state.last_square,
        "lines": state.last_lines,
        "points": state.points,
        "counts": [len(rack) for rack in state.racks],
        "penalty": state.penalty,
        "bag": len(state.bag),
    }
    return Scene(table, state.racks, "".join([_DIGITS[number] for number in state.bag]))
