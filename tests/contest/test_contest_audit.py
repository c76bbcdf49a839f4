"""Tampers with copies of a stored run folder, which also pins the folder's format."""

import re
import shutil
from pathlib import Path

import pytest
from referee.checks.audit import Audit
from support import run

from referee.contest import read_contest
from referee.contest.schedule import ContestSchedule

STORED = Path(__file__).parent / "stored_run"
OUT = Path("out")
FIRST = OUT / "games/1-heats/round-01/match-001/000001.yaml"


@pytest.fixture(autouse=True)
def stored_run(own_folder):
    shutil.copytree(STORED, OUT)


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1)
    assert count
    path.write_text(text)


def unseal():
    """What a forger would do first."""
    edit(OUT / "run.yaml", "digest: .*\n", "")


def faults():
    return "\n".join(Audit(ContestSchedule, OUT).faults)


def test_the_stored_run_still_reads_and_verifies():
    result = read_contest(OUT)
    assert [placing[:2] for placing in result.standings] == list(enumerate("badec", 1))
    assert [ruling.kind for ruling in result.record.rulings] == ["redo", "withdrawn"]
    said = run("verify", OUT, "--seed-hash", result.seed_hash, "--digest", result.digest).stdout
    assert f"Checked {result.games} logs: all sound" in said
    assert "was withdrawn" in said


def test_the_derived_files_are_not_needed():
    before = read_contest(OUT).to_json()
    for name in ("results.jsonl", "standings.csv", "games.sha256"):
        (OUT / name).unlink()
    assert faults() == ""
    assert read_contest(OUT).to_json() == before


def test_finds_any_missing_game():
    for path in sorted(OUT.glob("games/*/*/*/*")):
        path.rename("aside")
        assert f"{path} is missing" in faults()
        Path("aside").rename(path)


def test_finds_a_missing_game_in_a_contest_that_claims_to_be_unfinished():
    unseal()
    FIRST.unlink()
    assert f"{FIRST} is missing from before games/1-heats/round-02" in faults()


def test_an_unfinished_contest_is_sound():
    unseal()
    shutil.rmtree(OUT / "games/2-finals")
    assert "not finished" in run("verify", OUT).stdout


@pytest.mark.parametrize(
    "name",
    ["1-heats/round-01/match-001/000009.yaml", "1-heats/round-09/match-001/000001.yaml", "x"],
)
def test_finds_an_added_game(name):
    unseal()
    (OUT / "games" / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIRST, OUT / "games" / name)
    assert faults() == f"out/games/{name}: the contest schedules no such game"


def test_finds_a_change_that_the_rules_allow():
    edit(FIRST, r"ms: [0-9.]+}", "ms: 7.5}")
    assert f"{FIRST} has changed" in run("verify", OUT, expect=1).stdout


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        (r"ranks: \[.*?\]", "ranks: [1, 1]", "wrong result"),
        (r'hash: "', 'hash: "0', "not the program that was entered"),
        (r'seed: "', 'seed: "0', "does not follow from the run's seed"),
        (r"(?s)result:.*", "", "000001.yaml"),
    ],
)
def test_finds_an_altered_game(pattern, replacement, message):
    unseal()
    edit(FIRST, pattern, replacement)
    assert message in faults()


def test_finds_a_sound_game_put_in_anothers_place():
    unseal()
    shutil.copy(FIRST.with_name("000002.yaml"), FIRST)
    assert "the run scheduled" in faults()


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "message"),
    [
        ("run.yaml", r'seed: "', 'seed: "0', "not the one whose hash was recorded"),
        ("run.yaml", r"entries:\n(.*\n)(.*\n)", r"entries:\n\2\1", "order that the seed draws"),
        ("run.yaml", r'- {kind: "withdrawn".*\n', "", "is missing"),
        ("standings.csv", r"\n1,", "\n2,", "standings.csv, line 2: the logs give '1,"),
        ("results.jsonl", r'"scores":\[[-0-9]+', '"scores":[99', "results.jsonl, line 1"),
        ("results.jsonl", r"/00000[0-9]", "/000099", "line 1: there is no games/"),
    ],
)
def test_finds_an_altered_record(file, pattern, replacement, message):
    edit(OUT / file, pattern, replacement)
    assert message in faults()


@pytest.mark.parametrize("flag", ["--seed-hash", "--digest"])
def test_compares_with_what_was_published(flag):
    assert "was published" in run("verify", OUT, flag, "0" * 64, expect=1).stdout


def test_says_that_logs_without_their_run_file_are_judged_alone():
    (OUT / "run.yaml").unlink()
    assert "out has no run.yaml" in run("verify", OUT).stderr
