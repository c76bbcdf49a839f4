"""How two sides agree on the dead stones at the end of a game of Go."""

from pathlib import Path

import pytest
from fake_engines import fake, played
from playing import position_for
from sgfmill import sgf

import referee
from referee.engine.game_process import find_game
from referee.engine.replay import judge
from referee.games import IllegalMove
from referee.runs.one_game import save_game

# White's two stones lie beside Black's one.
STONES = ("B2", "A1", "pass", "A2")


def after(*moves):
    position = position_for("go", {}, board_size=3, komi=0.5)
    for move in (*STONES, *moves):
        position.play(move)
    return position.state


def test_plain_passes_leave_every_stone_alive():
    state = after("pass", "pass")
    assert (state.reason, state.scores()) == ("passes", [1, 2.5])


def test_stones_that_both_call_dead_are_removed_and_one_names_its_group():
    state = after("pass ask", "pass ask", "dead a1", "DEAD A2 A1 A1")
    assert (state.reason, state.scores(), state.captures) == ("passes", [9, 0.5], [2, 0])


def test_when_the_sides_differ_play_goes_on_once_and_then_all_stones_live():
    dispute = ("pass ask", "pass", "dead A1")
    assert (after(*dispute).seat, after(*dispute, "pass").seat) == (0, 1)
    state = after(*dispute, *dispute)
    assert (state.reason, state.scores()) == ("passes", [1, 2.5])


def test_a_stone_between_two_passes_cancels_the_first():
    assert after("pass ask", "C3", "pass", "pass").reason == "passes"


@pytest.mark.parametrize("move", ["pass", "C3", "dead C3", "dead Z9", ""])
def test_only_stones_can_be_named(move):
    with pytest.raises(IllegalMove, match="both have passed"):
        after("pass ask", "pass", move)


def engine(name, answer="say('= C2\\nZ9 E5')"):
    """A fake engine, in whose game Black has A1 and White has C2."""
    before = "known += ['final_status_list', 'kgs-genmove_cleanup']"
    habit = f"""
    if word == 'final_status_list': {answer}; continue
    if word == 'kgs-genmove_cleanup': word = 'genmove'"""
    return fake("gtp", name, before, habit)


def game(*bots, **limits):
    log, heard = played("go", bots, options={"board_size": 5, "komi": 0.5}, **limits)
    judge(log, find_game("go"))
    return log, heard


def test_two_engines_agree_off_the_clock_and_the_record_shows_it():
    slow = engine("slow", "time.sleep(0.6); say('= c2')")
    log, _ = game(slow, engine("other"), move_time="400ms", bank="0")
    assert [(turn.move, turn.us) for turn in log.turns[4:5]] == [("dead C2", 0)]
    assert log.result == ([1, 2], [25, 0.5], "passes")
    save_game(Path("game.yaml"), log)
    referee.export("game.yaml", "game.sgf")
    record = sgf.Sgf_game.from_bytes(Path("game.sgf").read_bytes())
    assert (record.get_root().get("RE"), record.get_root().get("DT")) == ("B+24.5", log.date)
    assert (1, 2) in record.get_last_node().get("TB")


def test_an_engine_is_told_to_clean_up_when_the_other_side_cannot_be_asked():
    log, heard = game(engine("asked"), fake("gtp", "plain"))
    asking = [line for line in heard if "genmove" in line or "final" in line]
    assert asking[2:] == [
        "final_status_list dead",
        "kgs-genmove_cleanup b",
        "final_status_list dead",
    ]
    assert log.result.scores == [1, 1.5]


@pytest.mark.parametrize("answer", ["say('? C2 is unclear')", "sys.exit(1)", "time.sleep(60)"])
def test_an_engine_that_fails_to_answer_says_that_all_stones_live(answer):
    log, _ = game(engine("mute", answer), fake("gtp", "plain"), start_time="1s")
    assert (log.turns[-1].move, log.result) == ("dead", ([2, 1], [1, 1.5], "passes"))


def test_a_late_answer_is_not_taken_for_the_next_move():
    late = engine("late", "time.sleep(1.3 * len(known[9:])); del known[9:]; say('= C2')")
    log, _ = game(late, engine("other"), start_time="1s", move_time="9s")
    assert [turn.move for turn in log.turns[4:8]] == ["dead", "dead C2", "pass ask", "pass ask"]
    assert log.result.scores == [25, 0.5]
