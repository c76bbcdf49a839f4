"""Checks that runs stored as referee-run/2 and referee-run/3 still verify, report and resume.

Each half-played-N folder holds a match, a contest, a league and a tuning. Its results.json holds
what the commands below gave when that format was new. Never regenerate these folders.
"""

import json
import shutil
from pathlib import Path

import pytest
from support import as_in, games_in, run, run_json

LIMITS = "--move-time 20s --start-time 60s"
COMMANDS = {
    "match": "match lightcycles a=bots/picker.sh b=bots/picker.sh --set b:place=1"
    f" --deals small.map --increment a=1s {LIMITS} --games 6",
    "contest": "tournament contest.yaml",
    "league": "league dominoes --games 0",
    "tuning": f"tune dominoes bots/picker.sh --param place=0:0:3 {LIMITS} --games 8",
}


@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize("out", COMMANDS)
def test_it_verifies_reports_and_resumes_to_the_same_result(own_folder, out, number):
    stored = Path(__file__).parent / f"half-played-{number}"
    shutil.copytree(stored, ".", dirs_exist_ok=True)
    run("verify", out)
    run("report", out)
    expected = json.loads(Path("results.json").read_text("utf-8"))[out]
    assert expected == as_in(expected, run_json(*COMMANDS[out].split(), "--out", out))
    if out == "league":
        assert run_json("league", "dominoes", "--games", 4, "--out", out)["games"] == 10
    assert games_in(stored / out)
    assert games_in(stored / out).items() <= games_in(out).items()
    assert f'format: "referee-run/{number}"' in Path(out, "run.yaml").read_text("utf-8")
    run("verify", out)
