"""Displays a game of Dendoku: as text for a terminal, and as data for draw.js."""

from itertools import zip_longest

from referee.base.text import plural
from referee.games import Scene, highlight
from referee.games.dendoku.grid import NAMES
from referee.games.dendoku.rules import DendokuRules

_DIGITS: dict[int | None, str] = {None: ".", **{number: str(number) for number in range(10)}}
_AS_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def picture(state: DendokuRules, seat: int | None) -> str:
    """Draw the board in text, with the racks beside it.

    The last tile is in round brackets, and the lines that it scored are in square ones.
    """
    board, racks = _grid(state), _racks(state, seat)
    margin = [""] * min(2, len(board) - len(racks))
    rows = zip_longest(board, margin + racks, fillvalue="")
    drawn = "\n".join(f"{grid}  {beside}".rstrip() for grid, beside in rows) + _scored_lines(state)
    for side, text in _reckoning(state):
        seats = () if side is None else range(side, state.players, state.side_count)
        whose = f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}: " if seats else ""
        drawn += f"\n  {whose}{text}"
    return drawn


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


def _reckoning(state: DendokuRules) -> list[tuple[int | None, str]]:
    """Explain the result of a finished game: the penalty, each team's sum, and any tie.

    Each sentence comes with the side that it is about, if any.
    """
    if state.seat is not None:
        return []
    lines: list[tuple[int | None, str]] = []
    counts, scores, step = [len(rack) for rack in state.racks], state.scores(), state.side_count
    if state.penalty and any(counts):
        lines.append((None, f"Each tile left on a rack costs {plural(state.penalty, 'point')}."))
    if step < state.players:
        own = [
            f"({points} − {state.penalty * count})" if state.penalty * count else str(points)
            for points, count in zip(state.points, counts, strict=True)
        ]
        for side in range(step):
            total = str(scores[side]).replace("-", "−")
            lines.append((side, f"{' + '.join(own[side::step])} = {total}."))
    tiles = state.side_totals(counts)
    playing = [side for side in range(step) if side not in state.forfeited]
    for side in playing:
        if tied := [tiles[it] for it in playing if it != side and scores[it] == scores[side]]:
            if more := sorted(count for count in tied if count > tiles[side]):
                left = f"{tiles[side]} against {' and '.join(map(str, more))}"
                lines.append((side, f"tied on score, and ahead for fewer tiles left, {left}."))
            elif tiles[side] in tied:
                lines.append((side, "tied on score and on tiles left, so it shares its rank."))
    return lines


def scene(state: DendokuRules) -> Scene:
    """The data that draw.js draws. Each seat sees its own rack, and no seat sees the bag.

    Long runs of digits are given as text, which is much quicker to encode than a list.
    """
    table: dict[str, object] = {
        "board": state.board.decode().replace(" ", ""),
        "laid_by": "".join([_DIGITS[seat] for seat in state.laid_by]),
        "last": state.last_square,
        "lines": state.last_lines,
        "points": state.points,
        "counts": [len(rack) for rack in state.racks],
        "penalty": state.penalty,
        "bag": len(state.bag),
    }
    if state.seat is None:
        table["reckoning"] = _reckoning(state)
    return Scene(table, state.racks, bytes(state.bag).translate(_AS_DIGITS).decode())
