"""A league's site, and its entrants' private pages."""

import csv
import json
import re
from html import unescape
from pathlib import Path

from playwright.sync_api import expect
from replays import MARKUP, fits_its_width
from sites import CRASHER, contents, reachable
from support import run, start, wait_for

import referee
from referee.output.site.bundle import write_entrant_pages
from referee.runs.folder import files
from referee.runs.leagues.schedule import LeagueSchedule

OUT = Path("ladder")
TALKER = """\
while read -r word first rest; do
  case $word in
    start) echo ready ;;
    legal) move=$first ;;
    go) echo '{}' >&2; echo "move $move" ;;
  esac
done
"""


def ladder(games, **keys):
    contest = {"name": f"Spring {MARKUP}", "game": "dominoes", "sandbox": False, **keys}
    Path("contest.yaml").write_text(json.dumps({**contest, "stages": [{"format": "swiss"}]}))
    done = run("league", "--contest", "contest.yaml", "--out", OUT, "--games", games, "--json")
    return json.loads(done.stdout)


def words_of(file):
    return " ".join(unescape(re.sub("<[^>]*>", "", file.read_text("utf-8"))).split())


def private_pages():
    with open(referee.report(OUT, all_entrants=True), newline="") as links:
        return {row["name"]: OUT / "private" / row["path"] for row in csv.DictReader(links)}


def test_only_a_clear_place_gets_a_medal(page):
    Path("crasher.py").write_text(CRASHER)
    bots = ["one=heavy", "two=heavy", "crasher.py"]
    result = referee.league("dominoes", bots, games=90, out=OUT, seed="1")
    page.goto(referee.report(OUT).absolute().as_uri())
    assert result.compare("one", "two").verdict == "unclear"
    expect(page.locator(".verdict")).to_contain_text("are level at the top")
    expect(page.locator(".place-1, .place-2")).to_have_count(0)
    expect(page.locator(".place-3")).to_have_count(1)
    expect(page.locator(".best").last).to_have_text("<1%")
    expect(page.locator("#leads td", has_text="▲")).to_have_count(2)
    page.set_viewport_size({"width": 375, "height": 700})
    assert fits_its_width(page)
    page.get_by_role("link", name="one").first.click()
    expect(page.locator("#rivals .tag")).to_have_text(["unclear", "stronger"])
    assert fits_its_width(page)

    printed = run("league", "dominoes", "--out", OUT, "--games", 0, "--retire", "two").stdout
    assert re.search(
        r"one +crasher +\+\d+ +\+\d+ to \+\d+ +stronger\none is the strongest", printed
    )
    page.goto(referee.report(OUT).absolute().as_uri())
    expect(page.locator(".place-1")).to_have_count(1)


def test_a_small_lead_is_not_called_more_than_luck():
    result = referee.league("dominoes", ["variety", "random"], games=20, out=OUT, seed="2")
    assert "may be luck" in result.verdict


def test_a_league_has_its_contests_name_before_it_has_a_bot_or_a_game(page):
    Path("roster.csv").write_text("name,alias\nAna Lima,Otter\n")
    empty = ladder(0, roster="roster.csv")
    assert (empty["ratings"], empty["comparisons"], empty["verdict"]) == ([], [], "")
    assert "There is no entry" in words_of(private_pages()["Otter"])
    for bots in ({}, {"bots": ["heavy", "random"]}):
        ladder(0, roster="roster.csv", **bots)
        run("verify", OUT)
        page.goto(referee.report(OUT).absolute().as_uri())
        expect(page.locator("h1")).to_have_text(f"Spring {MARKUP}")


def test_an_entrant_has_one_page_for_all_their_versions():
    Path("entries").mkdir()
    Path("roster.csv").write_text(
        "name,alias\nAna Lima,Otter\nBo Ek,Lynx\nCy Dahl,Wren\nDi Fox,Newt\nEd Orr,Pike\n"
    )
    for name in ("Ana Lima", "Bo Ek", "Ed Orr"):
        Path(f"entries/{name}.sh").write_text(TALKER.format(f"{name} thinks"))
    Path("entries/Cy Dahl.py").write_text("print(")
    keys = {"roster": "roster.csv", "bots": "entries/*"}
    ladder(12, **keys)
    Path("entries/Ana Lima.sh").write_text(TALKER.format("Ana Lima thinks again"))
    ladder(12, **keys)
    Path("entries/Ana Lima.sh").write_text("echo 'Ana Lima gives up' >&2")
    lines = {line["name"]: line for line in ladder(0, **keys, withdrawn=["Pike"])["ratings"]}

    pages = private_pages()
    assert list(pages) == ["Lynx", "Newt", "Otter", "Pike", "Wren"]
    otter = words_of(pages["Otter"])
    assert "refused, so version 2 plays on" in otter and "Ana Lima gives up" in otter
    assert re.search(rf"{lines['Otter']['rank']}(st|nd) of 2\. On rating", otter)
    assert re.search("Last upload refused.* Version 2 in play .* Version 1 replaced", otter)
    assert f"Games{lines['Otter']['games'] + lines['Otter#1']['games']} in all" in otter
    said = {text.splitlines()[0] for text in contents(pages["Otter"].parent / "stderr").values()}
    assert said == {"Ana Lima thinks", "Ana Lima thinks again"}
    assert "left out until one works" in words_of(pages["Wren"])
    assert "taken this entry out" in words_of(pages["Pike"])
    assert "There is no entry" in words_of(pages["Newt"])
    people = {"Otter": "Ana Lima", "Lynx": "Bo Ek", "Wren": "Cy Dahl", "Pike": "Ed Orr"}
    for name, file in pages.items():
        text = "".join(contents(file.parent).values())
        assert [alias for alias, real in people.items() if real in text] == [name] * (
            name != "Newt"
        )
    assert referee.report(OUT, entrant="Otter#1") == OUT / "private/otter/index.html"


def test_pages_on_demand_read_only_the_entrants_games_and_are_bounded(monkeypatch):
    Path("crasher.py").write_text(CRASHER)
    result = referee.league(
        "dominoes", ["crasher.py", "heavy", "random"], games=120, out=OUT, seed="1"
    )
    [line] = (line for line in result.ratings if line.name == "crasher")
    assert 20 < line.games < 120
    whole = write_entrant_pages(OUT, "crasher", Path("whole"))
    parsed, parse = [], files.row_from_line
    monkeypatch.setattr(files, "row_from_line", lambda text: parsed.append(text) or parse(text))
    page = write_entrant_pages(OUT, "crasher", Path("own"), ratings=result.ratings)
    assert len(parsed) == line.games
    assert words_of(page).replace("no replay", "Watch") == words_of(whole).replace(
        "no replay", "Watch"
    )
    assert f"The latest 20 of {line.games}" in words_of(page)
    assert f"{line.games} forfeits" in words_of(page)
    assert len(list(Path("own/stderr").iterdir())) == 20

    # A name that is nearly right may be a rival's.
    other = write_entrant_pages(OUT, "Crasher", Path("own"), ratings=result.ratings)
    assert "There is no entry" in words_of(other)
    assert not any("STDERR-SAID" in text for text in contents(Path("own")).values())


def test_pages_on_demand_follow_a_league_that_is_playing():
    old = referee.league("dominoes", ["heavy", "random"], games=4, out=OUT).ratings
    (OUT / "results.jsonl").unlink()  # it is only a cache
    assert "Games4 in all" in words_of(write_entrant_pages(OUT, "heavy", Path("own"), ratings=old))
    with start("league", "dominoes", "heavy=doubles", "--out", OUT, "--games", 10**6, "--jobs", 1):
        wait_for(lambda: LeagueSchedule.read(OUT).games > 40)
        page = write_entrant_pages(OUT, "heavy", Path("own"), ratings=old)
    assert "Version 2 is in play, and gets a rank once it has played" in words_of(page)
    assert reachable(page.parent) == set(contents(page.parent))
