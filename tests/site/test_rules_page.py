"""The rules page of a contest or league: the organiser's page, the game's rules and the time."""

import os
import re
from base64 import b64decode
from pathlib import Path

import pytest
from authoring import FIVES, write
from sites import play_contest, random_bots, reachable, warnings_of
from support import run

import referee
from referee.base.markdown import to_html
from referee.games.catalog import BUILT_IN_GAMES
from referee.output.site.build import Site, build_site

STAGES = [{"format": "round-robin", "games": 2}]
PIXEL = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
ABOUT = """# Prizes & dates

<script>document.title = "injected"</script> <b id=injected>bold</b>
<!-- ORGANISER-NOTE -->

| Place | Prize |
|---|--:|
| 1st | Tea for Zoë |

[run](javascript:alert(1)) [run](JaVaScRiPt&#58;alert(1)) [data](data:text/html,x)
[up](#Prizes--dates)
[forum](https://example.org/forum) [the kit](kit.zip)

![logo](<art/our logo.gif>) ![far away](https://example.org/x.png) ![lost](/home/ana/lost.png)
"""


def contest(**keys):
    return play_contest(Path.cwd(), random_bots(2), STAGES, **keys)


def rules_of(out):
    return (build_site(Path(out)).page.parent / "rules.html").read_text()


def test_the_organisers_page_is_shown_and_runs_nothing(page):
    write("about.md", ABOUT)
    Path("art").mkdir()
    Path("art/our logo.gif").write_bytes(PIXEL)
    out = contest(about="about.md", deadline="2031-03-01T18:00+01:00")
    assert "about.md shows '/home/ana/lost.png'" in warnings_of(out)
    page.goto(build_site(out).page.as_uri())
    page.get_by_role("link", name="Rules and kit").click()
    about = page.locator("#about")
    assert about.locator("h2").inner_text() == "Prizes & dates"
    assert "<b id=injected>bold</b>" in about.inner_text()
    assert page.locator("#injected").count() == 0
    assert about.locator("td").last.inner_text() == "Tea for Zoë"
    assert about.locator("td").last.evaluate("e => getComputedStyle(e).textAlign") == "right"
    assert [link.get_attribute("href") for link in about.locator("a").all()] == [
        "#about-prizes--dates",
        "https://example.org/forum",
        "kit.zip",
        "https://example.org/x.png",
    ]
    assert [image.evaluate("e => e.naturalWidth") for image in about.locator("img").all()] == [1]
    assert not re.search("ORGANISER-NOTE|/home/ana", page.content())
    assert page.locator(".hero time").get_attribute("datetime") == "2031-03-01T18:00+01:00"
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the kit").click()
    assert download.value.suggested_filename == "kit.zip"


def test_the_tables_of_the_rules_wrap_to_fit_the_page(page):
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto((build_site(contest()).page.parent / "rules.html").as_uri())
    excess = "tables => tables.map(table => table.scrollWidth - table.clientWidth)"
    assert set(page.locator(".prose table").evaluate_all(excess)) == {0}


def test_an_edit_or_a_removal_takes_effect_and_leaves_the_record_alone():
    write("about.md", "FIRST")
    out = contest(about="about.md")
    record, site = (out / "run.yaml").read_bytes(), Site(out, None)

    def shown():
        return (site.update().page.parent / "rules.html").read_text()

    assert "FIRST" in shown()
    write("about.md", "SECOND")
    contest(about="about.md")
    os.remove("about.md")  # a report needs only the run's folder
    assert "SECOND" in shown()
    assert "all sound" in run("verify", out).stdout
    contest()
    assert 'id="about"' not in shown()
    assert (out / "run.yaml").read_bytes() == record


def test_a_league_has_its_page_and_kit_before_it_has_a_bot():
    write("cup.yaml", "game: dendoku\nname: Cup\nabout: about.md\n")
    for text in ("FIRST", "SECOND"):
        write("about.md", text)
        run("league", "--contest", "cup.yaml", "--out", "ladder", "--games", 0)
        assert text in rules_of("ladder")
    assert {"rules.html", "kit.zip"} <= reachable(Path("ladder/site"))
    run("league", "dendoku", "random", "greedy", "--out", "ladder", "--games", 2)
    assert "SECOND" in rules_of("ladder")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read the about file"),
        (b"PK\3\4\0\0", "not Markdown"),
        (b"x" * 2**20, "large"),
    ],
    ids=["missing", "word", "huge"],
)
def test_a_bad_about_file_is_refused_before_play(content, cause):
    if content:
        Path("about.md").write_bytes(content)
    with pytest.raises(referee.InputError, match=cause):
        contest(about="about.md")
    assert not Path("out").exists()
    assert cause in run("tournament", "contest.yaml", "--dry-run", expect=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_page_from_windows_reads_as_a_clean_one(encoding):
    Path("about.md").write_bytes("#\xa0Café\r\n\r\n- “one”\r\n".encode(encoding))
    assert ">Café</h2>\n<ul>\n<li>“one”</li>" in rules_of(contest(about="about.md"))


def test_a_glob_passes_over_the_about_file():
    write("field/about.md", "Welcome")
    for name in "ab":
        run("new", "python", f"field/{name}", "--game", "dominoes")
    out = play_contest(Path.cwd(), ["field/*"], STAGES, about="field/about.md")
    assert "about" not in (out / "standings.csv").read_text()


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_a_built_in_games_rules_are_there_and_every_link_has_a_target(game):
    referee.league(game, ["random"], out="ladder", games=0)
    text = rules_of("ladder")
    assert 'id="game-rules"' in text
    targets = set(re.findall(r' id="([^"]+)"', text))
    assert targets >= (links := set(re.findall(r'href="#([^"]+)"', text))) and "wire" in links
    reachable(Path("ladder/site"))


def test_a_users_game_says_what_it_can():
    out = contest(game=str(FIVES), options={"hand_size": 2})
    run("report", out, "--game", FIVES)
    text = (out / "site/rules.html").read_text()
    assert "score it if the pile then comes to a multiple of five" in text
    assert "<code>2</code></td><td>1 to 9</td><td>cards in a full hand" in text


def test_a_match_has_no_rules_page():
    referee.match("dominoes", ["random", "heavy"], games=2, out="match")
    site = build_site(Path("match")).page.parent
    assert not {"rules.html", "kit.zip"} & {*os.listdir(site), *reachable(site)}


def test_pages_say_when_the_run_last_changed(browser):
    out = contest()
    for name in ("run.yaml", "results.jsonl"):
        os.utime(out / name, (0, 1_900_000_000))
    page = browser.new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    page.goto(build_site(out).page.as_uri())
    assert page.locator(".updated time").get_attribute("title") == "2030-03-17 17:46 UTC"
    assert re.match(r"Updated 18 Mar 2030, 0?2:46", page.locator(".updated").inner_text())
    page.close()


def test_a_picture_in_a_link_makes_no_second_link():
    html = to_html("[![a <b>](https://example.org/a.svg)](https://example.org)", "about")
    assert html == '<p><a href="https://example.org" rel="noreferrer">a &lt;b&gt;</a></p>\n'
