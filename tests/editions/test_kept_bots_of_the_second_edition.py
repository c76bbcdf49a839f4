"""Runs of the format referee-run/2 keep their bots' names and hashes, and become safe."""

import shutil
from pathlib import Path

import pytest
from authoring import write
from support import need_sandbox, run, run_json

import referee

STORED = Path(__file__).parent / "kept-bots-2"
LIMITS = ["--move-time", "20s", "--start-time", "60s", "--jobs", 1]


@pytest.fixture(autouse=True)
def stored(own_folder):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def logs(out):
    return {path: referee.load_log(path) for path in sorted(Path(out, "games").rglob("*.yaml"))}


def notes(log, name):
    return {turn.note for turn in log.turns if log.names[turn.seat] == name}


def test_a_match_goes_on_with_what_its_bot_had_written_in_its_authors_folder():
    words = ["learner", "owl-4.0.2", "--games", 4, "--fresh", *LIMITS, "--out", "match"]
    assert run_json("match", "dominoes", *words)["players"] == ["learner", "owl-4.0"]
    said = [notes(log, "learner") for log in logs("match").values()]
    assert said == [{"oldx"}, {"oldxx"}, {"oldxxx"}, {"oldxxxx"}]
    assert Path("learner/diary").read_text() == "oldxx"
    run("verify", "match")


def test_a_league_takes_its_unchanged_bots_for_the_same_versions():
    words = ["mine.sh", "owl-4.0.2", "--games", 2, "--out", "table"]
    ratings = run_json("league", "dominoes", *words)["ratings"]
    assert sorted((line["name"], line["games"]) for line in ratings) == [
        ("mine", 4),
        ("owl-4.0", 4),
    ]
    assert "sandbox: false" in Path("table/run.yaml").read_text()
    run("verify", "table")


def test_a_ladder_plays_in_the_sandbox_from_its_next_game():
    need_sandbox()
    before = logs("ladder")
    run("league", "dominoes", "--games", 0, "--out", "ladder")
    assert "sandbox: false" in Path("ladder/run.yaml").read_text()
    run("league", "dominoes", "--games", 2, "--out", "ladder")
    assert "sandbox: true" in Path("ladder/run.yaml").read_text()
    # Each bot says its process's number, which is small only in a sandbox.
    later = [log for path, log in logs("ladder").items() if path not in before]
    assert {int(note) < 10 for log in later for note in notes(log, "ann")} == {True}
    run("verify", "ladder")


def test_a_newcomer_to_a_ladder_leaves_its_namesake_alone():
    write("uploads/ann/bot.sh", Path("uploads/bob.sh").read_text())
    words = ["uploads/*", "--no-sandbox", "--games", 0, "--out", "ladder"]
    games = {
        line["name"]: line["games"] for line in run_json("league", "dominoes", *words)["ratings"]
    }
    assert games == {"ann": 2, "bob": 2, "ann-2": 0}


def test_a_late_entry_gets_new_deals_and_the_secrets_become_private():
    before = logs("cup")
    shutil.copy("uploads/ann.sh", "uploads/cy.sh")
    run("tournament", "contest.yaml", "--out", "cup", "--admit", "cy")
    later = [log.deal for path, log in logs("cup").items() if path not in before]
    assert len(later) == 2
    assert not any(log.deal in later for log in before.values())
    for name in ("run.yaml", "grades.csv", "games", "entries"):
        assert Path("cup", name).stat().st_mode & 0o077 == 0, name
    run("verify", "cup")


def test_grades_that_a_teacher_has_edited_are_not_replaced():
    edited = Path("cup/grades.csv").read_text().replace("played", "played well", 1)
    Path("cup/grades.csv").write_text(edited)
    assert "cup/grades.csv" in run("tournament", "contest.yaml", "--out", "cup", expect=2).stderr
    assert Path("cup/grades.csv").read_text() == edited
