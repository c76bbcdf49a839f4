from pathlib import Path

import pytest
from fake_engines import Talk, fake, forfeit_in, played

import referee
from referee.engine.limits import Limits
from referee.errors import BotFault, InputError

SMALL = {"board_size": 5, "komi": -0.5}


def engine(known="time_settings\ntime_left"):
    return Talk("gtp", lambda line: f"= {known}\n\n" if line == "list_commands" else "=\n\n")


def game(bot, params=None, **limits):
    return played("go", [bot, fake("gtp", "other")], params, SMALL, **limits)


def test_a_whole_conversation():
    log, heard = game(fake("gtp"), {"fake": {"level": 3}}, move_time="5s", bank="0")
    assert [turn.move for turn in log.turns] == ["A1", "C2", "pass", "pass"]
    assert heard == [
        *("protocol_version", "list_commands", "name"),
        *("level 3", "boardsize 5", "clear_board", "komi -0.5", "time_settings 0 4 1"),
        *("time_left b 4 1", "genmove b", "play w C2", "time_left b 4 1", "genmove b", "quit"),
    ]


@pytest.mark.parametrize(
    ("limits", "settings", "left"),
    [
        (Limits(), "2 1 1", "2 0"),
        (Limits(0, 60_000), "59 0 0", "59 0"),
        (Limits(0, 500), "1 0 0", "1 0"),
        (Limits(200, 0), "0 1 6", "1 6"),
    ],
)
def test_clocks_become_whole_seconds(limits, settings, left):
    talk = engine()
    assert talk.start(limits=(limits, limits))[-1] == f"time_settings {settings}"
    assert talk.turn() == [f"time_left b {left}", "genmove b"]


def test_an_engine_that_knows_no_clock_is_told_of_none_and_is_greeted_once():
    talk = engine(known="genmove")
    talk.start()
    assert talk.start() == ["boardsize 19", "clear_board", "komi 7.5"]
    assert talk.turn() == ["genmove b"]


def test_a_process_is_not_kept_with_a_parameter_of_its_last_game():
    talk = engine()
    talk.start({"level": "1"})
    assert talk.start({"level": "2"})[0] == "level 2"
    with pytest.raises(BotFault):
        talk.start()


def test_the_board_is_set_up_again_when_a_rerun_plays_another_move():
    talk = engine(known="")
    talk.start()
    talk.turn()
    assert talk.hear("= D4\n\n").move == "d4"
    for move in ("C3", "pass"):
        talk.position.play(move)
    assert talk.turn() == ["clear_board", "play b C3", "play w pass", "genmove b"]


@pytest.mark.parametrize("ending", [r"\r\n\r\n\r\n", r"\n"])
def test_an_engine_with_every_harmless_oddity_plays_its_game(ending):
    odd = rf"""
print("=======\n= Fake Go =\nloading", flush=True)
def say(text):
    for letter in f"thinking\n{{text.swapcase()}} {ending}":
        os.write(1, letter.encode())
        time.sleep(0.0002)
"""
    habit = "if word == 'time_left': word = 'refused'"
    log, _ = game(fake("gtp", before=odd, habit=habit), move_time="20s")
    assert [turn.move for turn in log.turns] == ["A1", "C2", "pass", "pass"]


def test_it_may_resign():
    log, _ = game(fake("gtp", habit="if word == 'genmove': moves['b'] = ['Resign']"))
    assert (log.turns[0].resigned, log.result.ranks) == (True, [2, 1])


@pytest.mark.parametrize(
    ("habit", "kind", "detail"),
    [
        (
            "if word == 'genmove': say('? no network')",
            "protocol",
            "'genmove b', saying 'no network'",
        ),
        ("if word == 'play': sys.exit(3)", "crash", "it did not answer 'play w C2'"),
        ("if word == 'play': word = ''", "protocol", "'play w C2', which the rules allow"),
        ("if word == 'genmove': moves['b'] = ['']", "illegal", "gave no move"),
        (
            "if word == 'genmove': moves['b'] = ['A1\\n\\n= B1']",
            "protocol",
            "a reply to no command",
        ),
        ("if word == 'time_left': time.sleep(60)", "timeout", "did not answer 'time_left b"),
    ],
)
def test_any_other_oddity_is_its_forfeit(habit, kind, detail):
    found = forfeit_in(game(fake("gtp", habit=habit), move_time="300ms", bank="0")[0])
    assert found[0] == kind
    assert detail in found[1]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("levle", "refused the GTP command 'levle 1', saying 'unknown command'"),
        ("komi", "--option"),
        ("time_settings", "undone.*--tc"),
        ("set_random_seed", "undone.*--seed"),
        ("fixed_handicap", "undone.*--option komi"),
    ],
)
def test_a_parameter_is_refused_before_play(key, message):
    with pytest.raises(InputError, match=message):
        game(fake("gtp"), {"fake": {key: 1}})


def test_a_board_size_that_it_refuses_is_never_rated():
    bot = fake("gtp", habit="if word == 'boardsize': say('? Weights are for 19x19'); continue")
    with pytest.raises(InputError, match=r"'Weights are for 19x19'; .* --option board_size"):
        referee.match("go", [bot, "random"], options=SMALL, out="run")
    assert not Path("run").exists()


def test_nor_is_one_that_only_a_later_stage_has():
    bot = fake("gtp", habit="if line == 'boardsize 7\\n': word = ''")
    stages = "[round-robin, {format: round-robin, options: {board_size: 7}}]"
    Path("cup.yaml").write_text(f"game: go\nbots: [random, '{bot}']\nstages: {stages}")
    with pytest.raises(InputError, match="refused the GTP command 'boardsize 7'"):
        referee.tournament("cup.yaml", out="cup", sandbox=False)
