"""Displays a game of light cycles: as text for a terminal, and as data for draw.js."""

from referee.base.text import plural
from referee.games import Scene, highlight
from referee.games.lightcycles.rules import LightCyclesRules

# The sides of a square that a trail can join, and each seat's characters for those shapes.
_SHAPES = ("EW", "NS", "ES", "SW", "EN", "NW", "E", "W", "N", "S")
_LINES = ("─│┌┐└┘╶╴╵╷", "═║╔╗╚╝══║║", "━┃┏┓┗┛╺╸╹╻", "╌╎╭╮╰╯╌╌╎╎")
_BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}


def picture(state: LightCyclesRules, seat: int | None) -> str:
    """Draw the map in text, with solid walls and a style of line for each seat's trail."""
    cells = [["██" if symbol == "#" else "· " for symbol in row] for row in state.rows]
    for owner in range(state.players):
        for (x, y), cell in zip(state.trail(owner), _cells(state, owner), strict=True):
            cells[y][x] = cell
    edge = "██" * (len(cells[0]) + 2)
    arena = [edge, *(f"██{''.join(row)}██" for row in cells), edge]
    return "\n".join([*arena, *(_legend(state, owner) for owner in range(state.players))])


def _cells(state: LightCyclesRules, seat: int) -> list[str]:
    """Draw each square of a seat's trail, two characters wide so that it looks square."""
    symbols = dict(zip(_SHAPES, _LINES[seat], strict=True))
    cells, came_from = [], ""
    for move in state.paths[seat]:
        shape = "".join(sorted(came_from + move))
        cells.append(symbols[shape] + (symbols["EW"] if "E" in shape else " "))
        came_from = _BACK[move]
    beside = symbols["EW"] if came_from == "E" else " "
    if seat in state.crashes or seat in state.forfeited:
        return [*cells, f"×{beside}"]
    return [*cells, highlight(str(seat)) + beside]


def _legend(state: LightCyclesRules, seat: int) -> str:
    text = f"seat {seat} {_LINES[seat][0] * 3} {plural(len(state.paths[seat]), 'move')}"
    if seat in state.crashes:
        return f"{text}, crashed going {state.crashes[seat]}"
    return f"{text}, forfeited" if seat in state.forfeited else text


def scene(state: LightCyclesRules) -> Scene:
    """The data that draw.js draws. Nothing is hidden from any seat."""
    seats = range(state.players)
    table = {
        "rows": state.rows,
        "starts": [state.column_and_row(start) for start in state.starts],
        "paths": state.paths,
        "crashes": [state.crashes.get(seat) for seat in seats],
        "forfeited": [seat in state.forfeited for seat in seats],
    }
    return Scene(table, [None] * state.players)
