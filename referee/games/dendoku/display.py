"""Displays a game of Dendoku: as text for a terminal, and as data for draw.js."""

from itertools import zip_longest

from referee.games import Scene, highlight
from referee.games.dendoku.grid import NAMES
from referee.games.dendoku.rules import DendokuRules

_DIGITS: dict[int | None, str] = {None: ".", **{number: str(number) for number in range(10)}}


def picture(state: DendokuRules, seat: int | None) -> str:
    """Draw the board in text, with the racks beside it.

    The last tile is in round brackets, and the lines that it scored are in square ones.
    """
    board, racks = _grid(state), _racks(state, seat)
    margin = [""] * min(2, len(board) - len(racks))
    rows = zip_longest(board, margin + racks, fillvalue="")
    return "\n".join(f"{grid}  {beside}".rstrip() for grid, beside in rows) + _scored_lines(state)


def _grid(state: DendokuRules) -> list[str]:
    scored = {square for line in state.last_lines for square in line}
    cells = []
    for square, symbol in enumerate(state.board.decode().replace(" ", "").replace(".", "·")):
        if square == state.last_square:
            cells.append(highlight(f"({symbol})"))
        else:
            cells.append(highlight(f"[{symbol}]") if square in scored else f" {symbol} ")
    rows = ["    a  b  c   d  e  f   g  h  i"]
    for row in range(9):
        if row % 3 == 0:
            rows.append(_border("├┼┤" if row else "┌┬┐"))
        thirds = ("".join(cells[at : at + 3]) for at in range(9 * row, 9 * row + 9, 3))
        rows.append(f"{row + 1} │{'│'.join(thirds)}│")
    return [*rows, _border("└┴┘")]


def _border(corners: str) -> str:
    return f"  {corners[0]}{corners[1].join(['─' * 9] * 3)}{corners[2]}"


def _racks(state: DendokuRules, seat: int | None) -> list[str]:
    rows = []
    for side in range(state.side_count):
        partners = range(side, state.players, state.side_count)
        for owner in partners:
            rack = state.racks[owner]
            tiles = " ".join(str(number) if seat in (None, owner) else "░" for number in rack)
            rows.append(f"seat {owner} {state.points[owner]:>4} points  {tiles}")
        if len(partners) > 1:
            rows.append(f"  team {state.side_totals(state.points)[side]:>4}")
    left = len(state.bag)
    return [*rows, "", f"bag    {left:>4} {'tile' if left == 1 else 'tiles'}"]


def _scored_lines(state: DendokuRules) -> str:
    lines = ["-".join(NAMES[square] for square in line) for line in state.last_lines]
    return "\n  scored " + ", ".join(lines) if lines else ""


def scene(state: DendokuRules) -> Scene:
    """The data that draw.js draws. Each seat sees its own rack, and no seat sees the bag.

    Long runs of digits are given as text, which is much quicker to encode than a list.
    """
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
