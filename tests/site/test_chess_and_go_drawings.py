import pytest
from replays import fits_its_width, open_replay, played
from test_drawings import EVERY_TURN

from referee.engine.game_process import find_game
from referee.engine.replay import walk
from referee.games.chess.board import NAMES

CHESS, GO = find_game("chess"), find_game("go")
MOVES = "e2e4 d7d5 e4e5 f7f5 e5f6 b8c6 f6g7 c8e6 g7h8q d8d7 g1f3 e8c8 resign"
PIECES = """() => Object.fromEntries(
  all("[data-piece]").map(({ dataset }) => [dataset.square, dataset.piece]))"""
STONES = """() => ["black", "white"].map((colour) =>
  all(`.stone.${colour}`).map((stone) => stone.dataset.point))"""


def chess_log():
    moves = iter(MOVES.split())
    return played(CHESS, choose=lambda legal: next(moves))


def test_every_chess_position_is_drawn_and_black_sees_it_from_its_side(page, tmp_path):
    log = chess_log()
    expected = [
        {
            name: piece
            for name, piece in zip(NAMES, step.state.board.squares, strict=True)
            if piece != "."
        }
        for step in walk(log, CHESS)
    ]
    open_replay(page, tmp_path, CHESS, log, "#turn=0")
    assert page.evaluate(EVERY_TURN % PIECES, len(expected) - 1) == expected
    for seat in (0, 1):
        open_replay(page, tmp_path, CHESS, log, seat=seat)
        white, black = (page.locator(f"[data-piece={king}]").bounding_box() for king in "Kk")
        assert (white["y"] < black["y"]) == (seat == 1)


def test_every_go_position_is_drawn(page, tmp_path):
    log = played(GO, board_size=5)
    expected = [
        [
            [name for name, point in step.state.grid.points.items() if point & stones]
            for stones in step.state.stones
        ]
        for step in walk(log, GO)
    ]
    assert len(expected) > 20
    open_replay(page, tmp_path, GO, log, "#turn=0")
    assert page.evaluate(EVERY_TURN % STONES, len(expected) - 1) == expected
    shown = [page.locator(f".board :is(.stone, .area).{c}").count() for c in ("black", "white")]
    assert [shown[0], shown[1] + 7.5] == log.result.scores


@pytest.mark.parametrize("game", [CHESS, GO], ids=["chess", "go"])
def test_the_board_stays_on_the_stage(page, tmp_path, game):
    open_replay(page, tmp_path, game, played(game, forfeit_at=3, names=["a" * 60, "b"]))
    for width, height in ((360, 740), (900, 1100), (1000, 800), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        stage, board = page.evaluate(
            "['#stage', '.board'].map((css) => document.querySelector(css).getBoundingClientRect())"
        )
        assert stage["left"] <= board["left"] < board["right"] <= stage["right"]
        assert stage["top"] <= board["top"] < board["bottom"] <= stage["bottom"]
        assert board["width"] > 280 and fits_its_width(page)
