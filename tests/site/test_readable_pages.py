"""Standings and games as their readers meet them: on a projector, and on a phone."""

import shutil

import pytest
from browsers import in_both_browsers
from playwright.sync_api import expect
from replays import fits_its_width, turn_shown, wait_for_replay
from sites import CRASHER, play_contest, random_bots
from support import ROOT

import referee
from referee.contest import read_contest
from referee.engine.game_process import find_game
from referee.output.site.build import Watcher, build_site

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 700}
MAP = "the-long-name-of-a-map-for-the-final"
SWISS = {"name": "heats", "format": "swiss", "rounds": 3, "games": 2}
FINAL = {"name": "final", "format": "round-robin", "games": 2}


@pytest.fixture(scope="module")
def tables(tmp_path_factory, own_build_cache):
    """A Swiss of twelve at tables of four, on one map."""
    folder = tmp_path_factory.mktemp("tables")
    shutil.copy(ROOT / "referee/games/lightcycles/maps/rooms.txt", folder / f"{MAP}.txt")
    stage = {**SWISS, "table": 4, "games": 4, "rounds": 2}
    out = play_contest(folder, random_bots(12), [stage], game="lightcycles", deals=f"{MAP}.txt")
    build_site(out)
    return out


def show(page, out, path, size=PROJECTOR):
    page.set_viewport_size(size)
    page.goto((out / "site" / path).as_uri())


def is_whole(locator):
    """Whether these elements are on the screen's width, with none of their text cut off."""
    return locator.count() and locator.evaluate_all(
        """all => all.every((e) => {
            const { width, right } = e.getBoundingClientRect();
            return width && right <= innerWidth && e.scrollWidth <= Math.ceil(width);
        })"""
    )


@in_both_browsers
def test_a_projector_has_the_top_ten_and_the_digest_and_explains_on_request(page, tables):
    show(page, tables, "index.html")
    expect(page.locator(".hero")).to_contain_text(read_contest(tables).digest)
    expect(page.locator(".listing tbody tr:not(.why)").nth(9)).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".why:visible")).to_have_count(0)
    expect(page.get_by_text("Ranks go by match points")).to_be_hidden()
    page.get_by_text("Explain the ranks").click()
    expect(page.get_by_text("Ranks go by match points")).to_be_visible()
    expect(page.locator(".why").first).to_be_visible()


def test_an_explanation_stays_open_when_a_live_page_reloads(page, tmp_path):
    out = play_contest(tmp_path, random_bots(4), [SWISS], stop_after=3)
    Watcher(out, find_game("dominoes")).refresh(force=True)
    show(page, out, "index.html")
    page.get_by_text("Explain the ranks").click()
    page.reload()
    expect(page.get_by_text("Ranks go by match points")).to_be_visible()


def test_the_match_points_of_the_tables_add_up_to_the_standings(page, tables):
    show(page, tables, "stages/1-heats.html")
    fractions = {"½": 0.5}
    for line in read_contest(tables).stages[0].standings:
        shown = page.locator(f'[data-bot="{line.name}"] .match-points').all_text_contents()
        assert len(shown) == 2
        total = sum(fractions.get(text) or float(text) for text in shown)
        assert total == pytest.approx(line.points, abs=0.011)
    card = page.locator("a.meeting").first
    earned = card.locator(".match-points").all_text_contents()
    card.click()
    expect(page.locator(".earned b")).to_have_text(earned)


@in_both_browsers
def test_a_phone_shows_every_player_and_the_whole_name_of_a_map(page, tables):
    match = read_contest(tables).stages[0].matches[0]
    show(page, tables, f"matches/{match.id.replace('/', '-')}.html", PHONE)
    row = page.locator("#games tbody tr").first
    labels = """all => all.map(
        (e) => getComputedStyle(e, '::before').content != 'none' && e.dataset.label
    )"""
    assert row.locator(".seat").evaluate_all(labels) == list(match.players)
    expect(row.locator(".deal")).to_have_text(MAP)
    assert is_whole(row.locator(".seat, .deal, .watch"))
    assert fits_its_width(page)
    show(page, tables, "stages/1-heats.html", PHONE)
    assert is_whole(page.locator("#by-deal").get_by_text(MAP))


@pytest.mark.parametrize("groups", [{}, {"groups": 2}], ids=["swiss", "groups"])
def test_the_cut_lies_below_all_who_advance_after_a_withdrawal(page, tmp_path, groups):
    heats = {**FINAL, "name": "heats", **groups} if groups else SWISS
    bots, stages = random_bots(8), [{**heats, "advance": 4}, FINAL]
    out = play_contest(tmp_path, bots, stages, stop_after=0)
    winner = referee.tournament("contest.yaml", out=out, until="heats").stages[0].standings[0].name
    play_contest(tmp_path, bots, stages, withdrawn=[winner])
    build_site(out)
    show(page, out, "stages/1-heats.html")
    rows = page.locator(".listing tbody tr:has(.rank)").evaluate_all(
        """all => all.map((e) =>
            (e.className == 'cut' ? '|' : '') + (e.querySelector('.tag')?.textContent[0] ?? '.')
        )"""
    )
    assert "".join(rows) == ("waa|.aa|.." if groups else "waaaa|...")
    assert "Withdrew after heats" in referee.report(out, entrant=winner).read_text()


def test_the_cut_of_a_stage_in_play_passes_over_a_bot_that_has_left(tmp_path):
    bots, stages = random_bots(8), [{**SWISS, "advance": 4}, FINAL]
    out = play_contest(tmp_path, bots, stages, stop_after=0)
    leader = referee.tournament("contest.yaml", out=out, until="heats/2").standings[0].name
    play_contest(tmp_path, bots, stages, withdrawn=[leader], stop_after=0)
    heats = read_contest(out).stages[0]
    assert not heats.finished
    assert heats.first_below_cut == {heats.standings[5].name}


def test_a_match_page_opens_a_forfeit_at_the_forfeit(page, tmp_path):
    (tmp_path / "crasher.py").write_text(CRASHER)
    out = play_contest(tmp_path, ["crasher.py", "random"], [FINAL])
    [match] = (build_site(out).page.parent / "matches").iterdir()
    for game in (1, 2):
        page.goto(match.as_uri())
        page.get_by_label(f"Watch game {game}").click()
        wait_for_replay(page)
        assert int(turn_shown(page)) > 0
        expect(page.get_by_text("exited with status 1").first).to_be_visible()


def test_a_benchmark_alone_shows_marks_and_no_ratings(tmp_path):
    stages = [{"name": "marks", "format": "benchmark", "games": 2, "against": ["heavy"]}, FINAL]
    out = play_contest(tmp_path, random_bots(2), stages)
    for until, has_ratings in (("marks", False), (None, True)):
        site = build_site(out, until=until).page.parent
        for path in ("index.html", "bots/contender-number-0.html"):
            assert ("Rating" in (site / path).read_text()) == has_ratings
