"""Displays a game of chess: as text for a terminal, and as data for draw.js."""

from referee.games import Scene, highlight
from referee.games.chess.board import BLACK, COLOURS, EMPTY, NAMES
from referee.games.chess.rules import ChessRules
from referee.games.chess.san import san_of


def picture(state: ChessRules, seat: int | None) -> str:
    """Draw the board in text, with the seat's own pieces at the bottom.

    Pieces are letters, since many fonts lack the chess symbols, or swap their colours.
    """
    step = -1 if seat == BLACK else 1
    ranks = [range(at, at + 8)[::step] for at in range(0, 64, 8)][::step]
    rows = [
        f"{NAMES[rank[0]][1]} │ {' '.join(_square(state, square) for square in rank)} │"
        for rank in ranks
    ]
    top, bottom = ("Black, seat 1: kqrbnp", "White, seat 0: KQRBNP")[::step]
    rows[0] += f"  {top}"
    rows[-1] += f"  {bottom}"
    files = " ".join("abcdefgh"[::step])
    return "\n".join([f"  ┌{'─' * 17}┐", *rows, f"  └{'─' * 17}┘", f"    {files}", _status(state)])


def _last_move(state: ChessRules) -> str | None:
    """The last move as a scoresheet has it, such as `12… Nf6`, or None before the first."""
    if not state.moves:
        return None
    before = state.boards[-2]
    san = san_of(before, state.moves[-1], state.board)
    return f"{before.move_number}{'.…'[before.colour]} {san}"


def _square(state: ChessRules, square: int) -> str:
    symbol = state.board.squares[square].replace(EMPTY, "·")
    return highlight(symbol) if state.moves and NAMES[square] in state.moves[-1] else symbol


def _status(state: ChessRules) -> str:
    now = state.reason.replace("_", " ") or f"{COLOURS[state.board.colour]} to move"
    return ", ".join(filter(None, [_last_move(state), None if state.forfeited else now]))


def scene(state: ChessRules) -> Scene:
    """The data that draw.js draws. Nothing is hidden from either seat."""
    board = state.board
    table = {
        "squares": board.squares,
        "checked": board.colour if board.in_check() else None,
        "move": state.moves[-1] if state.moves else None,
        "written": _last_move(state),
    }
    return Scene(table, [None, None])
