import os
from pathlib import Path

import pytest
from authoring import FIVES, arguments_of, need_language, scripted_bot, write
from support import need_sandbox, run, run_json

from referee.checks.bot.steps import TITLES


def failure(*words):
    report = run_json("check", *words, expect=1)
    assert report["ok"] is False
    (step,) = [step for step in report["steps"] if step["status"] == "fail"]
    return step


def test_a_correct_bot_passes_and_leaves_no_files():
    report = run_json("check", "dominoes", "guesser", "--patience", "0")
    assert (report["ok"], report["limits"]["move_ms"], report["sandbox"]) == (True, 1000, False)
    assert [(s["name"], s["status"]) for s in report["steps"]] == [(n, "pass") for n in TITLES]
    assert not os.listdir()


@pytest.mark.parametrize(
    ("game", "only", "on_go", "shown"),
    [
        ("dominoes", "rare", "assert len(view['hand']) < 12", "fails at turn"),
        (FIVES, "answers", "move = view['hand'][0] + '0'", "illegal: a move is a card"),
    ],
    ids=["crash", "illegal in a plug-in"],
)
def test_a_failed_game_is_kept_and_reruns(game, only, on_go, shown):
    bot = scripted_bot("my bots/it's.py", on_go=on_go)
    step = failure(game, bot, "--only", only, "--out", "what went wrong")
    assert Path(step["files"]["log"]).parent == Path("what went wrong")
    assert shown in run(*arguments_of(step["reproduce"])).stdout
    run("verify", step["files"]["log"], *(["--game", game] if game == FIVES else []))
    seat = arguments_of(step["reproduce"])[-1]
    sent = run(*arguments_of(step["reproduce"]), "--print-input").stdout
    assert sent == Path(step["files"]["input"]).read_text()
    assert f"seat={seat}" in sent


@pytest.mark.parametrize(
    ("hooks", "flags"),
    [
        ({"on_line": "assert key[0] != 'x'"}, ["--only=unknown,exits"]),
        ({"on_go": "time.sleep(0.2)"}, ["--move-time", "50ms", "--bank", "0"]),
    ],
    ids=["unknown", "time"],
)
def test_a_fault_that_no_log_holds_is_shown_by_one_step(hooks, flags):
    step = failure("dominoes", scripted_bot(**hooks), *flags)
    again = failure(*arguments_of(step["reproduce"])[1:])
    assert (again["name"], again["fix"]) == (step["name"], step["fix"])
    assert "> go " in Path(step["files"]["wire"]).read_text()


def test_the_report_shows_stderr_as_text_with_a_fix_and_a_command():
    bot = scripted_bot(on_go=r"sys.exit('\x1b[2Jout of ideas')")
    said = run("check", "dominoes", bot, expect=1).stdout
    for part in (
        "FAIL  answers",
        r"│ \x1b[2Jout of ideas",
        "fix:",
        "referee rerun referee-out/",
    ):
        assert part in said
    assert "skip  keeps time" in said


def test_a_compile_error_is_a_failed_step_and_a_missing_bot_is_bad_usage():
    need_language("c")
    step = failure("dominoes", write("a.c", "int main(void) { return missing; }"))
    assert step["name"] == "builds"
    assert "a.c:1" in step["output"]
    run("check", "dominoes", "gone.c", expect=2)
    assert "'rare'" in run("check", "dominoes", "a.c", "--only", "rear", expect=2).stderr


CONTEST = """
game: dendoku
options: {rack_size: 2, penalty: 7}
limits: {move_time: 3s, bank: 4s}
sandbox: %s
bots: [entries/*]
stages: [{format: swiss, table: 3}]
"""


def test_a_contest_sets_options_limits_and_tables_under_any_flags():
    contest = write("contest.yaml", CONTEST % "false")
    flags = ["--contest", contest, "--bank", "5s", "--option", "Penalty=8"]
    step = failure("dendoku", scripted_bot(on_go="sys.exit(1)"), *flags)
    sent = Path(step["files"]["input"]).read_text()
    for part in ("players=3", "rack_size=2 penalty=8", "go 3000 5000"):
        assert part in sent
    assert failure(*arguments_of(step["reproduce"])[1:])["detail"] == step["detail"]
    said = run("check", "dominoes", "random", "--contest", contest, expect=2).stderr
    assert "a contest of dendoku" in said


def test_a_contest_fails_a_file_that_needs_the_files_beside_it():
    need_sandbox()
    write("brain.py")
    bot = scripted_bot(before="open('brain.py')")
    run("check", "dendoku", bot, "--only", "starts")
    step = failure("dendoku", bot, "--contest", write("contest.yaml", CONTEST % "true"))
    assert step["name"] == "starts"
    assert "'brain.py'" in run(*arguments_of(step["reproduce"])).stderr
