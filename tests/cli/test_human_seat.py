import json
from pathlib import Path

from playing import dealt
from support import run

from referee import load_log


def test_a_person_retries_has_no_clock_and_sees_only_their_own_tiles():
    typed = "6-6L\nnonsense\n?\n2-0 l\n" + "1\n" * 30
    limits = ["--move-time", "1ms", "--bank", "0"]
    done = run(
        *["play", "dominoes", "Ann=human", "Bob=human", "--seed", 7, "--log", "g.yaml", *limits],
        input="0-4L\n" + typed,
    )
    log = load_log("g.yaml")
    assert [turn.move for turn in log.turns[:2]] == ["0-4L", "0-2L"]
    assert all(turn.move and turn.ms is None for turn in log.turns)
    assert "'6-6L' is not legal: 6-6 is not in the hand" in done.stdout
    assert "#1 0-2L  #2 0-6L" in done.stdout
    first_screen, deal = done.stdout.partition("Bob, your move")[0], dealt("dominoes", 7)
    for tile in [*deal["hands"][0], *deal["hands"][1], *deal["boneyard"]]:
        assert (f"[{tile[0]}|{tile[2]}]" in first_screen) == (tile in deal["hands"][1])


def test_a_bare_number_picks_only_from_a_list_that_was_shown():
    words = ["play", "dendoku", "human", "greedy", "--seed", 1, "--json"]
    done = run(*words, input="5\n?\n2\n" + "#1\n" * 81)
    assert done.stderr.count("is not legal") == 1
    assert "'5' is not legal" in done.stderr
    second_listed = done.stderr.partition("#2 ")[2][:4]
    moves = [turn["move"] for turn in json.loads(done.stdout)["turns"] if turn["seat"] == 0]
    assert moves[0] == second_listed
    assert "greedy: draw " not in done.stderr


def test_leaving_early_writes_nothing():
    done = run("play", "dominoes", "human", "heavy", "--seed", 7, input="1\n", expect=1)
    assert "input ended before the game did" in done.stderr
    assert list(Path("referee-out").iterdir()) == []
