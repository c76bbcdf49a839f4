"""An outside game in the browser, which shows its conversation from the log alone."""

from dataclasses import replace

from replays import MARKUP, fits_its_width, open_replay

from referee.engine.limits import Limits
from referee.engine.logs.model import Exchange, Log, LoggedProgram, Player, Result, Turn
from referee.engine.replay import game_of

TURNS = [
    Turn(0, "north\ngo", 10_500_000, exchange=Exchange("secret 0\n" + "x" * 500 + "\n")),
    Turn(1, MARKUP, 900, exchange=Exchange(f"secret 1\n{MARKUP}\n", "no such place")),
    Turn(0, "south", 700, exchange=Exchange("again\n")),
]
LOG = Log(
    "maze",
    [Player("Ann"), Player("Bob")],
    {"seed": 7},
    TURNS,
    Result([1, 2], [0, 0], "finished"),
    limits=Limits(move_ms=100),
    program=LoggedProgram("judge"),
)


def show(page, folder, log, turn, seat=None):
    open_replay(page, folder, game_of(log, "game.yaml"), log, f"#turn={turn}", seat)


def test_with_no_picture_the_stage_has_each_seats_last_exchange(page, tmp_path):
    show(page, tmp_path, LOG, 2)
    texts = page.locator("#stage pre").all_text_contents()
    assert texts == ["secret 0\n" + "x" * 500, "north\ngo", f"secret 1\n{MARKUP}", MARKUP]
    assert page.inner_text("#caption .detail") == "no such place"
    assert page.inner_text("#prompts pre").strip() == "again"
    assert page.inner_text("#prompts .time-left") == "100 ms for this move, 1.60 s in the bank"
    assert page.locator("#injected").count() == 0
    page.set_viewport_size({"width": 360, "height": 700})
    assert fits_its_width(page)


def test_a_judges_picture_is_shown_but_not_in_a_seats_view(page, tmp_path):
    drawn = TURNS[1]._replace(exchange=TURNS[1].exchange._replace(picture="the whole maze"))
    log = replace(LOG, turns=[TURNS[0], drawn, TURNS[2]], program=LoggedProgram("runner"))
    show(page, tmp_path, log, 2)
    assert page.inner_text("#stage pre") == "the whole maze"
    assert page.inner_text("#prompts .time-left") == "on the runner’s clock"
    page.select_option("#view", "0")
    page.wait_for_selector("#stage .conversation")
    chosen = page.inner_text("main")
    page.goto("about:blank")  # or the same address would not be loaded again
    show(page, tmp_path, log, 2, seat=0)
    for seen in (chosen, page.inner_text("main")):
        assert "secret 0" in seen
        assert not any(text in seen for text in ("secret 1", "whole maze", "no such", "injected"))
