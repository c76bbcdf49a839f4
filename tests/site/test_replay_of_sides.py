"""Partners in the browser."""

from dataclasses import replace

from replays import open_replay, played

from referee.engine.game_process import find_game
from referee.engine.logs.model import Player
from referee.engine.replay import position_after

DENDOKU = find_game("dendoku")


def in_pairs(**more):
    return replace(played(DENDOKU, team_size=2, **more), players=list(map(Player, "ABAB")))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_partners_are_together_with_one_colour_one_score_and_one_win(page, tmp_path):
    log = in_pairs()
    open_replay(page, tmp_path, DENDOKU, log, "#turn=40")
    assert texts(page, "h1") == ["A vs B"]
    assert texts(page, ".rack .name") == ["A[0]", "A[2]", "B[1]", "B[3]"]
    colour = "racks => racks.map((rack) => getComputedStyle(rack).getPropertyValue('--seat'))"
    first, partner, second, its_partner = page.eval_on_selector_all(".rack", colour)
    assert first == partner != second == its_partner
    a, b, c, d = position_after(log, DENDOKU, 40).state.points
    assert texts(page, ".rack .score") == [str(a + c)] * 2 + [str(b + d)] * 2
    page.keyboard.press("End")
    assert texts(page, ".outcome b") == [f"{log.names[log.result.ranks.index(1)]} wins"]
    assert sorted(texts(page, ".rack .status")) == ["2nd", "2nd", "winner", "winner"]


def test_a_seat_sees_nothing_of_its_partners(page, tmp_path):
    open_replay(page, tmp_path, DENDOKU, in_pairs(), "#turn=12&seat=0")
    assert "".join(texts(page, '.rack[data-seat="0"] .rack-tile')).isdigit()
    assert texts(page, '.rack[data-seat="2"] .rack-tile') == [""] * 5
    assert set(texts(page, "#moves .note")) == {"thought of 0"}
    assert sum("draws" in event for event in texts(page, "#moves .event")) == 3


def test_one_forfeit_marks_the_whole_side(page, tmp_path):
    log = in_pairs(forfeit_at=6)
    open_replay(page, tmp_path, DENDOKU, log, "#turn=6")
    loser = log.turns[-1].seat % 2
    assert texts(page, ".forfeited .name") == [f"{'AB'[loser]}[{loser + n}]" for n in (0, 2)]
    assert texts(page, ".outcome b") == [f"{'BA'[loser]} wins"]
