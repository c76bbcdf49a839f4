"""What draw.js is given to draw. Nothing is hidden from any seat."""

from referee.games import Scene
from referee.games.lightcycles.rules import LightCyclesRules


def scene(state: LightCyclesRules) -> Scene:
    seats = range(state.players)
    table = {
        "rows": state.rows,
        "starts": [state.place(start) for start in state.starts],
        "paths": state.paths,
        "crashes": [state.crashes.get(seat) for seat in seats],
        "forfeited": [seat in state.forfeited for seat in seats],
    }
    return Scene(table, [None] * state.players)
