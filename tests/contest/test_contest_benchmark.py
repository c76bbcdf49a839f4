import csv
import os
import shutil
from pathlib import Path

import pytest
from contest_kit import (
    PICKER,
    QUITTER,
    RESIGNER,
    hold,
    hold_until,
    logs,
    write_contest,
    write_entry,
    write_pickers,
)
from support import run, run_json

import referee
from referee.checks.audit import Audit
from referee.contest.file import read_contest_file
from referee.contest.marks import marks_of
from referee.errors import InputError


def benchmark(against, games=4):
    return {"name": "marks", "format": "benchmark", "games": games, "against": against}


@pytest.fixture(autouse=True)
def bots(own_folder):
    write_pickers("ab")
    Path("resigner.sh").write_text(RESIGNER)
    Path("steady.sh").write_text(PICKER.format(place=0))


def grades():
    with open("out/grades.csv", encoding="utf-8-sig") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def faults():
    return Audit(Path("out")).faults


def test_a_class_is_graded_against_baselines_on_the_same_deals():
    write_entry("broken.py", "def (:\n")
    write_entry("gone.sh", QUITTER)
    stage = benchmark({"resigner.sh": "20%", "steady.sh": 0.6})
    write_contest(stages=[stage], withdrawn=["gone"])
    done = run("tournament", "contest.yaml", "--out", "out")
    result, rows = referee.contest.read_contest("out"), grades()
    assert {placing.name for placing in result.standings} == {"a", "b", "gone"}
    assert {name: row["status"] for name, row in rows.items()} == {
        "a": "played",
        "b": "played",
        "broken": "left out",
        "gone": "withdrawn",
    }
    columns = ("score", "low", "high", "passed")
    assert [rows["a"][f"{c}_resigner"] for c in columns] == ["1.0", "0.2902", "1.0", "yes"]
    assert [rows["a"][f"{c}_steady"] for c in columns] == ["0.5", "0.1712", "0.8288", "no"]
    for name in ("broken", "gone"):
        assert [rows[name][f"{c}_resigner"] for c in columns] == ["", "", "", "no"]
    assert len({row.deal for row in result.rows()}) == 2 < result.games
    assert len(list(Path("out/entries").glob("steady-*/"))) == 1

    clear, close = result.to_json()["stages"][0]["yardsticks"]
    assert (clear["fair_games"], [score["in_doubt"] for score in clear["scores"]]) == (None, [0, 0])
    assert close["fair_games"] > 400
    advice = f"About {close['fair_games']} games a match, not 4"
    assert advice in " ".join(done.stdout.split())
    assert advice in referee.report("out").read_text()

    assert faults() == []
    path = Path("out/grades.csv")
    path.write_text(path.read_text().replace("0.8288,no", "0.8288,yes"))
    assert "grades.csv, line 2" in faults()[0]


def test_grades_come_as_soon_as_the_benchmark_is_over_and_follow_more_games():
    write_contest(stages=[benchmark(["steady.sh"], 2), {"format": "swiss", "games": 2}])
    hold(until="marks")
    before, played = grades()["a"], logs()
    assert (before["passed_steady"], faults()) == ("", [])
    write_contest(stages=[benchmark(["steady.sh"], 6), {"format": "swiss", "games": 2}])
    hold(until="marks")
    assert grades()["a"]["low_steady"] > before["low_steady"]
    assert played.items() < logs().items()
    Path("out/grades.csv").write_text("name\n")
    assert "grades.csv, line 1" in faults()[0]


def test_a_second_benchmark_adds_its_columns_and_leaves_no_stale_grades():
    first = benchmark(["steady.sh"], 2)
    write_contest(bots=["entries/a.sh"], stages=[first, {**first, "name": "resit"}])
    hold(until="marks")
    assert "score_steady_resit" not in grades()["a"]
    hold_until(2)
    assert faults() == []
    hold()
    assert grades()["a"]["score_steady_resit"] == grades()["a"]["score_steady"] == "0.5"


def test_repeats_count_once_and_more_of_them_are_not_advised():
    write_contest(bots=["entries/a.sh"], stages=[benchmark({"steady.sh": "50%"}, 8)])
    result = hold()
    stage = result.stages[0].stage_games()
    one_deal = {
        place: [row._replace(deal=1, moves=1) for row in rows] for place, rows in stage.rows.items()
    }
    [marks] = marks_of(stage._replace(rows=one_deal), result.record.edition)
    assert (result.stages[0].marks[0].sets, marks.sets) == ({"a": 4}, {"a": 1})
    assert (marks.fair_games, "would not help" in marks.note) == (None, True)


def test_a_baseline_is_never_taken_for_an_entrant():
    write_entry("resigner.sh", PICKER.format(place=3))
    write_contest(stages=[benchmark(["resigner.sh", "entries/b.sh"], 2)])
    result = hold()
    assert {placing.name for placing in result.standings} == {"a", "resigner"}
    assert result.record.baselines == {"resigner (yardstick)", "b"}
    assert (grades()["resigner"]["score_resigner"], faults()) == ("1.0", [])
    write_entry("B.sh", QUITTER)
    with pytest.raises(InputError, match="'B' has a baseline's name"):
        hold(admit="B")


def test_a_resume_takes_no_other_baseline_or_mark():
    write_contest(stages=[benchmark({"steady.sh": "50%"}, 2)])
    hold()
    write_contest(stages=[benchmark({"steady.sh": "50%", "resigner.sh": "50%"}, 2)])
    with pytest.raises(InputError, match="against was"):
        hold()
    write_contest(stages=[benchmark({"steady.sh": "50%"}, 2)])
    Path("steady.sh").write_text(QUITTER)
    with pytest.raises(InputError, match="the program of the bot 'steady' has changed"):
        hold()


@pytest.mark.parametrize(
    "against",
    [
        "{random: 60%}",
        "{random: 0.6}",
        "{random: '60,0 %'}",
        "[random: 60%]",
        "[{bot: random, mark: 60%}]",
        "{bot: random, mark: .6}",
    ],
)
def test_a_pass_mark_is_read_however_it_is_written(against):
    stages = f"stages: {{format: benchmark, against: {against}}}"
    Path("contest.yaml").write_text(f"game: dominoes\nbots: heavy\n{stages}\n")
    [baseline] = read_contest_file(Path("contest.yaml")).stages[0].baselines
    assert (baseline.bot, baseline.mark) == ("random", 0.6)


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        ({"format": "benchmark"}, "needs baselines"),
        (benchmark({"random": 60}), "from 0% to 100%, such as 60%"),
        (benchmark(["random", "random"]), "two baselines are called 'random'"),
        (benchmark(["entries/*"]), "a baseline is one bot"),
        (benchmark(["broken.py"]), "the baseline 'broken' cannot play"),
        ({"format": "round-robin", "groups": 2, "advance": 3}, "a multiple of 2"),
        ({"format": "round-robin", "groups": 2}, "too few to fill a table in each of 2 groups"),
        ({"format": "swiss", "groups": 2}, "groups is for round-robin"),
    ],
)
def test_a_stage_that_cannot_be_played_is_refused(stage, message):
    Path("broken.py").write_text("def (:\n")
    write_contest(stages=[stage])
    with pytest.raises(InputError, match=message):
        hold()


def test_a_baselines_forfeit_stops_the_contest_and_is_played_again():
    flag = Path("broken").absolute()
    flag.touch()
    Path("staff.sh").write_text(f"test -e $FLAG && echo 'no weights' >&2 && exit 3\n{RESIGNER}")
    write_contest(stages=[benchmark({"staff.sh": "50%"})])
    words, env = ("tournament", "contest.yaml", "--out", "out"), {**os.environ, "FLAG": str(flag)}
    said = run(*words, expect=1, env=env).stderr
    assert "the baseline 'staff' forfeited a game against" in said
    assert "no weights" in said
    assert (logs(), Path("out/grades.csv").exists(), faults()) == ({}, False, [])

    # As if a kill had come before the log was moved.
    shutil.copytree("out/set-aside/baseline-1/games", "out/games", dirs_exist_ok=True)
    assert referee.contest.read_contest("out").games == 0 < len(logs())
    flag.unlink()
    assert run_json(*words, env=env)["forfeits"] == []
    assert (grades()["a"]["games_staff"], faults()) == ("4", [])
    shutil.copytree("out/set-aside/baseline-1/games", "out/games", dirs_exist_ok=True)
    assert any("a baseline forfeited it" in fault for fault in faults())


def test_a_mended_baseline_comes_in_by_a_redo():
    Path("staff.sh").write_text(QUITTER)
    write_contest(stages=[benchmark({"staff.sh": "50%"}, 2)])
    with pytest.raises(referee.RunError, match="the baseline 'staff' forfeited"):
        hold()
    Path("staff.sh").write_text(RESIGNER)
    assert (hold(redo="marks").finished, faults()) == (True, [])


def test_a_class_whose_entries_are_all_broken_gets_its_grades():
    Path("broken.py").write_text("def (:\n")
    write_contest(bots=["broken.py"], stages=[benchmark({"steady.sh": "50%"})])
    run("tournament", "contest.yaml", "--out", "out")
    referee.report("out")
    assert (grades()["broken"]["passed_steady"], faults()) == ("no", [])


def test_with_no_games_each_entrant_plays_until_its_result_is_clear():
    write_entry("a.sh", PICKER.format(place=0))  # the baseline's twin, which splits every set
    write_entry("b.sh", RESIGNER)
    stage = {"name": "marks", "format": "benchmark", "against": {"steady.sh": "50%"}}
    write_contest(stages=[{**stage, "max_games": 26}])
    hold_until(30)
    assert faults() == []
    said = run("tournament", "contest.yaml", "--out", "out").stdout
    columns = ("games_steady", "passed_steady", "in_doubt_steady")
    assert [grades()["a"][column] for column in columns] == ["26", "yes", "yes"]
    assert [grades()["b"][column] for column in columns] == ["20", "no", "no"]
    assert said.startswith("To check\n  In doubt against steady\n    a\n")
    assert "Elo" not in said
    assert "up to 26 games a match" in referee.report("out").read_text()

    write_contest(stages=[{**stage, "max_games": 30}])
    assert (hold().games, faults()) == (50, [])
    for changed in ({"max_games": 28}, {"games": 40}):
        write_contest(stages=[{**stage, **changed}])
        with pytest.raises(InputError, match="max_games was 30"):
            hold()
    write_contest(stages=[{**stage, "games": 2, "max_games": 30}])
    with pytest.raises(
        InputError, match="max_games is for a benchmark that has a pass mark and no"
    ):
        hold()
