import json
import re
import shlex
from pathlib import Path

import pytest
from playing import SAMPLE_LOGS, dealt
from support import run, run_json

import referee
from referee.engine.bot_settings import bot_seed


def decisions(log):
    return [(turn["seat"], turn.get("move")) for turn in log["turns"]]


def test_it_shows_the_end_and_says_how_to_watch():
    shown = run("play", "Dendoku", "greedy", "random", "Me=random", "random").stdout
    assert "greedy (seat 0), random (seat 1), Me (seat 2), random-2 (seat 3)" in shown
    assert "┌─────────┬─────────┬─────────┐" in shown
    (file,) = Path("referee-out").rglob("*.*")
    log = referee.load_log(file)
    assert re.fullmatch("[0-9a-f]{32}", log.seed)
    assert f"\nseed:  {log.seed}\nlog:   {file}\n" in shown
    for name, rank, score in zip(log.names, *log.result[:2], strict=True):
        assert re.search(rf"^{rank}\. {name} +{score}$", shown, re.M)
    watched = run(*shlex.split(shown.partition("watch: referee")[2])).stdout
    assert watched.splitlines()[-1] in shown
    assert str(Path.cwd()) not in file.read_text()


def test_flags_reach_the_wire_and_the_log():
    done = run(
        *["play", "dendoku", "a=random", "b=random", "--seed", "007", "--log", "new/g.yaml"],
        *["--option", "Rack-Size=2", "--option", "diagonals=no", "--memory", "256MB", "--no-clock"],
        *["--move-time", "1ms", "--bank", "0", "--start-time", "1m", "--debug", "--json"],
    )
    log = json.loads(done.stdout)
    assert log == referee.load_log("new/g.yaml").to_json()
    assert (log["seed"], log["deal"]) == ("007", dealt("dendoku", "007"))
    assert log["options"] == {
        "rack_size": 2,
        "penalty": 20,
        "diagonals": False,
        "line_score": "sum",
        "team_size": 1,
    }
    limits = {"move_ms": 1, "bank_ms": 0, "start_ms": 60_000, "memory_mb": 256, "clock": False}
    assert limits.items() <= log["limits"].items()
    assert (
        f"b > start protocol=1 game=dendoku seat=1 players=2 seed={bot_seed('007', 1)}"
        " rack_size=2 penalty=20 diagonals=false line_score=sum team_size=1\n"
    ) in done.stderr
    assert set(re.findall(r"> go (.*)", done.stderr)) == {"1 0"}
    assert log["result"]["reason"] == "finished"


def test_a_log_or_its_seed_plays_the_game_again(capfd):
    first = referee.play("dendoku", ["random"] * 3, options={"rack_size": 2}, log="g.yaml")
    assert capfd.readouterr() == ("", "")
    again = run_json("play", "dendoku", *["random"] * 3, "--deal", "g.yaml")
    seeded = referee.play("dendoku", ["random"] * 3, seed=first.seed, options={"rack_size": 2})
    for log in (again, seeded.to_json()):
        assert decisions(log) == decisions(first.to_json())
        assert (log["seed"], log["options"]) == (first.seed, first.options)
        assert "fixed_deal" not in log


def test_a_deal_from_a_file_is_marked_as_not_the_seeds():
    deal = dealt("dominoes", "other")
    Path("deal.json").write_text(json.dumps(deal))
    log = referee.play("dominoes", ["heavy", "random"], deal="deal.json", seed=1)
    assert (log.deal, log.seed, log.fixed_deal) == (deal, "1", True)


def test_a_forfeit_is_a_result_and_stderr_stays_out_of_the_log():
    Path("oops.py").write_text("import sys; sys.exit('my \\x1b[2J secret')")
    done = run("play", "dominoes", "oops.py", "random", "--log", "g.yaml")
    assert "forfeit, crash: exited with status 1" in done.stdout
    assert "my \\x1b[2J secret" in done.stderr
    assert "secret" not in Path("g.yaml").read_text()
    assert referee.load_log("g.yaml").turns[0].at == "start"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("dominos random random", "unknown game 'dominos'; did you mean 'dominoes'?"),
        ("dendoku random", "dendoku is for 2 to 8 players, not 1"),
        ("dominoes random heavey", "did you mean 'heavy'?"),
        ("dendoku random random --option penalty", "--option takes KEY=VALUE"),
        ("dendoku random random --option penalty=1 --option penalty=2", "given twice"),
        ("dominoes random random --move-time 5", "'5' is ambiguous"),
        ("dominoes random random --deal nowhere.yaml", "cannot read nowhere.yaml"),
        ("dominoes random random --log .", "is a folder"),
    ],
)
def test_bad_input_stops_before_any_play(words, message):
    done = run("play", *words.split(), expect=2)
    assert message in done.stderr
    assert (done.stdout, list(Path().iterdir())) == ("", [])


def test_python_raises_the_same_errors():
    with pytest.raises(referee.InputError, match="is a game of 'dendoku'"):
        referee.play("dominoes", ["random"] * 2, deal=SAMPLE_LOGS / "dendoku-two.yaml")
    with pytest.raises(referee.InputError, match="only take a seat in the `referee play` command"):
        referee.play("dominoes", ["human", "random"])
