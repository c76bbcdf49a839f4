"""Runs in the format referee-run/2 keep the rules that they began with."""

import shutil
from pathlib import Path

import pytest
from support import run, run_json

from referee.bots.downloads.platforms import CANVAS, Student
from referee.checks.audit import SCHEDULES
from referee.contest.record import ContestRecord
from referee.contest.roster.people import read_roster
from referee.runs.edition import Edition
from referee.runs.record import run_kind
from referee.stats.repeats import Repeats

STORED = Path(__file__).parent / "half-played-2"


@pytest.fixture(autouse=True)
def stored(own_folder):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def test_a_log_with_partners_and_figures_verifies():
    assert "all sound" in run("verify", "partners.yaml").stdout


def result_of(out):
    return SCHEDULES[run_kind(Path(out), SCHEDULES)].read(Path(out)).result()


class NothingCounts(Repeats):
    def add(self, deal, moves, outcome):
        return ()


@pytest.mark.parametrize("out", ["match", "contest"])
def test_the_edition_says_which_sets_are_repeats(out, monkeypatch):
    assert result_of(out).repeats < result_of(out).games
    monkeypatch.setattr(Edition, "repeats", lambda _: NothingCounts())
    assert result_of(out).repeats == result_of(out).games


@pytest.mark.parametrize("out", ["match", "contest"])
def test_the_edition_says_what_a_game_shows(out, monkeypatch):
    def has_a_leader():
        result = result_of(out)
        return any([result.elo] if out == "match" else (round(r.elo) for r in result.ratings))

    assert has_a_leader()
    monkeypatch.setattr(Edition, "evidence", lambda *_: 0.5)
    assert not has_a_leader()


def test_a_benchmark_with_no_games_still_has_twenty():
    contest = Path("contest.yaml")
    contest.write_text(contest.read_text().replace("games: 2, advance: 4", "advance: 4"))
    marks = run_json("tournament", "contest.yaml", "--out", "contest", "--until", "marks")
    assert {match["games"] for match in marks["stages"][0]["matches"]} == {20}
    assert not Path("contest/gradebook.csv").exists()


def test_its_roster_is_read_and_matched_as_it_was():
    Path("old.csv").write_text("Familienname;Vorname;id\nLima;Ana;12\n")
    edition = ContestRecord.read(Path("contest")).edition
    roster = read_roster(Path("old.csv"), edition.roster_titles)
    owners = edition.people_index(roster).find_owners("x", Student("x", ("12",), kinds=(CANVAS,)))
    assert ([person.name for person in owners.people], owners.doubt) == (["Ana"], "")
