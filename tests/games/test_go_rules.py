import random

import pytest
from playing import position_for
from sgfmill import boards, common

from referee.games import IllegalMove


def state_after(moves, **options):
    state = position_for("go", {}, **options).state
    for move in moves.split():
        state.play(move)
    return state


def rows_of(board):
    symbols, lines = {"b": "X", "w": "O", None: "."}, range(board.side)
    return "\n".join(
        "row " + "".join(symbols[board.get(row, column)] for column in lines) for row in lines[::-1]
    )


def boards_after(board, colour):
    """By move, less suicides. sgfmill itself knows nothing of ko."""
    found = {}
    for point in board.board_points:
        if board.get(*point) is None:
            after = board.copy()
            after.play(*point, colour)
            if after.get(*point):
                found[common.format_vertex(point)] = after
    return found


def test_random_games_agree_with_sgfmill():
    endings, longest_cycle = set(), 0
    for seed in range(61):
        dice, size = random.Random(seed), 9 if seed == 60 else 2 + seed % 4
        state, board = state_after("", board_size=size, komi=0.5), boards.Board(size)
        seen = {rows_of(board): 0}
        while state.seat is not None and len(state.moves) < 110:
            after = boards_after(board, "bw"[state.seat])
            repeats = {move: seen[rows] for move in after if (rows := rows_of(after[move])) in seen}
            longest_cycle = max([longest_cycle, *(len(seen) - at for at in repeats.values())])
            assert sorted(state.legal()) == sorted({*after, "pass"} - {*repeats})
            move = dice.choice(state.legal()[:-1] or ["pass"])
            assert state.play(move.swapcase()) == move
            board = after.get(move, board)
            seen.setdefault(rows_of(board), len(seen))
            assert state.view(0) == rows_of(board)
            black, white = state.scores()
            assert black - white == board.area_score() - 0.5
        endings.add(state.reason)
    assert endings >= {"passes", "move_limit"}
    assert longest_cycle > 2  # more than a simple ko


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("I5", "from A1 to J9"),
        ("A10", "from A1 to J9"),
        ("D4 d4", "D4 is taken"),
        ("A2 pass B1 A1", "suicide"),
        ("A2 B2 B1 C1 pass A1 B1", "superko"),
    ],
)
def test_a_refusal_says_why(moves, why):
    with pytest.raises(IllegalMove, match=why):
        state_after(moves, board_size=9)


def test_a_whole_komi_can_give_a_draw():
    position = position_for("go", {}, board_size=3, komi=9)
    for move in ("B2", "pass", "pass"):
        position.play(move)
    assert tuple(position.result()) == ([1, 1], [9, 9], "passes")
