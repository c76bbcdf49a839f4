"""What a seat's view, and a page written for one seat, must not give away."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace

import pytest
from playing import FIVES, FORTS
from replays import open_replay, played

from referee.engine.game_process import find_game
from referee.engine.logs.model import Turn
from referee.engine.logs.write import log_text
from referee.engine.replay import Step, walk
from referee.output.site.replay_page import replay_page

DOMINOES = find_game("dominoes")
GAMES = {
    "drawn": (DOMINOES, 2, {}),
    "text": (find_game(FIVES), 3, {"forfeit_at": 2}),
    "ticks": (find_game(FORTS), 3, {}),
    "sides": (find_game("dendoku"), 2, {"team_size": 2, "names": "ABAB"}),
}


def telling_log(kind):
    game, players, keywords = GAMES[kind]
    log = played(game, players, **keywords)
    log.turns = [
        turn._replace(us=7000 + turn.seat, stats={f"k{turn.seat}": 1}) for turn in log.turns
    ]
    return game, log


def page_for(seat, game, log):
    return replay_page(log, game, "game.yaml", source=log_text(log).encode(), seat=seat)


@pytest.mark.parametrize("kind", GAMES)
def test_a_seat_s_page_is_the_same_whatever_the_others_wrote_or_took(kind):
    game, log = telling_log(kind)
    changes = {"us": 5, "note": "other", "detail": "other", "stats": {"other": 2}}
    turns = [turn._replace(**changes) if turn.seat else turn for turn in log.turns]
    other = replace(log, turns=turns, seed="other")
    assert page_for(0, game, log) == page_for(0, game, other)
    assert page_for(1, game, log) != page_for(1, game, other)


@pytest.mark.parametrize("drawing", ["draw.js", None])
def test_a_seat_s_page_holds_no_tile_that_it_never_saw(drawing):
    game = type(DOMINOES)()
    game.drawing = drawing
    log = played(game, forfeit_at=3)

    def tiles_in(seat):
        packed = re.search(r'id="frames">(.*?)<', page_for(seat, game, log))[1]
        text = json.dumps(json.loads(zlib.decompress(b64decode(packed))))
        return {frozenset(pair) for pair in re.findall(r"(\d)[-|](\d)", text)}

    *_, end = walk(log, game)
    unseen = {frozenset(tile.split("-")) for tile in [*end.state.hands[1], *end.state.boneyard]}
    assert unseen and unseen <= tiles_in(None)
    assert tiles_in(0) and not unseen & tiles_in(0)


@pytest.mark.parametrize("kind", GAMES)
def test_a_seat_s_view_shows_what_its_own_page_does_and_not_the_length(page, tmp_path, kind):
    game, log = telling_log(kind)
    open_replay(page, tmp_path, game, log, "#turn=4&seat=0")
    viewed = page.inner_html("main").replace("&amp;seat=0", "")
    assert page.locator("#stat option").all_text_contents() == ["k0"]
    assert (page.inner_text("#counter"), page.get_attribute("#scrub", "max")) == ("4", "24")
    assert page.get_attribute("#stat-chart .now", "x1") == "310"
    timed = page.locator("#moves .headline:has(.time:not(:empty)) .mark path").all()
    assert len({path.get_attribute("d") for path in timed}) == 1
    page.goto("about:blank")
    open_replay(page, tmp_path, game, log, "#turn=4", seat=0)
    assert page.inner_html("main") == viewed
    assert page.locator("#view option").count() == 1
    assert page.locator("#log").count() == 0


def test_public_scores_are_shown_to_a_seat(page, tmp_path):
    game = find_game(FIVES)
    log = played(game)
    open_replay(page, tmp_path, game, log, "#turn=30", seat=0)
    points = [step.state.scores() for step in walk(log, game)][30]
    assert all(points)
    assert page.locator("#stage .score").all_inner_texts() == list(map(str, points))
    assert page.locator("#chart > svg").count() == 1


def test_an_event_spelt_like_a_secret_move_does_not_announce_it():
    turn = Turn(0, "3")
    events = [(0, "bid", "3"), (0, "holds 3", ""), (1, "play 3", "")]
    assert not Step(1, [turn], events, None).announces(turn)
    assert Step(1, [turn], [*events, (0, "play 3", "")], None).announces(turn)
