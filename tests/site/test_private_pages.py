"""A private page for every entrant, at an address that only the organiser can know."""

import csv
import shutil
from pathlib import Path

import pytest
from support import run

import referee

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
  - {name: marks, format: benchmark, games: 2, against: [ruler.sh]}
  - {name: final, format: round-robin, games: 2}
"""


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
    limits = {"move_time": {"Bo Ek": "40ms"}, "bank": {"Bo Ek": "10ms"}}
    referee.tournament("contest.yaml", out="out", limits=limits)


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
