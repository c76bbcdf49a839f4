"""A league that takes strangers' programs plays them in the sandbox, unless it is told not to."""

from pathlib import Path

import pytest
from authoring import scripted_bot
from support import need_sandbox, run

import referee

# It offers to be reused, and tells how many games its process has had and where it runs.
TELLER = {"ready": "ready reuse", "on_go": "print('note', games, os.getcwd() == '/bot')"}


@pytest.fixture(autouse=True)
def uploads():
    need_sandbox()
    for name in ("entries/ann.py", "entries/bob.py", "mine.py"):
        scripted_bot(name, **TELLER)
    for name in ("Ana Lima_1", "Bo Berg_2"):
        scripted_bot(f"download/{name}_assignsubmission_file/bot.py", **TELLER)


def league(*words):
    """Play four more games. Returns whether any process was reused, and whether in the sandbox."""
    before = set(Path("out/games").rglob("*.yaml"))
    run("league", "dominoes", *words, "--games", 4, "--jobs", 1, "--out", "out")
    logs = map(referee.load_log, set(Path("out/games").rglob("*.yaml")) - before)
    notes = [turn.note.split() for log in logs for turn in log.turns if turn.note]
    [in_sandbox] = {where == "True" for _, where in notes}
    return any(games != "1" for games, _ in notes), in_sandbox


@pytest.mark.parametrize("bots", ["entries/*", "download"])
def test_uploads_get_the_sandbox_and_a_new_process_for_each_game(bots):
    assert league(bots) == (False, True)
    assert league() == (False, True)


def test_no_sandbox_is_remembered_until_it_is_undone():
    assert league("entries/*", "--no-sandbox") == (True, False)
    assert league("entries/*") == (True, False)
    assert league("--sandbox") == (False, True)
    assert league() == (False, True)


def test_an_authors_league_needs_no_sandbox_until_uploads_join_it():
    assert league("mine.py", "entries/ann.py", "--no-sandbox") == (True, False)
    assert league("entries/b*") == (False, True)
    run("verify", "out")
