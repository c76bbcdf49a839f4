"""`verify`, `rerun`, `check` and `check-game` for outside games."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
from outside_kit import PERFECT, TIMID, heap, judge, play, runner, saying, script, write
from support import ROOT, leftovers, run, run_json

import referee
from referee.checks.verify import verify_paths
from referee.engine.game_process import find_game

KINDS = pytest.mark.parametrize("kind", ["judge", "runner"])
BY_THE_CLOCK = """
    print(f"###Input 0\\n{int(time.time())}\\n###Output 0 1"); input()
    print("###End 0 1")
"""


def verify(game, *logs):
    return verify_paths(map(Path, logs or ["game.yaml"]), find_game(game))


def edited(name, pattern, replacement):
    text, found = re.subn(pattern, replacement, Path("game.yaml").read_text(), count=1)
    assert found
    return write(name, text)


@KINDS
def test_verify_finds_an_altered_answer_input_or_result(kind):
    game = heap(kind)
    log = play(game, TIMID, TIMID, log="game.yaml")
    schema = json.loads((ROOT / "protocols/log.schema.json").read_text())
    jsonschema.validate(json.loads(json.dumps(log.to_json())), schema)
    forgeries = [
        edited("answer.yaml", 'move: "1"', 'move: "2"'),
        edited("input.yaml", r'sent: "\d+', 'sent: "99'),
        edited("result.yaml", r"ranks: \[(.), (.)\]", r"ranks: [\2, \1]"),
    ]
    verdict = verify(game, "game.yaml", *forgeries)
    assert (verdict.logs, verdict.unjudged) == (4, 0)
    answer, sent, result = verdict.faults
    assert answer.startswith("answer.yaml, turn 2: the log has seat 1 sent")
    assert sent.startswith("input.yaml, turn 1: the log has seat 0 sent '99'")
    assert result.startswith("result.yaml, wrong result: the log has ranks")
    assert not leftovers()


def test_verify_needs_the_program_and_a_log_cannot_escape_the_rules_of_another_game():
    play(heap("judge"), TIMID, TIMID, log="game.yaml")
    assert "add --game FILE" in run("verify", "game.yaml", expect=2).stderr
    posing = edited("posing.yaml", 'game: "heap"', 'game: "dominoes"')
    assert "add --game FILE" in verify_paths([Path(posing)]).unreadable[0]
    assert "was played under a judge" in verify("dominoes", posing).unreadable[0]


def test_verify_says_when_a_program_does_not_repeat_itself():
    game = judge(BY_THE_CLOCK)
    play(game, saying("1"), saying("1"), log="game.yaml")
    edited("game.yaml", r'sent: "\d+', 'sent: "12345')  # as if it had been played long ago
    done = run("verify", "game.yaml", "--game", game)
    assert "does not repeat itself" in done.stderr
    assert done.stdout == "Checked 1 log: no problem, but 1 could not be judged.\n"


def test_verify_takes_a_judges_timeout_on_trust_and_says_so():
    game, limits = heap("judge"), {"move_time": "b=50ms", "start_time": "b=50ms", "bank": "b=0"}
    play(game, TIMID, script("asleep", "time.sleep(600)"), log="game.yaml", **limits)
    verdict = verify(game)
    assert not verdict.faults
    assert verdict.notes == ["A timeout cannot be checked, so it is taken on trust in 1 log."]
    winning = edited("winning.yaml", r"ranks: \[1, 2\]", "ranks: [2, 1]")
    assert "forfeited does not rank below" in verify(game, winning).faults[0]


def test_verify_repeats_an_answer_that_a_runner_found_late_and_a_bots_death():
    game = runner("""
        ask(0, "warm up"); began = time.time(); ask(0, "go")
        print(json.dumps({"ranks": [time.time() - began > 0.5, ask(1, "go") == ""]}))
    """)
    late = script("late", "for wait in (0, 0.7): input(); time.sleep(wait); print(1, flush=True)")
    log = play(game, late, saying("1"), log="late.yaml")
    play(game, saying("1"), script("dies", "input(); sys.exit(5)"), log="dead.yaml")
    verdict = verify(game, "late.yaml", "dead.yaml")
    assert (log.result.ranks, verdict.faults, verdict.unjudged) == ([2, 1], [], 0)


def test_rerun_shows_an_answer_of_another_length_and_a_crash():
    game = judge("""
        for turn in range(3):
            print(f"###Input 0\\n{turn}\\n###Output 0 until go")
            while input() != "go": pass
        print("###End 01")
    """)
    old = script("old", "for line in sys.stdin: print('a', 'b', 'go', sep='\\n', flush=True)")
    answers = ["a\nb\ngo", "c\ngo"]
    new = script("new", f"for text in {answers}: input(); print(text, flush=True)\ninput(); 1 / 0")
    play(game, old, old, log="game.yaml")
    found = run_json("rerun", "game.yaml", new, "--seat", 0)
    assert [(each["turn"], each["move"]) for each in found["differences"]] == [(2, "c\ngo")]
    assert (found["fault"]["turn"], found["fault"]["kind"]) == (3, "crash")
    assert "ZeroDivisionError" in found["stderr"]


def statuses(report):
    return {step["name"]: step["status"] for step in report["steps"]}


@KINDS
def test_check_plays_a_bot_against_itself(kind):
    game = heap(kind)
    good = statuses(run_json("check", game, PERFECT, "--patience", "100ms"))
    assert [name for name in good if good[name] == "pass"] == [
        *("builds", "starts", "answers", "seats", "time")
    ]
    greedy = script("greedy", "for _ in sys.stdin: print(4, flush=True)")
    [failed] = [s for s in run_json("check", game, greedy, expect=1)["steps"] if not s["ok"]]
    assert failed["name"] == "seats"
    assert referee.load_log(failed["files"]["log"]).turns[0].move == "4"


def test_check_game_passes_the_manuals_game():
    report = run_json("check-game", heap("judge"), "--bot", TIMID, "--games", 3)
    assert set(statuses(report).values()) == {"pass"}


@pytest.mark.parametrize(
    ("code", "step", "status"),
    [
        (BY_THE_CLOCK, "repeats", "warn"),
        ("print('###Input 0\\nhi\\n###Output 0 1'); input(); print('###End 0 1')", "seeds", "warn"),
        (
            "print(f'###Input 0\\n{seed}\\n###Output 0 1'); int(input()); print('###End 01')",
            "garbage",
            "warn",
        ),
        ("print('###End 01')", "ends", "fail"),
    ],
)
def test_check_game_reports_what_is_wrong_with_a_judge(code, step, status):
    words = "check-game", judge(code), "--bot", saying("1"), "--games", 2
    found = statuses(run_json(*words, expect=status == "fail"))
    assert {name: each for name, each in found.items() if each not in ("pass", "skip")} == {
        step: status
    }
