"""A private page for every entrant, at an address that only the organiser can know."""

import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from replays import fits_its_width
from support import run

import referee
from referee.contest.edition import CURRENT
from referee.contest.roster.people import read_roster
from referee.contest.roster.private import Identities
from referee.output.site.private_links import find_absentees

FIRST_MOVE = """\
while read -r word first rest; do
  case $word in
    start) echo ready ;;
    legal) move=$first ;;
    go) {}; echo "move $move" ;;
  esac
done
"""
CONTEST = """\
game: dominoes
sandbox: false
limits: {move_time: 20s, start_time: 60s}
roster: roster.csv
bots: entries/*
stages:
  - {name: marks, format: benchmark, games: 2, against: [{bot: ruler.sh, mark: 0.2}]}
  - {name: final, format: round-robin, games: 2}
"""
LIMITS = {"move_time": {"Bo Ek": "40ms"}, "bank": {"Bo Ek": "10ms"}}


@pytest.fixture
def held():
    Path("entries").mkdir()
    Path("ruler.sh").write_text(FIRST_MOVE.format(":"))
    Path("entries/Ana Lima.sh").write_text(FIRST_MOVE.format("echo 'ana thinks' >&2"))
    Path("entries/Bo Ek.sh").write_text(FIRST_MOVE.format("sleep 30"))
    Path("entries/Cy Dahl.py").write_text("print(")
    people = "Ana Lima,ana@example.org,Otter\nBo Ek,,Lynx\nCy Dahl,,Wren\nDi Fox,,Newt\n"
    Path("roster.csv").write_text("name,email,alias\n" + people)
    Path("contest.yaml").write_text(CONTEST)
    referee.tournament("contest.yaml", out="out", limits=LIMITS)


def links(out="out"):
    with open(f"{out}/private/links.csv", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def page_of(name):
    return Path("out/private", links()[name]["path"]).read_text()


def test_everyone_gets_a_page_at_a_secret_address(held):
    assert run("report", "out", "--all-entrants").stdout == "out/private/links.csv\n"
    first = links()
    assert list(first) == ["Lynx", "Newt", "Otter", "Wren"]
    assert (first["Otter"]["people"], first["Otter"]["email"]) == ("Ana Lima", "ana@example.org")
    assert "ana thinks" in page_of("Otter") and "ana thinks" not in page_of("Lynx")
    assert "The move took more than the 50 ms allowed" in page_of("Lynx")
    assert "SyntaxError" in page_of("Wren")
    assert list(Path("out/private").rglob("2-final*"))

    assert referee.report("out", all_entrants=True, until="marks") == Path("out/private/links.csv")
    assert links() == first
    assert not list(Path("out/private").rglob("2-final*"))
    assert "final" not in page_of("Lynx")

    shutil.copytree("out", "public", ignore=shutil.ignore_patterns("private"))
    referee.report("public", all_entrants=True)
    paths = [row["path"] for rows in (first, links("public")) for row in rows.values()]
    assert len(set(paths)) == 7

    said = run("report", "out", "--entrant", "lima, ana", "--entrant", "lynx").stdout
    assert said == "out/private/otter/index.html\nout/private/lynx/index.html\n"
    assert "There is no entry" in referee.report("out", entrant="Di Fox").read_text()


def test_a_page_gives_the_rank_the_mark_the_rulings_and_the_games(held, page):
    def visit(name):
        page.goto(Path("out/private", links()[name]["path"]).absolute().as_uri())
        assert fits_its_width(page)
        return page.locator(".hero")

    page.set_viewport_size({"width": 375, "height": 700})
    referee.report("out", all_entrants=True)
    expect(visit("Lynx")).to_contain_text("2nd of 2. Reached final. On game points (0)")
    expect(page.locator(".marks")).to_contain_text("0.0% fail")
    expect(page.locator("#games tbody tr")).to_contain_text(["Otter", "Otter", "ruler", "ruler"])
    expect(visit("Wren")).to_contain_text("it was left out, and has no rank or mark")
    expect(visit("Newt")).to_contain_text("There is no entry")
    assert links()["Newt"]["people"] == "Di Fox"

    Path("contest.yaml").write_text(CONTEST + "disqualified: [Lynx]\n")
    referee.tournament("contest.yaml", out="out", limits=LIMITS)
    referee.report("out", all_entrants=True)
    expect(visit("Lynx")).to_contain_text("This entry was disqualified")
    expect(page.locator("#rulings")).to_contain_text("Lynx was disqualified in final")
    expect(page.locator(".marks")).to_have_count(0)
    visit("Otter")
    expect(page.locator("#rulings")).to_have_count(0)
    expect(page.locator("#games .tag")).to_have_text(["struck"] * 2)


def test_an_absentee_never_gets_the_page_of_an_entrant_with_their_name():
    Path("roster.csv").write_text("name,alias\nAna Lima,Otter\n")
    identities = Identities(read_roster(Path("roster.csv"), CURRENT.roster_titles), {})
    assert list(find_absentees(identities, ["Otter"])) == ["Otter (absent)"]
