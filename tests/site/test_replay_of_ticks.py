"""A game of simultaneous moves in the browser."""

from playing import FORTS
from replays import fits_its_width, open_replay, turn_shown

from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.position import Position

DEAL = {"gold": [[1, 2, 3]] * 3}


def logged(game):
    turns = [
        Turn(seat, move, 1500, f"plan {seat}") for seat, move in enumerate(["a6"] * 2 + ["c6"] * 2)
    ]
    turns += [Turn(0, "b6"), Turn(1, "resign"), Turn(2, forfeit="timeout"), Turn(3, "a3,b3")]
    turns += [Turn(0, "a6"), Turn(3, "c6")]
    position = Position(game, DEAL, 4, {"rounds": 3})
    for turn in turns:
        position.play(turn.move) if turn.move else position.forfeit_turn(turn.forfeit)
    return Log(game.name, [Player(name) for name in "ABCD"], DEAL, turns, position.result())


def test_a_tick_is_one_frame(page, tmp_path):
    game = find_game(FORTS)
    open_replay(page, tmp_path, game, logged(game), "#turn=1")
    assert page.inner_text("#counter") == "1 / 3"
    assert page.locator("#caption .move").all_inner_texts() == ["a6", "a6", "c6", "c6"]
    assert page.locator("#stage .score").all_inner_texts() == ["0.5", "0.5", "1.5", "1.5"]
    assert page.locator("#stage .to-move").count() == 4
    open_replay(page, tmp_path, game, logged(game), "#forfeit=2")
    page.wait_for_selector("#caption .fault")
    assert turn_shown(page) == 2
    assert page.locator("#caption .fault").all_inner_texts() == ["forfeits: ran out of time"]
    statuses = page.locator("#stage .status").all_text_contents()
    assert statuses == ["to move", "resigned", "forfeit", "to move"]
    page.set_viewport_size({"width": 360, "height": 700})
    assert fits_its_width(page)


def test_a_seat_sees_no_move_that_it_was_not_told(page, tmp_path):
    file = tmp_path / "secret.py"
    tell = 'self.tell(seat, f"play {move}")'
    file.write_text(FORTS.read_text().replace(tell, f"seat < 1 and {tell}"))
    game = find_game(file)
    open_replay(page, tmp_path, game, logged(game), "#turn=1", seat=2)
    # Seat 1 made the same move as seat 0, which must not give it away.
    assert page.locator("#caption .move").all_inner_texts() == ["a6", "c6"]
    assert page.locator("#caption .note").all_text_contents() == ["C plan 2"]
