"""`referee grade` marks one submission, and writes what Gradescope reads."""

import json
from pathlib import Path

import jsonschema
import pytest
from contest_kit import PICKER, QUITTER, RESIGNER, write_contest
from support import run, run_json

import referee

MARKS = {"name": "marks", "format": "benchmark", "games": 2, "against": {"staff.sh": "50%"}}
# The part of Gradescope's specification that we use. Any other key would be a misspelling.
SPECIFICATION = {
    "required": ["score"],
    "additionalProperties": False,
    "properties": {
        "score": {"type": "number"},
        "output": {"type": "string"},
        "output_format": {"enum": ["text", "simple_format", "html", "md", "ansi"]},
        "extra_data": {"type": "object"},
        "tests": {
            "items": {
                "additionalProperties": False,
                "properties": {
                    **{key: {"type": "number"} for key in ("score", "max_score")},
                    **{key: {"type": "string"} for key in ("name", "output")},
                    "status": {"enum": ["passed", "failed"]},
                },
            }
        },
    },
}


@pytest.fixture(autouse=True)
def course(own_folder):
    """The file lies in another folder than the bot, and its entries and roster are not there."""
    Path("course").mkdir()
    waits = PICKER.format(place=0).replace('"move $move"', '"move ${next:-$move}"; next=resign')
    Path("course/staff.sh").write_text(waits)
    set_up()


def set_up(**keys):
    keys = {
        "roster": "no.csv",
        "withdrawn": ["x"],
        "stages": ["swiss", MARKS],
        **keys,
    }
    write_contest(**keys).rename("course/class.yaml")


def grade(text, *flags, expect, name="bot.sh"):
    Path("submission").mkdir(exist_ok=True)
    Path("submission", name).write_text(text)
    words = ("grade", "course/class.yaml", "submission", "--gradescope", "results/results.json")
    done = run(*words, *flags, expect=expect)
    if expect == 2:
        return done.stderr, None
    results = json.loads(Path("results/results.json").read_text())
    jsonschema.validate(results, SPECIFICATION)
    return done.stdout, results


def test_a_pass_and_then_a_fail():
    said, results = grade(PICKER.format(place=1), expect=0)
    assert said.startswith(
        "submission: pass, in doubt\n  Against staff: It scored 100.0% in 2 games"
    )
    assert (results["score"], results["tests"][0]["status"]) == (1, "passed")
    said, results = grade(RESIGNER, "--json", "--out", "kept", expect=1)
    [mark] = json.loads(said)["marks"]
    assert (mark["name"], mark["score"], mark["passed"], mark["games"]) == ("staff", 0, False, 2)
    assert (results["score"], results["tests"][0]["status"]) == (0, "failed")
    run("verify", "kept")


def test_a_broken_bot_fails_and_is_told_why_in_plain_text():
    said, results = grade("print('<b>'", expect=1, name="bot.py")
    assert "SyntaxError" in said
    assert "SyntaxError" in results["output"]
    assert (results["score"], results["output_format"]) == (0, "text")


def test_a_crash_fails_with_no_pass_mark_and_its_stderr_gives_away_no_deal():
    set_up(stages=[{**MARKS, "against": ["staff.sh"]}], seed=None)
    assert "no luck" in grade(QUITTER, expect=1)[1]["output"]
    said, results = grade(QUITTER, "--seed", "the same for everyone", expect=1)
    assert "it forfeited 2 by crash" in results["output"]
    assert "no luck" not in said + results["output"]


def test_where_no_mark_can_be_given_there_are_no_results():
    grade(RESIGNER, expect=1)
    Path("course/staff.sh").write_text(QUITTER)
    assert "the baseline 'staff' forfeited" in grade(PICKER.format(place=1), expect=2)[0]
    assert not Path("results/results.json").exists()
    Path("results/results.json").write_text('{"score": 3}')
    assert "would be replaced" in grade(RESIGNER, expect=2)[0]
    assert Path("results/results.json").read_text() == '{"score": 3}'


def test_the_stage_is_a_benchmark_and_the_bot_may_have_its_baselines_name():
    set_up(stages=[MARKS, {**MARKS, "name": "resit", "against": {"heavy": 0}}])
    assert run_json("grade", "course/class.yaml", "heavy", "--stage", "resit")["passed"]
    assert "marks" in run("grade", "course/class.yaml", "heavy", "--stage", "mark", expect=2).stderr
    set_up(stages=["swiss"])
    assert "no benchmark" in run("grade", "course/class.yaml", "heavy", expect=2).stderr


def test_from_python_with_a_file_that_lists_no_bots():
    set_up(bots=None)
    Path("bot.sh").write_text(RESIGNER)
    result = referee.grade("course/class.yaml", Path("bot.sh"), gradescope="results.json")
    assert (result.passed, result.marks[0].score) == (False, 0)
    assert json.loads(Path("results.json").read_text())["tests"][0]["status"] == "failed"
