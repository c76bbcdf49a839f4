"""What draw.js is given to draw. Nothing is hidden from either seat."""

from referee.games import Scene
from referee.games.chess.display import last_move
from referee.games.chess.rules import ChessRules


def scene(state: ChessRules) -> Scene:
    board = state.board
    table = {
        "squares": board.squares,
        "checked": board.colour if board.in_check() else None,
        "move": state.moves[-1] if state.moves else None,
        "written": last_move(state),
    }
    return Scene(table, [None, None])
