"""A log still works after its game gains an option, which then has its default."""

from pathlib import Path

import pytest
from authoring import scripted_bot
from playing import FIVES
from support import run, run_json

import referee

OPTIONS = "options = ("
ADDED = 'Option("bonus", 0, "points to start with"), '


@pytest.fixture
def gained():
    """Log a game of Fives, and return all that seat 0 was sent. Then give Fives a new option."""
    source = FIVES.read_text()
    Path("fives.py").write_text(source)
    scripted_bot(on_line="print(line, end='', file=open(os.environ['HEARD'], 'a'), flush=True)")
    heard = Path("heard.txt").absolute()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEARD", str(heard))
        referee.play("fives.py", ["bot.py", "random"], options={"hand_size": 2}, log="g.yaml")
        sent = heard.read_text()
        heard.unlink()
        source = source.replace(OPTIONS, OPTIONS + ADDED)
        source = source.replace('options["hand_size"]', 'options["hand_size"] + options["bonus"]')
        Path("fives.py").write_text(source)
        yield sent


def test_rerun_sends_exactly_what_the_seat_was_sent(gained):
    words = "rerun", "g.yaml", "--seat", 0, "--game", "fives.py"
    assert "hand_size=2" in gained
    assert run(*words, "--print-input").stdout == gained
    assert run_json(*words, "bot.py")["same"]
    assert Path("heard.txt").read_text() == gained


def test_the_log_verifies_replays_and_gives_its_deal(gained):
    assert "all sound" in run("verify", "g.yaml", "--game", "fives.py").stdout
    assert "Turn 36 of 36" in run("replay", "g.yaml", "--game", "fives.py").stdout
    run("replay", "g.yaml", "--game", "fives.py", "--html", "g.html")
    again = referee.play("fives.py", ["random", "random"], deal="g.yaml")
    assert again.options == {"bonus": 0, "hand_size": 2}
    assert again.deal == referee.load_log("g.yaml").deal
