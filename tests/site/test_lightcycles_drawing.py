import pytest
from replays import fits_its_width, open_replay
from test_drawings import EVERY_TURN

import referee
from referee.engine.game_process import find_game
from referee.engine.replay import walk

GAME = find_game("lightcycles")
SEEN = """() => ({
  heads: all(".cycle").map((cycle) => cycle.dataset.square.split(" ").map(Number)),
  trails: all(".trail .glow").map((trail) => Math.round(trail.getTotalLength())),
  crashed: all(".crash").map((crash) => +crash.dataset.seat),
  scores: all(".rider .score").map((score) => +score.textContent),
})"""


def test_every_tick_is_drawn_as_the_rules_have_it(page, tmp_path):
    log = referee.play("lightcycles", ["dodger"] * 4, seed="drawn", clock=False)
    expected = [
        {
            "heads": [list(step.state.trail(seat)[-1]) for seat in range(4)],
            "trails": step.state.scores(),
            "crashed": sorted(step.state.crashes),
            "scores": step.state.scores(),
        }
        for step in walk(log, GAME)
    ]
    assert len(expected) > 10 and len(expected[-1]["crashed"]) >= 3
    open_replay(page, tmp_path, GAME, log, "#turn=0")
    assert page.evaluate(EVERY_TURN % SEEN, len(expected) - 1) == expected


@pytest.mark.parametrize("rows", [["0" + "." * 58 + "1"], ["0", *"." * 58, "1"]])
def test_a_map_of_any_shape_stays_on_the_stage(page, tmp_path, rows):
    (tmp_path / "long.txt").write_text("\n".join(rows))
    log = referee.play("lightcycles", ["dodger"] * 2, deal="long.txt", clock=False)
    for width, height in ((360, 740), (1000, 800), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        open_replay(page, tmp_path, GAME, log)
        stage, rim = (page.locator(name).bounding_box() for name in ("#stage", ".arena .rim"))
        for start, size in (("x", "width"), ("y", "height")):
            assert stage[start] <= rim[start] < rim[start] + rim[size] <= stage[start] + stage[size]
        assert fits_its_width(page)
