"""Displays a game of Go: as text for a terminal, and as data for draw.js."""

from referee.games import Scene, highlight
from referee.games.go.grid import COLUMNS
from referee.games.go.rules import COLOURS, GoRules
from referee.games.scores import in_decimals


def picture(state: GoRules, seat: int | None) -> str:
    """Draw the board in text.

    Stones are X and O, since a filled circle looks white on a dark terminal.
    """
    grid, stars, last = state.grid, state.grid.stars(), state.moves[-1:]
    rows = []
    for number, row in zip(range(grid.size, 0, -1), grid.rows(*state.stones), strict=True):
        symbols = []
        for column, symbol in zip(COLUMNS, row, strict=False):
            name = f"{column}{number}"
            symbol = symbol.replace(".", "+" if name in stars else "·")
            symbols.append(highlight(symbol) if name in last else symbol)
        rows.append(f"{number:>2} {' '.join(symbols)}")
    rows[0] += f"   X Black, seat 0: captured {state.captures[0]}"
    rows[1] += f"   O White, seat 1: captured {state.captures[1]}, komi {in_decimals(state.komi)}"
    rows.append(f"   {' '.join(COLUMNS[: grid.size])}")
    if last:
        rows.append(f"move {len(state.moves)}: {COLOURS[1 - len(state.moves) % 2]} {last[0]}")
    if state.removed:
        rows.append(f"removed as dead: {' '.join(grid.names(state.removed))}")
    return "\n".join(rows)


def scene(state: GoRules) -> Scene:
    """The data that draw.js draws. Nothing is hidden from either seat."""
    grid, is_counted = state.grid, state.reason in ("passes", "move_limit")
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
