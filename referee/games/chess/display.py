"""Chess drawn in text. Pieces are letters: many fonts lack the symbols, or swap their colours."""

from referee.games import Scene, highlight
from referee.games.chess.board import BLACK, COLOURS, EMPTY, NAMES
from referee.games.chess.rules import ChessRules
from referee.games.chess.san import san_of


def picture(state: ChessRules, seat: int | None) -> str:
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


def last_move(state: ChessRules) -> str | None:
    """As a scoresheet has it, such as `12… Nf6`."""
    if not state.moves:
        return None
    before = state.boards[-2]
    return f"{before.move_number}{'.…'[before.colour]} {san_of(before, state.moves[-1])}"


def _square(state: ChessRules, square: int) -> str:
    sign = state.board.squares[square].replace(EMPTY, "·")
    return highlight(sign) if state.moves and NAMES[square] in state.moves[-1] else sign


def _status(state: ChessRules) -> str:
    now = state.reason.replace("_", " ") or f"{COLOURS[state.board.colour]} to move"
    return ", ".join(filter(None, [last_move(state), None if state.forfeited else now]))


def scene(state: ChessRules) -> Scene:
    board = state.board
    table = {
        "squares": board.squares,
        "checked": board.colour if board.in_check() else None,
        "move": state.moves[-1] if state.moves else None,
        "written": last_move(state),
    }
    return Scene(table, [None, None])
