"""What the replay says of a turn, a forfeit and the ending, and how it holds up on any screen."""

import subprocess
import sys
from base64 import b64encode

import pytest
from browsers import in_both_browsers
from playing import FIVES
from replays import fits_its_width, open_replay, played, turn_shown

from referee.engine.endings import ending_in_words
from referee.engine.game_process import find_game
from referee.engine.logs.write import log_text
from referee.engine.replay import walk

DOMINOES, DENDOKU = find_game("dominoes"), find_game("dendoku")
BOXES = "all => all.map((one) => one.getBoundingClientRect().toJSON())"


def first_step(log, game, wanted):
    return next(step.number for step in walk(log, game) if step.turn and wanted(step))


def test_a_draw_spelt_like_the_move_is_told(page, tmp_path):
    game = find_game(FIVES)
    log = played(game, seed=3)
    turn = first_step(log, game, lambda step: step.events[-1][2] == step.turn.move)
    open_replay(page, tmp_path, game, log, f"#turn={turn}")
    assert page.locator("#caption .event").all_inner_texts() == [f"draw {log.turns[turn - 1].move}"]


def test_a_note_comes_before_any_other_player_s_name(page, tmp_path):
    log = played(DOMINOES)
    turn = first_step(log, DOMINOES, lambda step: step.events[-1][0] != step.turn.seat)
    open_replay(page, tmp_path, DOMINOES, log, f"#turn={turn}")
    seat = log.turns[turn - 1].seat
    for place in ("#caption", "#moves [aria-current]"):
        text = page.text_content(place)
        assert text.index(f"thought of {seat}") < text.index(f"bot {1 - seat}")


@pytest.mark.parametrize(
    "name", ["dominoes", "dendoku", "chess", "go", pytest.param(FIVES, id="text")]
)
def test_a_forfeit_lights_no_move_and_is_marked_on_the_timeline(page, tmp_path, name):
    game = find_game(name)
    log = played(game, forfeit_at=4)
    open_replay(page, tmp_path, game, log, "#turn=3")
    lit = page.locator("#stage :is(.latest, mark)")
    assert lit.count() > 0
    page.get_by_label(f"Turn 4: bot {log.turns[3].seat} forfeits").click()
    assert (turn_shown(page), lit.count()) == (4, 0)
    assert "made an illegal move and forfeited" in page.inner_text(".outcome")


def test_a_seat_s_timeline_has_no_mark_for_a_forfeit_to_come(page, tmp_path):
    open_replay(page, tmp_path, DENDOKU, played(DENDOKU, 3, forfeit_at=5), "#turn=4&seat=0")
    assert page.locator("#marks button").count() == 0
    page.keyboard.press("ArrowRight")
    assert page.locator("#marks button").count() == 1


@pytest.mark.parametrize(
    ("reason", "departures", "words"),
    [
        ("out", [None, None], "the winner laid its last tile"),
        ("out", [None, "crash"], "the winner laid its last tile"),
        ("three_in_a_row", [None, None], "three in a row"),
        ("finished", [None, None], "the game was played to its end"),
        ("forfeit", ["timeout", "resign"], "A ran out of time and forfeited; B resigned"),
        ("forfeit", [None, "late"], "B was at fault (late) and forfeited"),
    ],
)
def test_endings_are_in_words(reason, departures, words):
    assert ending_in_words(DOMINOES, reason, "AB", departures) == words


@in_both_browsers
def test_eight_players_are_legible_on_a_phone_and_no_line_covers_a_mark(page, tmp_path):
    log = played(DENDOKU, 8, names=[f"alexandra-petrova-v{seat}" for seat in range(8)])
    turn = first_step(log, DENDOKU, lambda s: any(b - a == 10 for a, b, _ in s.state.last_lines))
    page.set_viewport_size({"width": 360, "height": 740})
    open_replay(page, tmp_path, DENDOKU, log, f"#turn={turn}")
    caption, controls = page.eval_on_selector_all("#caption, .controls", BOXES)
    assert round(caption["bottom"]) <= round(controls["top"]) < round(controls["bottom"]) == 740
    names = page.eval_on_selector_all(
        "#stage .name",
        """all => all.map((name) => [
          Number.parseFloat(getComputedStyle(name).fontSize),
          name.scrollWidth - name.clientWidth,
          name.getBoundingClientRect().bottom,
        ])""",
    )
    assert len(names) == 8
    assert all(size >= 13 and not cut and low <= caption["top"] for size, cut, low in names)
    assert fits_its_width(page)
    page.set_viewport_size({"width": 1920, "height": 1080})
    covered = page.eval_on_selector_all(
        ".scored .mark path",
        """all => all.map((mark) => {
          const { x, y, width, height } = mark.getBoundingClientRect();
          const over = (u, v) => document.elementFromPoint(x + u * width, y + v * height);
          const shares = [0.1, 0.5, 0.9];
          return shares.some((u) => shares.some((v) => over(u, v).closest(".scored-line")));
        })""",
    )
    assert len(covered) >= 3 and not any(covered)


def test_forced_colours_leave_the_owners_and_the_controls_visible(page, tmp_path):
    def style(selector, key, part=None):
        script = "(all, [key, part]) => all.map((one) => getComputedStyle(one, part)[key])"
        return page.eval_on_selector_all(selector, script, [key, part])

    open_replay(page, tmp_path, DENDOKU, played(DENDOKU, 4), "#turn=20")
    usual = style("#stage .mark", "fill"), style(".rack-tile", "backgroundColor")
    for scheme in ("dark", "light"):
        page.emulate_media(forced_colors="active", color_scheme=scheme)
        assert (style("#stage .mark", "fill"), style(".rack-tile", "backgroundColor")) == usual
        assert style("#play", "backgroundColor", "::before") == style("body", "color")
        assert "gradient" in style("#scrub", "backgroundImage")[0]


@in_both_browsers
def test_space_plays_after_a_click_and_presses_a_button_reached_by_tab(page, tmp_path):
    open_replay(page, tmp_path, DENDOKU, played(DENDOKU), "#turn=9")
    page.click("#first")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-label") == "Pause"
    page.click("#theme")
    theme = page.get_attribute("html", "data-theme")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-label") == "Play"
    assert page.get_attribute("html", "data-theme") == theme
    page.click("#last")
    turn = turn_shown(page)
    for key in ("Shift+Tab", "Shift+Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    assert (turn_shown(page), page.get_attribute("#play", "aria-label")) == (turn - 1, "Play")


def test_a_log_from_a_pipe_is_in_its_page(tmp_path):
    source = log_text(played(DOMINOES)).encode()
    command = [sys.executable, "-m", "referee", "replay", "/dev/stdin", "--html", tmp_path / "a"]
    subprocess.run(command, input=source, check=True)
    assert f'base64,{b64encode(source).decode()}"' in (tmp_path / "a").read_text("utf-8")
