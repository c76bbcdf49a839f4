import csv
import shutil
from pathlib import Path

import pytest
from support import ROOT, bot, run, run_json

import referee


def exported(path):
    referee.export(path, "games.csv")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_match_has_a_row_for_each_seat_which_adds_up_to_its_result():
    bots, params = ["@é=heavy", "random"], {"@é": {"w": -1.5, "f": "=1+1"}}
    match = referee.match("dominoes", bots, games=12, seed=1, params=params, out="m", jobs=1)
    rows = exported("m")
    assert [row["log"] for row in rows[::2]] == [f"games/{n:06d}.yaml" for n in range(1, 13)]
    own = [row for row in rows if row["bot"] == "'@é"]
    assert [row["result"] for row in own].count("win") == match.wins
    assert sum(float(row["points"]) for row in own) == match.wins + match.draws / 2
    assert {(row["param.w"], row["param.f"], row["opponents"]) for row in own} == {
        ("-1.5", "'=1+1", "random")
    }
    assert run_json("export", "m", "--to", "m/all.CSV") == {"games": 12, "file": "m/all.CSV"}
    for taken in ("m/standings.csv", "m/games/all.csv"):
        with pytest.raises(referee.InputError, match="run's own files"):
            referee.export("m", taken)


def test_partners_share_a_forfeit():
    bots = [f"bad={bot('exits_at_once')}", "random"]
    referee.play("dendoku", bots, options={"team_size": 2}, log="g.yaml")
    assert [(row["side"], row["result"], row["forfeit"]) for row in exported("g.yaml")] == [
        ("0", "loss", "crash"),
        ("1", "win", ""),
    ] * 2


def test_a_folder_gives_its_logs_and_runs_and_no_other_yaml():
    shutil.copytree(ROOT / "tests/logs/format-1", "all/logs")
    shutil.copytree(ROOT / "tests/matches/run-format-1", "all/run")
    Path("all/bot.yaml").write_text("run: a.py")
    logs = {*Path("all/logs").glob("*.yaml"), *Path("all/run/out/games").glob("*.yaml")}
    assert len(logs) > 2
    assert {Path("all", row["log"]) for row in exported("all")} == logs


def test_what_cannot_be_exported_leaves_the_file_as_it_was():
    Path("logs").mkdir()
    Path("a.csv").write_text("kept")
    assert "end it in .csv" in run("export", "logs", "--to", "a.xls", expect=2).stderr
    with pytest.raises(referee.InputError, match="no log in"):
        referee.export("logs", "a.csv")
    Path("logs/cut.yaml").write_text("format: referee-log/1\n")
    with pytest.raises(referee.InputError, match=r"cut\.yaml"):
        referee.export("logs", "a.csv")
    assert Path("a.csv").read_text() == "kept"
