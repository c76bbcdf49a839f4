"""The site answers its reader: why this rank, which games count, and whose figure this is."""

import re
from html import unescape

import pytest
from browsers import in_both_browsers
from playwright.sync_api import expect
from replays import fits_its_width
from sites import play_contest, random_bots, reachable

import referee
from referee.contest import read_contest
from referee.contest.formats.interface import Size
from referee.contest.formats.round_robin import RoundRobin
from referee.contest.formats.standings import Performance, Progress, rank_entrants
from referee.contest.result import StageResult
from referee.output.site import bot_pages
from referee.output.site.build import build_site
from referee.output.site.bundle import build_bundles
from referee.output.site.reasons import final_reasons, stage_reasons
from referee.output.site.report import paginate

ROUND_ROBIN = {"name": "heats", "format": "round-robin", "games": 2}
KNOCKOUT = {"name": "finals", "format": "single-elimination", "games": 2, "extra_sets": 0}


def twins(count):
    """They play alike, so every match is level."""
    return [{"name": f"twin{number}", "bot": "heavy"} for number in range(count)]


def words_of(file):
    return " ".join(unescape(re.sub("<[^>]*>", "", file.read_text("utf-8"))).split())


def test_a_reason_names_the_tie_break_that_decided_and_its_figures():
    values = {
        "ann": (9, 0, 0),
        "bob": (6, 3, 1),
        "cy": (6, 1, 5.002),
        "di": (6, 1, 5.001),
        "ed": (2, 1, 0),
        "flo": (2, 1, 0),
        "gus": (20, 0, 0),
    }
    settings = RoundRobin("heats")
    performances = {name: Performance(own[0], own) for name, own in values.items()}
    lines = rank_entrants(
        Progress(list(values), [], {"gus": "disqualified"}), performances, settings.criteria
    )
    found = stage_reasons(StageResult(settings, Size(7, 1, 21, 42, 42), standings=lines))
    among = "points in the games among those level"
    assert {name: reason.words for name, reason in found.items()} == {
        "ann": "On game points (9), it is ahead of bob (6).",
        "bob": f"Level on game points (6), but ahead of cy on {among}, 3 to 1.",
        "cy": f"Level on game points (6), but behind bob on {among}, 1 to 3;"
        " ahead of di on total score, 5.002 to 5.001.",
        "di": "Level on game points (6), but behind cy on total score, 5.001 to 5.002.",
        "ed": "Level with flo on game points (2) and on every tie-break.",
        "flo": "Level with ed on game points (2) and on every tie-break.",
        "gus": "Disqualified, so it ranks last. Its games in heats are struck.",
    }


@pytest.mark.parametrize(
    ("stages", "last_says"),
    [
        (
            [ROUND_ROBIN | {"groups": 2, "advance": 2}, KNOCKOUT],
            r"Went out in heats, so it ranks below those that went on\. 1st in group [AB].*"
            r" twin\d advances as the higher seed\.",
        ),
        ([{"format": "benchmark", "games": 2, "against": "heavy"}], r"on game points \(1\)"),
        ([{"format": "gauntlet", "games": 2}], r"on share of the points \(50\.0%\)"),
        ([KNOCKOUT], r"Lost in the semi-finals to twin\d, which won as the higher seed \(1–1\)"),
    ],
)
def test_every_format_gives_its_reasons_on_the_standings_and_to_each_entrant(
    tmp_path, stages, last_says
):
    out = play_contest(tmp_path, twins(4), stages)
    overview, contest = words_of(build_site(out).page), read_contest(out)
    reasons = final_reasons(contest)
    assert re.search(last_says, reasons[contest.standings[-1].name].words)
    assert len(reasons) == 4
    for name, reason in reasons.items():
        assert reason.words in overview
        assert reason.words in words_of(out / "site" / "bots" / f"{name}.html")


def test_a_phone_shows_the_reasons_and_a_tie_shares_one_step(page, tmp_path):
    out = play_contest(tmp_path, twins(5), [ROUND_ROBIN])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(build_site(out).page.as_uri())
    expect(page.locator(".podium small")).to_have_text(["1st, shared by 5"])
    expect(page.locator(".podium a")).to_have_count(5)
    page.get_by_text("Explain the ranks").click()
    expect(page.locator(".why:visible")).to_contain_text(["Level with 4 others"] * 5)


@pytest.mark.parametrize(("game", "table"), [("dominoes", 2), ("lightcycles", 4)])
def test_after_a_disqualification_every_page_has_the_same_record(tmp_path, game, table):
    bots = [{"name": name, "bot": "random"} for name in ("ann", "bob", "cy", "cheat")]
    stages = [ROUND_ROBIN | {"table": table, "games": table}]
    play_contest(tmp_path, bots, stages, game=game)
    out = play_contest(tmp_path, bots, stages, game=game, disqualified=["cheat"])
    overview, site = words_of(build_site(out).page), out / "site"
    stage = read_contest(out).stages[0]
    assert [line.games for line in stage.standings] == [4, 4, 4, 0]
    for line in stage.standings:
        record = f"{line.wins}–{line.draws}–{line.losses}"
        assert re.search(rf"{line.name}(disqualified)? \S+ {record} ", overview)
        own = words_of(site / "bots" / f"{line.name}.html")
        assert f"{line.wins} won, {line.draws} drawn, {line.losses} lost" in own
        assert f"games {record}" in own
        assert ("more struck" in own) == (table == 2 or line.name == "cheat")
    assert stage.matches
    for match in stage.matches:
        file = site / "matches" / f"{match.id.replace('/', '-')}.html"
        is_struck = "cheat" in match.players
        assert ("cheat was disqualified" in words_of(file)) == is_struck
        assert ("<s>" in file.read_text("utf-8")) == is_struck


def test_a_match_names_its_figures_and_hides_no_timeout(page, tmp_path, monkeypatch):
    monkeypatch.setattr(bot_pages, "paginate", lambda items, path: paginate(items, path, 1))
    (tmp_path / "slow.py").write_text('import sys\ninput()\nprint("ready")\nsys.stdin.read()\n')
    out = tmp_path / "out"
    referee.match("dominoes", ["slow.py", "random"], games=2, move_time="100ms", bank=0, out=out)
    overview, site = words_of(build_site(out).page), out / "site"
    assert "Won–drawn–lostslow" in overview
    assert "Scoreslow" in overview
    assert "Longest moveout of time" in overview
    assert "Longest moveOut of time2 timeouts" in words_of(site / "bots" / "slow.html")
    assert "bots/slow.2.html" in reachable(site)
    assert "Watch game 2" in (site / "bots" / "slow.2.html").read_text("utf-8")
    page.set_viewport_size({"width": 360, "height": 740})
    build_bundles(out, ["slow"])
    page.goto((out / "private" / "slow" / "index.html").as_uri())
    expect(page.locator(".quoted").first).to_contain_text("took more than")
    assert fits_its_width(page)


@in_both_browsers
def test_a_double_elimination_of_16_fits_a_projector_with_its_names_apart(page, tmp_path):
    bots = [bot | {"name": "The very long name of " + bot["name"]} for bot in random_bots(16)]
    stages = [{"name": "cup", "format": "double-elimination", "games": 2}]
    site = build_site(play_contest(tmp_path, bots, stages, stop_after=0)).page.parent
    page.set_viewport_size({"width": 1920, "height": 1080})
    for path in ("index.html", "stages/1-cup.html"):
        page.goto((site / path).as_uri())
        ends = page.locator(".bracket .parted > :last-child")
        expect(ends).to_have_count(16)
        assert len(set(ends.all_text_contents())) == 16
        assert ends.evaluate_all("ends => ends.every((e) => e.scrollWidth <= e.clientWidth)")
        boxes = page.locator(".bracket .meeting").evaluate_all(
            "cards => cards.map((card) => card.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 31
        assert all(box["right"] <= 1920 and box["bottom"] <= 1080 for box in boxes)
