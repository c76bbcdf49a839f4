"""Light cycles drawn in text: walls are solid, and each seat's trail has a line of its own."""

from referee.base.text import plural
from referee.games import highlight
from referee.games.lightcycles.rules import LightCyclesRules

_SHAPES = ("EW", "NS", "ES", "SW", "EN", "NW", "E", "W", "N", "S")
_LINES = ("─│┌┐└┘╶╴╵╷", "═║╔╗╚╝══║║", "━┃┏┓┗┛╺╸╹╻", "╌╎╭╮╰╯╌╌╎╎")
_BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}


def picture(state: LightCyclesRules, seat: int | None) -> str:
    cells = [["██" if sign == "#" else "· " for sign in row] for row in state.rows]
    for owner in range(state.players):
        for (x, y), cell in zip(state.trail(owner), _cells(state, owner), strict=True):
            cells[y][x] = cell
    edge = "██" * (len(cells[0]) + 2)
    arena = [edge, *(f"██{''.join(row)}██" for row in cells), edge]
    return "\n".join([*arena, *(_legend(state, owner) for owner in range(state.players))])


def _cells(state: LightCyclesRules, seat: int) -> list[str]:
    """A trail's squares, two characters wide so that they look square."""
    signs = dict(zip(_SHAPES, _LINES[seat], strict=True))
    cells, came_from = [], ""
    for move in state.paths[seat]:
        shape = "".join(sorted(came_from + move))
        cells.append(signs[shape] + (signs["EW"] if "E" in shape else " "))
        came_from = _BACK[move]
    beside = signs["EW"] if came_from == "E" else " "
    if seat in state.crashes or seat in state.forfeited:
        return [*cells, f"×{beside}"]
    return [*cells, highlight(str(seat)) + beside]


def _legend(state: LightCyclesRules, seat: int) -> str:
    text = f"seat {seat} {_LINES[seat][0] * 3} {plural(len(state.paths[seat]), 'move')}"
    if seat in state.crashes:
        return f"{text}, crashed going {state.crashes[seat]}"
    return f"{text}, forfeited" if seat in state.forfeited else text
