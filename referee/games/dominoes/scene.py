"""What draw.js is given to draw."""

from referee.games import Scene
from referee.games.dominoes.rules import DominoesState


def scene(state: DominoesState) -> Scene:
    table = {
        "line": state.line,
        "side": state.last_side,
        "counts": [len(hand) for hand in state.hands],
        "boneyard": len(state.boneyard),
    }
    return Scene(table, [" ".join(hand) for hand in state.hands], " ".join(state.boneyard))
