"""A chess match and a Go match that referee 0.2.0 made. Never regenerate them."""

import shutil
from pathlib import Path

import pytest
from support import run

import referee


@pytest.fixture(autouse=True)
def stored(own_folder):
    shutil.copytree(Path(__file__).with_name("engines-2"), ".", dirs_exist_ok=True)


def extended(out, words):
    """Verify a match, give it two more games, and return its first and last logs."""
    run("verify", out)
    run("match", out, *words.split(), "--games", 4, "--out", out)
    run("verify", out)
    run("report", out)
    return (referee.load_log(f"{out}/games/00000{number}.yaml") for number in (1, 4))


def test_a_go_match_goes_on_with_a_parameter_that_would_now_be_refused():
    options = "--option board_size=3 --option komi=0.5 --set a:set_random_seed=5"
    old, new = extended("go", f"a=gtp:stone.sh b=gtp:stone.sh {options}")
    assert (old.result.scores, new.result.scores) == ([1, 1.5], [9, 0.5])


def test_an_engine_that_passes_as_it_did_is_no_different_in_a_rerun():
    rerun = referee.rerun("go", "gtp:stone.sh", played_as="a")
    assert (len(rerun.games), rerun.different) == (2, [])


def test_a_chess_match_keeps_its_move_time_and_its_book_without_moves():
    old, new = extended(
        "chess", "a=first.sh b=first.sh --bank 8s --increment 80ms --deals book.pgn"
    )
    assert (new.limits.move_ms, new.deal) == (1000, old.deal)
