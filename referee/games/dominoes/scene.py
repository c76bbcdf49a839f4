"""What draw.js is given to draw."""

from referee.games import Scene
from referee.games.dominoes.rules import DominoesRules


def scene(state: DominoesRules) -> Scene:
    line = state.line.split()
    _, opened, _ = state.events[0]
    table = {
        "line": line,
        "opening": line.index(opened.removeprefix("open ")),
        "last": 0 if state.last_side == "L" else len(line) - 1,
        "counts": [len(hand) for hand in state.hands],
        "boneyard": len(state.boneyard),
    }
    seats = [
        {"hand": hand, "score": score}
        for hand, score in zip(state.hands, state.scores(), strict=True)
    ]
    return Scene(table, seats, state.boneyard)
