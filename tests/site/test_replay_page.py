"""The replay's controls, its views, and what it does with other people's text and games."""

import re
from dataclasses import replace

import pytest
from browsers import in_both_browsers
from playwright.sync_api import expect
from replays import MARKUP, open_replay, played, turn_shown

from referee.engine.game_process import find_game
from referee.engine.logs.model import Player
from referee.engine.logs.write import log_text
from referee.engine.replay import walk
from referee.errors import InputError, LogFault
from referee.output.site.replay_page import replay_page

DOMINOES, DENDOKU = find_game("dominoes"), find_game("dendoku")

SEALED_BIDS = """
from referee.games import Game, Scene, State, highlight

class Bids(State):
    def __init__(self):
        super().__init__(2)
        self.bids = [0, 0]
    def legal(self):
        return ["77", "88"]
    def play(self, move):
        self.bids[self.seat] = int(move)
        self.tell(self.seat, "bid", move)
        self.finish("opened") if self.seat else self.skip()
        return move
    def view(self, seat):
        return f"bid {self.bids[seat]}"
    def scores(self):
        return self.bids
    def picture(self, seat):
        bids = [bid if seat in (None, owner) else "?" for owner, bid in enumerate(self.bids)]
        return f"<bids>\\n{highlight(str(bids[0]))} {bids[1]}"
    def scene(self):
        return Scene({"bids": self.bids if self.seat is None else None}, self.bids, "envelope")

class SealedBids(Game):
    name = "bids"
    drawing = %r
    def deal(self, dice, players, options):
        return {}
    def start(self, deal, players, options):
        return Bids()
"""


def plug_in(folder, script=None):
    (folder / "bids.py").write_text(SEALED_BIDS % (script and "bids.js"))
    if script:
        (folder / "bids.js").write_text(script, newline="\r\n")
    game = find_game(folder / "bids.py")
    return game, played(game, choose=lambda legal: legal[0])


def test_keys_buttons_slider_list_and_address_all_move(page, tmp_path):
    log = played(DENDOKU)
    last = len(log.turns)
    open_replay(page, tmp_path, DENDOKU, log, "#turn=12")
    assert turn_shown(page) == 12
    for key, turn in [("ArrowRight", 13), ("ArrowLeft", 12), ("End", last), ("Home", 0)]:
        page.keyboard.press(key)
        assert turn_shown(page) == turn
    for button, turn in [("#forward", 1), ("#last", last), ("#back", last - 1), ("#first", 0)]:
        page.click(button)
        assert turn_shown(page) == turn
    page.fill("#scrub", "30")
    assert turn_shown(page) == 30
    page.click('#moves a[data-turn="28"]')
    page.keyboard.press("ArrowUp")
    expect(page).to_have_url(re.compile("#turn=27$"))
    expect(page.locator("#moves a:focus")).to_have_attribute("aria-current", "step")
    caption, turn = page.inner_text("#caption"), log.turns[26]
    assert all(part in caption for part in (turn.move, turn.note, "1.5 ms", f"bot {turn.seat}"))
    for address, turn in [("turn=5", 5), ("turn=9999&seat=99", last), ("turn=-x", 0)]:
        page.evaluate("address => { location.hash = address }", address)
        expect(page.locator("#stage")).to_have_attribute("data-turn", str(turn))


def test_it_plays_at_the_chosen_speed_pauses_and_stops_at_the_end(page, tmp_path):
    page.clock.install(time=0)
    log = played(DOMINOES)
    open_replay(page, tmp_path, DOMINOES, log)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(2300)
    assert turn_shown(page) == 2
    page.keyboard.press("+")
    page.clock.run_for(2300)
    assert turn_shown(page) == 6
    page.click("#play")
    page.clock.run_for(5000)
    assert turn_shown(page) == 6
    page.click("#play")
    page.clock.run_for(60_000)
    assert turn_shown(page) == len(log.turns)
    assert page.get_attribute("#play", "aria-label") == "Play"
    assert f"bot {log.result.ranks.index(1)} wins" in page.text_content(".outcome")


def test_a_seat_sees_no_other_notes_draws_faults_or_later_moves(page, tmp_path):
    log = played(DENDOKU, 3, forfeit_at=5)
    culprit = log.turns[4].seat
    seat = (culprit + 1) % 3
    open_replay(page, tmp_path, DENDOKU, log, "#turn=5")
    assert f"fault of {culprit}" in page.inner_text("#caption")
    assert "forfeits: made an illegal move" in page.inner_text("#caption")
    page.fill("#scrub", "9")
    page.select_option("#view", str(seat))
    expect(page).to_have_url(re.compile(f"#turn=9&seat={seat}$"))
    assert page.locator("#moves li").count() == 10
    text = page.text_content("main")
    assert "forfeits: made an illegal move" in text
    assert "fault of" not in text
    assert [owner for owner in range(3) if f"thought of {owner}" in text] == [seat]
    assert text.count("draws") - page.inner_text("#caption").count("draws") == sum(
        turn.seat == seat for turn in log.turns[:9]
    )


def test_the_chart_follows_the_scores_that_the_view_may_know(page, tmp_path):
    log = played(DOMINOES)
    open_replay(page, tmp_path, DOMINOES, log, "#turn=4")
    scores = [step.state.scores() for step in walk(log, DOMINOES)][4]

    def points():
        return page.eval_on_selector_all("#chart .past", "all => all.map(p => p.points.length)")

    assert points() == [5, 5]
    assert page.get_attribute("#chart > svg", "aria-label").endswith("{}, {}".format(*scores))
    page.keyboard.press("v")
    assert points() == [5, 0]
    assert page.get_attribute("#chart > svg", "aria-label").endswith(f"{scores[0]}, hidden")


@in_both_browsers
def test_markup_stays_text_and_the_one_file_holds_its_log(page, tmp_path):
    log = played(DOMINOES, forfeit_at=2)
    turns = [log.turns[0]._replace(note=MARKUP), log.turns[1]._replace(detail=MARKUP)]
    log = replace(log, players=[Player(MARKUP), Player("\x1b[31m\u202e")], turns=turns)
    open_replay(page, tmp_path, DOMINOES, log, "#turn=2")
    assert page.locator("img, #injected").count() == 0
    for place in ("h1", "#stage", "#view", "#moves .note", "#caption .detail"):
        assert MARKUP in page.text_content(place)
    assert page.title().startswith(rf"{MARKUP} vs \x1b[31m\u202e")
    with page.expect_download() as download:
        page.click("#log")
    assert download.value.path().read_text("utf-8") == log_text(log)
    fetched = {url.partition("#")[0] for url in page.requests_made if not url.startswith("data:")}
    assert fetched <= {(tmp_path / "replay.html").as_uri()}


def test_the_policy_stops_any_other_script(page, tmp_path):
    open_replay(page, tmp_path, DOMINOES, played(DOMINOES))
    with page.expect_console_message():
        page.evaluate("document.body.append(referee.html('script', {}, 'window.ran = true'))")
    assert not page.evaluate("window.ran")
    assert "Content Security Policy" in page.problems.pop()


def test_the_theme_follows_the_system_until_it_is_switched(page, tmp_path):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    open_replay(page, tmp_path, DOMINOES, played(DOMINOES))
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.click("#theme")
    assert not is_dark()


def test_a_game_with_no_drawing_shows_its_picture_for_each_view(page, tmp_path):
    open_replay(page, tmp_path, *plug_in(tmp_path), "#turn=1")
    assert page.text_content("#stage pre") == "<bids>\n77 0"
    assert page.text_content("#stage mark") == "77"
    page.select_option("#view", "1")
    assert page.text_content("#stage pre") == "<bids>\n? 0"
    assert "77" not in page.text_content("main").replace("legal 77 88", "")
    assert "moves unseen" in page.text_content("#caption")


def test_a_game_s_own_drawing_is_given_only_what_the_seat_may_see(page, tmp_path):
    script = """// Neither </script> nor <!-- ends this early.
    referee.drawing({
      draw: (stage, scene, view) => stage.append(JSON.stringify([scene, view.move])),
    });"""
    (tmp_path / "bids.css").write_text("#stage { letter-spacing: 3px }")
    open_replay(page, tmp_path, *plug_in(tmp_path, script), "#turn=1")
    stage = page.locator("#stage")
    expect(stage).to_have_text('[{"table":{"bids":null},"seats":[77,0],"hidden":"envelope"},"77"]')
    expect(stage).to_have_css("letter-spacing", "3px")
    page.select_option("#view", "1")
    expect(stage).to_have_text('[{"table":{"bids":null},"seats":[null,0],"hidden":null},null]')


def test_a_broken_drawing_says_so_and_leaves_the_moves_working(page, tmp_path):
    open_replay(page, tmp_path, *plug_in(tmp_path, "referee.drawing({ draw: () => nothing });"))
    page.keyboard.press("End")
    assert "The drawing failed: ReferenceError" in page.inner_text("#stage")
    assert "A draw" in page.inner_text("#caption")
    page.problems.clear()


def test_a_missing_drawing_is_named(tmp_path):
    game, log = plug_in(tmp_path, "referee.drawing({});")
    (tmp_path / "bids.js").unlink()
    with pytest.raises(InputError, match=r"bids\.js, the drawing of bids"):
        replay_page(log, game, "game.yaml", source=b"")


def test_a_log_that_breaks_the_rules_gets_no_page():
    log = played(DOMINOES)
    with pytest.raises(LogFault, match=r"game\.yaml, turn 3"):
        replay_page(replace(log, turns=log.turns[:2]), DOMINOES, "game.yaml", source=b"")
