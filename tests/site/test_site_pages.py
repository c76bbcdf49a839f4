"""A site in the browser, from disk and from a server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from replays import MARKUP, fits_its_width, turn_shown, wait_for_replay
from sites import play_contest, random_bots

import referee
from referee.contest import read_contest
from referee.engine.game_process import find_game
from referee.output.site.build import Watcher, build_site
from referee.output.site.heartbeat import HEARTBEAT_FILE, send_heartbeats
from referee.output.site.render import percent, points, signed


@pytest.fixture
def cup_address(request, cup):
    if request.param == "disk":
        yield (cup / "site" / "index.html").as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=cup)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        serving = threading.Thread(target=server.serve_forever, args=(0.01,))
        serving.start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()
        serving.join()


@pytest.mark.parametrize(
    ("browser", "cup_address"),
    [("chromium", "disk"), ("firefox", "disk"), ("chromium", "server")],
    indirect=True,
)
def test_a_replay_is_two_clicks_from_the_bracket(page, cup, cup_address):
    last = read_contest(cup).stages[-1].matches[-1]
    page.goto(cup_address)
    page.locator(".rounds").first.locator("a.meeting").last.click()
    expect(page.locator(".sides h2")).to_have_text(list(last.players))
    expect(page.locator(".sides .winner h2")).to_have_text(last.winner)
    page.locator("a.watch").first.click()
    wait_for_replay(page)
    row = last.games[0].row
    assert page.locator("h1 bdi").all_text_contents() == list(row.players)
    page.keyboard.press("End")
    assert turn_shown(page) == len(referee.load_log(cup / row.log).turns)
    page.click("a[rel=next]")
    expect(page.locator("h1 bdi")).to_have_text(list(row.players)[::-1])
    page.locator(".trail a").first.click()
    expect(page.locator(".podium .place-1 a")).to_have_text(last.winner)


def test_the_tables_agree_with_the_contest(page, cup):
    contest = read_contest(cup)
    page.goto((cup / "site" / "index.html").as_uri())
    ratings = {rating.name: rating for rating in contest.ratings}
    names = [placing.name for placing in contest.standings]
    assert page.locator(".listing tbody .name[href]").all_text_contents() == names
    assert page.locator(".rating").all_text_contents() == [signed(ratings[n].elo) for n in names]
    assert page.locator(".whisker").count() == len(names)
    page.locator(".tabs a").nth(1).click()
    stage = contest.stages[0]
    expect(page.locator(".listing b")).to_have_text([points(s.points) for s in stage.standings])
    cells = (
        stage.crosstable.get((a.name, b.name)) for a in stage.standings for b in stage.standings
    )
    assert page.locator(".crosstable td").all_text_contents() == [
        f"{100 * cell[0] / cell[1]:.0f}" if cell else "" for cell in cells
    ]
    assert page.locator(".meetings .meeting").count() == len(stage.matches)


def test_a_bot_s_page_opens_its_forfeit_where_it_happened(page, cup):
    page.goto((cup / "site" / "bots" / "crasher.html").as_uri())
    assert "4 crash" in page.inner_text(".figures")
    page.locator("a.watch").first.click()
    wait_for_replay(page)
    expect(page.locator("#caption .fault")).to_have_text("forfeits: crashed")


def test_every_kind_of_page_keeps_markup_as_text_and_fits_a_phone(page, cup):
    site = cup / "site"
    page.set_viewport_size({"width": 360, "height": 740})
    pages = [site / "index.html", *site.glob("stages/*"), *site.glob("bots/*")]
    pages += sorted(site.glob("matches/*"))[:3] + sorted(site.glob("replays/*.html"))[:2]
    for file in pages:
        page.goto(file.as_uri())
        assert page.locator("img, #injected, .tabs i, .trail i").count() == 0
        assert MARKUP in page.title() + page.text_content("body")
        assert fits_its_width(page), file.name


def test_a_match_has_its_figures_and_curves(page, tmp_path):
    result = referee.match("dominoes", ["heavy", "random"], sprt=(0, 200), seed=1, out="out")
    page.goto(build_site(tmp_path / "out").page.as_uri())
    figures = page.inner_text(".figures")
    for text in (percent(result.score), signed(result.elo, 1), f"{result.sprt.verdict} accepted"):
        assert text in figures
    assert page.locator(".plot polyline").count() == 2
    bounds = [float(b.get_attribute("y1")[:-1]) for b in page.locator(".plot .bound").all()]
    end = float(page.locator(".plot .dot").last.get_attribute("cy")[:-1])
    assert end <= bounds[0] if result.sprt.verdict == "H1" else end >= bounds[1]


def test_a_bracket_of_64_is_legible_and_whole(page, tmp_path):
    stages = [{"name": "cup", "format": "double-elimination", "games": 2}]
    out = play_contest(tmp_path, random_bots(64), stages, stop_after=0)
    build_site(out)
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto((out / "site" / "stages" / "1-cup.html").as_uri())
    cards = page.eval_on_selector_all(
        ".bracket .meeting",
        """cards => cards.map((card) => ({
          ...card.getBoundingClientRect().toJSON(),
          text: Number.parseFloat(getComputedStyle(card).fontSize),
        }))""",
    )
    assert len(cards) == 127
    assert all(c["text"] >= 12 and c["width"] >= 140 and c["right"] <= 1440 for c in cards)


def test_a_watched_page_reloads_itself_from_disk_until_the_end(page, tmp_path):
    stages = [{"format": "single-elimination", "games": 2, "extra_sets": 0}]
    out = play_contest(tmp_path, random_bots(2), stages, stop_after=0)
    watcher = Watcher(out, find_game("dominoes"))
    watcher.refresh()
    page.goto(watcher.index.as_uri())
    with send_heartbeats(out / "site"):
        expect(page.locator(".progress")).to_have_text("Live 0 of 2 games", timeout=60_000)
    expect(page.locator("#run-status")).to_have_text("Stopped", timeout=60_000)
    # The machine lost its power, so nothing could say that the run had stopped.
    (out / "site" / HEARTBEAT_FILE).write_text("refereeHeartbeat(1000);")
    page.reload()
    expect(page.locator("#run-status")).to_contain_text("No news since")
    play_contest(tmp_path, random_bots(2), stages)
    watcher.refresh(force=True)
    expect(page.locator(".podium .place-1")).to_be_visible(timeout=60_000)
    assert page.get_attribute("body", "data-generation") is None
