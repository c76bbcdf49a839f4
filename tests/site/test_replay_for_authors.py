"""What a replay tells a bot's author: its lines, legal moves, clock, mistakes and stderr."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from playing import position_for
from replays import fits_its_width, open_replay, played, turn_shown
from sites import CRASHER

import referee
from referee.checks.rerun import seat_input
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.replay import walk
from referee.output.site.replay_page import replay_page
from referee.output.terminal.game import screens
from referee.runs.folder.beside_logs import Mark, save_marks

DOMINOES, DENDOKU = find_game("dominoes"), find_game("dendoku")


def unpack(html):
    return json.loads(zlib.decompress(b64decode(re.search(r'id="frames">(.*?)<', html)[1])))


def page_for(seat, game, log):
    return replay_page(log, game, "game.yaml", source=b"", seat=seat)


def mark(log, *turns):
    marks = [Mark(turn, log.turns[turn - 1].seat, better, 0.25, 0.05) for turn, better in turns]
    save_marks(Path("game.yaml"), log, range(8), marks)


def test_the_lines_and_the_time_left_are_those_that_the_bot_was_sent(page, tmp_path):
    log = replace(played(DOMINOES), seed="1", limits=Limits(move_ms=1, bank_ms=50))
    seat = log.turns[0].seat
    open_replay(page, tmp_path, DOMINOES, log, f"#seat={seat}")
    shown, clocks = "", []
    for _ in log.turns:
        shown += "".join(page.locator("#prompts pre").all_text_contents())
        clocks += page.locator(".time-left").all_text_contents()
        page.keyboard.press("ArrowRight")
    sent = seat_input(log, DOMINOES, seat)
    assert shown == sent[: sent.index("\n", sent.rindex("\ngo ") + 1) + 1]
    assert clocks[:2] == [f"1 ms for this move, {bank} ms in the bank" for bank in (50, 49)]


def test_dendoku_s_drawing_lists_the_same_moves_as_its_rules(page, tmp_path):
    log = played(DENDOKU, 3, rack_size=7)
    open_replay(page, tmp_path, DENDOKU, log)
    listed = page.evaluate(
        """turns => turns.map(() => {
            const text = document.querySelector("#prompts pre").textContent;
            document.querySelector("#forward").click();
            return text.split("\\n").at(-3);
        })""",
        list(range(len(log.turns))),
    )
    assert listed == [f"legal {step.state.legal_line()}" for step in walk(log, DENDOKU)][:-1]


@pytest.mark.parametrize("name", ["dominoes", "dendoku", "lightcycles", "chess", "go"])
def test_legal_moves_and_the_better_one_are_marked_for_their_seat_alone(page, tmp_path, name):
    game = find_game(name)
    log = played(game, forfeit_at=None if name == "lightcycles" else 2)
    seat, legal = log.turns[0].seat, list(next(walk(log, game)).state.legal())
    legal = [move for move in legal if move != "pass"]
    mark(log, (1, legal[-1]))
    open_replay(page, tmp_path, game, log, f"#seat={seat}")
    part = {"dominoes": slice(3), "chess": slice(2, 4)}.get(name, slice(None))
    assert page.locator("#stage .legal").count() == len({move[part] for move in legal})
    assert page.locator("#stage .better").count() > 0
    assert f"{legal[-1]} was better, by 0.25 ± 0.05" in page.inner_text("#prompts")
    page.select_option("#view", str(1 - seat))
    assert page.locator("#stage .legal").count() == (4 if name == "lightcycles" else 0)
    assert page.locator(f".better, .prompt[data-seat='{seat}']").count() == 0
    page.keyboard.press("End")
    assert page.locator(".mistake").count() == 0
    assert "0.25" not in json.dumps(unpack(page_for(1 - seat, game, log)))


def test_a_mark_leads_to_its_mistake_and_focus_is_never_lost(page, tmp_path):
    log = played(DOMINOES)
    log.turns[5] = log.turns[5]._replace(stats={"depth": 1})
    mark(log, (5, "6-6L"))
    open_replay(page, tmp_path, DOMINOES, log)

    def focused():
        return page.evaluate("document.activeElement.id || document.activeElement.tagName")

    page.focus("#marks .mistake")
    page.keyboard.press("Enter")
    assert turn_shown(page) == 5
    assert "6-6L was better" in page.inner_text("#caption")
    assert focused().startswith("mark-5")
    for place in ("#marks .mistake", "#moves [aria-current]", "#stat"):
        page.select_option("#view", "")
        page.focus(place)
        for key in ("Home", "v", "v", "End"):
            page.keyboard.press(key)
            assert focused() != "BODY"
    page.click("#back")
    page.keyboard.press("Space")
    assert focused() != "BODY"


def test_a_seat_can_drag_the_slider_past_what_it_has_seen(page, tmp_path):
    open_replay(page, tmp_path, DENDOKU, played(DENDOKU), "#seat=0")
    box = page.locator("#scrub").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, y, steps=5)
    assert turn_shown(page) == 10
    page.mouse.up()
    assert page.get_attribute("#scrub", "max") == "30"


def test_a_seat_s_view_ends_when_it_forfeits(page, tmp_path):
    log = played(DENDOKU, 3, forfeit_at=5)
    seat = log.turns[4].seat
    heading, *frames = unpack(page_for(seat, DENDOKU, log))
    assert (heading["result"], len(frames)) == (None, 6)
    *_, forfeit, end = screens(log, DENDOKU, "game.yaml", seat)
    assert "Turn 5" in forfeit and "view ends here" in end
    views = []
    for only in (None, seat):
        page.goto("about:blank")
        open_replay(page, tmp_path, DENDOKU, log, f"#turn=99&seat={seat}", only)
        assert turn_shown(page) == 5
        views.append(page.inner_text("main"))
    assert "This view ends here" in views[0] and "wins" not in views[0]
    assert views[0] == views[1]


def test_a_rival_s_secret_retries_do_not_show(page, tmp_path):
    name = "openspiel:phantom_ttt"
    game = find_game(name)

    def log_of(*moves):
        position = position_for(name, {})
        turns = [Turn(position.state.seat, position.play(move)) for move in moves]
        return Log(name, [Player("x"), Player("o")], {}, turns, position.result())

    rest = ["o(1,0)", "x(0,1)", "o(1,1)", "x(0,2)"]
    plain, retried = log_of("x(0,0)", *rest), log_of("x(0,0)", "o(0,0)", *rest)
    assert page_for(0, game, plain) == page_for(0, game, retried)
    assert list(screens(plain, game, "a", 0)) == list(screens(retried, game, "a", 0))
    views = []
    for log in (plain, retried):
        page.goto("about:blank")
        open_replay(page, tmp_path, game, log, "#turn=3&seat=0")
        views.append(page.inner_html("main"))
    assert views[0] == views[1]
    page.select_option("#view", "1")
    assert turn_shown(page) == 4


def test_dendoku_s_last_frame_explains_the_penalty_the_sums_and_a_tie(page, tmp_path):
    options = {"team_size": 2, "line_score": 0, "penalty": 0}
    logs = (played(DENDOKU, 4, seed=seed, names="ABCDABCD", **options) for seed in range(20))
    log = next(log for log in logs if len(set(log.result.ranks)) > 1)
    open_replay(page, tmp_path, DENDOKU, log, "#turn=99")
    winner = log.names[log.result.ranks.index(1)]
    assert f"{winner}: tied on score, and ahead for fewer tiles" in page.inner_text(".reckoning")
    log = played(DENDOKU, 2, names="ABAB", team_size=2)
    said = list(screens(log, DENDOKU, "game.yaml", None))[-2]
    assert "Each tile left on a rack costs 20 points." in said
    sums = re.findall(r"seats \d, \d: (.*) = (.*)\.", said.replace("−", "-"))
    assert [eval(left) for left, _ in sums] == [int(total) for _, total in sums]
    assert [int(total) for _, total in sums] == log.result.scores[:2]


def test_chess_lists_its_moves_in_san(page, tmp_path):
    moves = iter(["f2f3", "e7e5", "g2g4", "d8h4"])
    chess = find_game("chess")
    open_replay(page, tmp_path, chess, played(chess, choose=lambda _: next(moves)))
    assert page.locator("#moves .move").all_inner_texts() == ["1. f3", "1… e5", "2. g4", "2… Qh4#"]


def test_long_lines_of_a_picture_wrap_on_a_phone(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    poker = find_game("openspiel:universal_poker")
    open_replay(page, tmp_path, poker, played(poker), "#turn=1&seat=0")
    assert max(map(len, page.text_content("#stage pre").split("\n"))) > 80
    assert page.eval_on_selector(".picture-text", "it => it.scrollWidth <= it.clientWidth")
    assert (
        page.eval_on_selector("#stage pre", "it => parseFloat(getComputedStyle(it).fontSize)") > 10
    )


def test_eight_players_fit_a_phone_held_sideways(page, tmp_path):
    open_replay(page, tmp_path, DENDOKU, played(DENDOKU, 8), "#turn=20")
    for width, height in [(667, 375), (844, 390), (932, 430)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.eval_on_selector_all(
            ".rack, .board, .controls", "all => all.map(it => it.getBoundingClientRect().toJSON())"
        )
        *drawn, controls = boxes
        assert len(drawn) == 9 and fits_its_width(page) and controls["bottom"] <= height
        assert all(box["top"] >= 0 and box["bottom"] <= controls["top"] for box in drawn)


def test_a_site_follows_a_review_and_a_bundle_has_only_its_entrant_s_part():
    Path("crasher.py").write_text(CRASHER)
    referee.match("dendoku", ["crasher.py", "greedy"], games=2, seed=1, out="duel")
    referee.report("duel")
    for file in Path("duel/games").iterdir():
        log = referee.load_log(file)
        moved = [(number, turn) for number, turn in enumerate(log.turns, 1) if turn.move]
        save_marks(file, log, [0, 1], [Mark(n, turn.seat, "by", 0.5, 0.1) for n, turn in moved])
    referee.report("duel")
    referee.report("duel", entrant="crasher")

    def contents(folder):
        return "".join(
            json.dumps(unpack(f.read_text())) for f in Path(folder).glob("replays/*.html")
        )

    public, private = contents("duel/site"), contents("duel/private/crasher")
    assert '"by' in public and '"by' not in private
    assert "stderr/000001.seat0.txt, in the run" in public
    assert "this bundle" in private
    assert str(Path.cwd()) not in public
    assert public.count("\\ngo ") > private.count("\\ngo ") == 2
