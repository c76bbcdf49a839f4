"""Follows "Add a dialect" in docs/extending.md, in a copy of referee."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from authoring import scripted_bot, write
from support import ROOT

import referee

HERE = Path(__file__).parent
TERSE_BOT = """
import sys
for line in sys.stdin:
    word, *rest = line.split()
    print("ok" if word == "new" else f"take {rest[-1]}", flush=True)
"""
CHATTY_BOT = """
import sys, time
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    word, *rest = line.split()
    {habit}
    print("=", "parrot" if word == "hello" else rest[-1] if word == "choose" else "", flush=True)
    print(flush=True)
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A folder whose referee has two more dialects, each one file and one line."""
    recipe = (ROOT / "docs" / "extending.md").read_text().partition("## Add a dialect")[2]
    folder = tmp_path_factory.mktemp("copy")
    dialects = Path(shutil.copytree(ROOT / "referee", folder / "referee"), "engine/dialects")
    write(dialects / "terse.py", re.search("```python\n(.*?)```", recipe, re.S)[1])
    shutil.copy(HERE / "chatty_dialect.py", dialects / "chatty.py")
    lines = re.search('`("terse": .*?)`', recipe)[1] + '"chatty": "Chatty",'
    table = dialects / "__init__.py"
    table.write_text(table.read_text().replace("DIALECTS = {", "DIALECTS = {" + lines))
    return folder


def tried(copy, dialect, bot, *jobs, start_ms=10_000):
    write("toy.py", bot)
    scripted_bot("rival.py")
    words = [sys.executable, HERE / "try_dialect.py", dialect, str(start_ms), *jobs]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    done = subprocess.run(words, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), referee.load_log("game.yaml")


def test_the_recipes_dialect_meets_our_wire_and_is_checked_and_rerun(copy):
    report, log = tried(copy, "terse", TERSE_BOT, "check", "rerun")
    assert log.result.reason != "forfeit"
    assert {turn.seat for turn in log.turns} == {0, 1}
    assert report["rerun"]["same"]
    assert report["rerun"]["answered"] == sum(turn.seat == 0 for turn in log.turns)
    skipped = {"unknown": "skip", "reuse": "skip"}
    assert report["check"] == dict.fromkeys(("answers", "exits"), "pass") | skipped


def test_a_dialect_may_have_steps_replies_to_everything_and_a_last_word(copy):
    report, log = tried(copy, "chatty", CHATTY_BOT.format(habit=""))
    assert log.result.reason != "forfeit"
    heard = report["stderr"].splitlines()
    assert (*heard[:2], heard[-1]) == ("hello", "sit parrot 0", "bye")
    last = max(number for number, turn in enumerate(log.turns) if turn.seat == 0)
    rivals = [f"saw {turn.move}" for turn in log.turns[:last] if turn.seat == 1]
    assert len(rivals) > 1
    assert [line for line in heard if line.startswith("saw ")] == rivals


@pytest.mark.parametrize(
    ("habit", "kind", "detail"),
    [
        ("word == 'saw' and print('? what')", "protocol", "refused a command"),
        ("word == 'choose' and sys.exit(3)", "crash", "status 3 when `= MOVE` was expected"),
    ],
)
def test_a_forfeit_is_worded_by_the_dialect(copy, habit, kind, detail):
    _, log = tried(copy, "chatty", CHATTY_BOT.format(habit=habit))
    assert (log.turns[-1].seat, log.turns[-1].forfeit) == (0, kind)
    assert detail in log.turns[-1].detail


def test_the_steps_of_a_handshake_share_one_start_time(copy):
    _, log = tried(copy, "chatty", CHATTY_BOT.format(habit="time.sleep(0.6)"), start_ms=1000)
    assert (log.turns[0].seat, log.turns[0].forfeit, log.turns[0].at) == (0, "timeout", "start")
    assert log.turns[0].detail.startswith("no `=` within 1 s")
