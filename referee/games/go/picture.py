"""Go drawn in text. Stones are X and O, since a filled circle is white on a dark terminal."""

from referee.games import highlight
from referee.games.go.grid import COLUMNS
from referee.games.go.rules import COLOURS, GoRules
from referee.games.scores import in_decimals


def picture(state: GoRules, seat: int | None) -> str:
    grid, stars, last = state.grid, state.grid.stars(), state.moves[-1:]
    rows = []
    for number, row in zip(range(grid.size, 0, -1), grid.rows(*state.stones), strict=True):
        signs = []
        for column, sign in zip(COLUMNS, row, strict=False):
            name = f"{column}{number}"
            sign = sign.replace(".", "+" if name in stars else "·")
            signs.append(highlight(sign) if name in last else sign)
        rows.append(f"{number:>2} {' '.join(signs)}")
    rows[0] += f"   X Black, seat 0: captured {state.captures[0]}"
    rows[1] += f"   O White, seat 1: captured {state.captures[1]}, komi {in_decimals(state.komi)}"
    rows.append(f"   {' '.join(COLUMNS[: grid.size])}")
    if last:
        rows.append(f"move {len(state.moves)}: {COLOURS[1 - len(state.moves) % 2]} {last[0]}")
    return "\n".join(rows)
