"""Displays a game of Dominoes: as text for a terminal, and as data for draw.js."""

from referee.games import Scene, highlight
from referee.games.dominoes.rules import DominoesRules

_LINE_TILES_PER_ROW = 14
_HAND_TILES_PER_ROW = 10


def picture(state: DominoesRules, seat: int | None) -> str:
    """Draw the line, the hands and the boneyard in text, shading what `seat` cannot see."""
    rows = _line(state)
    for owner, hand in enumerate(state.hands):
        rows += _pile(f"seat {owner}", hand, shown=seat in (None, owner))
    return "\n".join(rows + _pile("boneyard", state.boneyard, shown=seat is None))


def _line(state: DominoesRules) -> list[str]:
    boxes = [["┌─┬─┐", f"│{tile[0]}│{tile[2]}│", "└─┴─┘"] for tile in state.line.split()]
    latest = 0 if state.last_side == "L" else -1
    _, face, _ = boxes[latest]
    boxes[latest] = [highlight(part) for part in ("┏━┯━┓", f"┃{face[1:-1]}┃", "┗━┷━┛")]
    rows = []
    for start in range(0, len(boxes), _LINE_TILES_PER_ROW):
        stop = start + _LINE_TILES_PER_ROW
        top, middle, bottom = map("".join, zip(*boxes[start:stop], strict=True))
        before, after = "L" if start == 0 else "…", "R" if stop >= len(boxes) else "…"
        rows += [f"  {top}", f"{before} {middle} {after}", f"  {bottom}"]
    return rows


def _pile(label: str, tiles: list[str], shown: bool) -> list[str]:
    faces = [f"[{tile[0]}|{tile[2]}]" if shown else "[░░░]" for tile in tiles] or ["(empty)"]
    return [
        f"{label if start == 0 else '':<9} {' '.join(faces[start : start + _HAND_TILES_PER_ROW])}"
        for start in range(0, len(faces), _HAND_TILES_PER_ROW)
    ]


def scene(state: DominoesRules) -> Scene:
    """The data that draw.js draws. Each seat sees its own hand, and no seat sees the boneyard."""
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
