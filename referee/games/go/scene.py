"""What draw.js is given to draw. Nothing is hidden from either seat."""

from referee.games import Scene
from referee.games.go.rules import GoRules


def scene(state: GoRules) -> Scene:
    grid, is_counted = state.grid, state.reason and not state.forfeited
    table = {
        "rows": grid.rows(*state.stones),
        "areas": grid.rows(*state.areas()) if is_counted else None,
        "stars": grid.stars(),
        "move": state.moves[-1] if state.moves else None,
        "played": len(state.moves),
        "captures": list(state.captures),
        "komi": state.komi,
    }
    return Scene(table, [None, None])
