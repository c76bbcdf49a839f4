"""Runs that the first release left half-played, with the results that it went on to reach."""

import json
import shutil
from pathlib import Path

import pytest
from support import as_in, games_in, run, run_json

STORED = Path(__file__).parent / "half-played-1"
MATCH = (
    *("match", "dendoku", "greedy", "bots/folder", "--option", "rack_size=2", "--fresh"),
    *("--move-time", "20s", "--start-time", "60s", "--out", "match"),
)
CONTEST = ("tournament", "contest.yaml", "--out", "contest")


@pytest.fixture(autouse=True)
def stored(own_folder):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def without_intervals(csv_file):
    return [line.split(",")[:-2] for line in Path(csv_file).read_text("utf-8").splitlines()]


@pytest.mark.parametrize(("out", "words"), [("match", MATCH), ("contest", CONTEST)])
def test_it_verifies_reports_and_resumes_to_the_same_result(out, words):
    run("verify", out)
    run("report", out)
    expected = json.loads(Path(f"{out}-result.json").read_text())
    for rating in expected.get("ratings", ()):
        del rating["low"], rating["high"]
    assert expected == as_in(expected, run_json(*words))
    assert games_in(STORED / out).items() < games_in(out).items()
    assert 'format: "referee-run/1"' in Path(out, "run.yaml").read_text()
    if out == "contest":
        found = without_intervals("contest/standings.csv")
        assert found == without_intervals("contest-standings.csv")
    run("verify", out)
