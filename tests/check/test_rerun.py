import json
import os
import signal
from pathlib import Path

import pytest
from authoring import FIVES, scripted_bot, write
from support import leftovers, run, run_json, start

from referee import load_log


def recorder(name, **hooks):
    """A bot that keeps its input in NAME.txt."""
    keep = f"open('{name}.txt', 'a').write(line)"
    return scripted_bot(f"{name}.py", on_line=keep, **hooks)


def play(*words):
    return run_json("play", *words, "--log", "game.yaml", "--seed", "7")


def printed_input(seat, *flags):
    return run("rerun", "game.yaml", "--seat", seat, "--print-input", *flags).stdout


def test_the_input_is_exactly_what_each_seat_was_sent():
    bots = [
        recorder("0", on_go="time.sleep(0.05 * (moves < 4))"),
        recorder("1", on_go="assert moves < 3"),
        recorder("2", ready="move 1@a1"),
        recorder("3"),
    ]
    play("dendoku", *bots, "--move-time", "20ms", "--bank", "1m", "--option", "rack_size=3")
    for seat in range(4):
        assert printed_input(seat) == Path(f"{seat}.txt").read_text()
    assert len({line for line in printed_input(0).splitlines() if line.startswith("go ")}) >= 4
    os.rename("0.txt", "live.txt")
    assert run_json("rerun", "game.yaml", "0.py", "--seat", 0)["same"]
    assert Path("0.txt").read_text() == Path("live.txt").read_text()


def test_a_bot_that_follows_its_seed_repeats_itself_and_another_does_not():
    log = play("dendoku", "random", "random")
    assert "in none of" in run("rerun", "game.yaml", "random", "--seat", 1).stdout
    bot = scripted_bot(on_go="print('note first')")
    report = run_json("rerun", "game.yaml", bot, "--seat", 1)
    firsts = [line.split()[1] for line in printed_input(1).splitlines() if line.startswith("legal")]
    turns = [(n, turn["move"]) for n, turn in enumerate(log["turns"], 1) if turn["seat"] == 1]
    expected = [(n, old, new) for (n, old), new in zip(turns, firsts, strict=True) if old != new]
    assert [(d["turn"], d["logged"], d["move"]) for d in report["differences"]] == expected
    first_row = run("rerun", "game.yaml", bot, "--seat", 1).stdout.splitlines()[1]
    assert first_row.split() == [*map(str, expected[0]), "first"]


def test_the_forfeited_turn_is_sent_with_no_clock():
    bot = scripted_bot(on_go="time.sleep(0.3)")
    play("dominoes", bot, "random", "--move-time", "50ms", "--bank", "0")
    (change,) = run_json("rerun", "game.yaml", bot, "--seat", 0)["differences"]
    assert (change["logged"], change["forfeit"], change["illegal"]) == (None, "timeout", None)


def test_a_crash_is_shown_with_its_stderr():
    play("dominoes", "random", "random")
    done = run("rerun", "game.yaml", scripted_bot(on_go="1 / (moves - 2)"), "--seat", 0)
    assert "(crash): exited with status 1" in done.stdout
    assert "ZeroDivisionError" in done.stderr


def test_another_programs_log_needs_no_seed_times_or_tidy_moves():
    log = play("dominoes", scripted_bot(), "random")
    bare = {key: log[key] for key in ("format", "game", "players", "deal", "result")}
    bare["turns"] = [{"seat": t["seat"], "move": t["move"].lower()} for t in log["turns"]]
    write("game.yaml", json.dumps(bare))
    done = run(
        "rerun", "game.yaml", scripted_bot(on_go="move = move[2::-1] + move[3]"), "--seat", 0
    )
    assert "in none of" in done.stdout
    assert "has no seed" in done.stderr
    assert "go 1000 2000" in printed_input(0)


def test_a_file_game_must_be_named():
    play(FIVES, "random", "random")
    assert "--game FILE" in run("rerun", "game.yaml", "random", "--seat", 0, expect=2).stderr
    assert run_json("rerun", "game.yaml", "random", "--seat", 0, "--game", FIVES)["same"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["random", "--seat", "2"], "no seat 2"),
        (["--seat", "0"], "name a BOT"),
        (["human", "--seat", "0"], "person"),
    ],
)
def test_bad_usage(words, message):
    play("dominoes", "random", "random")
    assert message in run("rerun", "game.yaml", *words, expect=2).stderr


def test_a_log_against_the_rules_starts_no_bot():
    play("dominoes", "random", "random")
    move = load_log("game.yaml").turns[2].move
    write("game.yaml", Path("game.yaml").read_text().replace(f'move: "{move}"', 'move: "7-7L"'))
    assert "turn 3" in run("rerun", "game.yaml", recorder("0"), "--seat", 0, expect=1).stderr
    assert not Path("0.txt").exists()


def test_a_long_silence_is_mentioned_and_can_be_interrupted():
    play("dominoes", "random", "random")
    with start("rerun", "game.yaml", scripted_bot(on_go="continue"), "--seat", 0) as process:
        assert "Still waiting for a move" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert not leftovers()
