import pytest
from authoring import scripted_bot, write
from fake_engines import fake, forfeit_in, played

HINTS = {"native": "referee's own wire", "uci": "uci:BOT", "gtp": "gtp:BOT"}


def detail_of(game, spec):
    return forfeit_in(played(game, [spec, "random"], start_time="1500ms")[0])[1]


@pytest.mark.parametrize(
    ("speaks", "started_in"),
    [("uci", "native"), ("uci", "gtp"), ("gtp", "native"), ("gtp", "uci"), ("native", "uci")],
)
def test_a_program_with_no_source_to_read_is_named_by_its_answers(speaks, started_in):
    scripted_bot("fake.py") if speaks == "native" else fake(speaks)
    write("start.sh", "exec python3 -S fake.py")
    game = "go" if started_in == "gtp" else "chess"
    assert HINTS[speaks] in detail_of(game, f"{started_in}:start.sh")


def test_a_program_that_stops_at_once_is_named_by_its_source():
    write("old.py", "def calculateMove(gameState): pass")
    assert "aigaming:BOT" in detail_of("dominoes", "old.py")
    strict = scripted_bot(on_line="assert key in ('start', 'go')")
    assert HINTS["native"] in detail_of("go", f"gtp:{strict}")


def test_a_bot_that_fails_in_its_own_dialect_gets_no_such_hint():
    broken = scripted_bot(before="def calculate_move(): pass\nsys.exit(1)")
    assert detail_of("dominoes", broken) == "exited with status 1 when `ready` was expected"
