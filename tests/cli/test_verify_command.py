import json
import shutil
from pathlib import Path

import yaml
from playing import SAMPLE_LOGS, random_log
from support import run, run_json

from referee.engine.logs.write import log_text


def foreign(name, players=2):
    """A log with only what is needed, as another program might write it."""
    data = random_log(name, players=players, forfeit_chance=0.02).to_json()
    turns = [{key: turn[key] for key in turn.keys() - {"ms", "detail"}} for turn in data["turns"]]
    return {key: data[key] for key in ("result", "deal", "players", "game", "format")} | {
        "turns": turns
    }


def test_logs_from_other_programs_pass_with_one_warning_for_each_unknown_key():
    Path("a.json").write_text(json.dumps(foreign("dominoes") | {"judge": "x"}, indent=2))
    Path("b.yml").write_text(yaml.safe_dump(foreign("dendoku", 4) | {"judge": "x", "seed": 5}))
    done = run("verify", "a.json", "b.yml", SAMPLE_LOGS)
    assert done.stdout == "Checked 7 logs: all sound.\n"
    (warning,) = done.stderr.splitlines()
    assert warning.startswith("warning: a.json, line ")
    assert warning.endswith("ignoring the unknown key 'judge'")


def test_each_bad_log_in_a_folder_is_named_with_its_turn():
    log = random_log("dominoes")
    last, turns = len(log.turns), log.to_json()["turns"]
    bad = {
        "deal": ({"deal": log.deal | {"first": 5}}, "before turn 1: impossible deal"),
        "illegal": ({"turns": [turns[0], turns[1] | {"move": "0-9L"}]}, "turn 2: seat"),
        "order": ({"turns": [turns[0] | {"seat": 1 - turns[0]["seat"]}]}, "turn 1: seat"),
        "short": ({"turns": turns[:-1]}, f"turn {last}: the log stops"),
        "long": ({"turns": [*turns, turns[0]]}, f"turn {last + 1}: the game was already over"),
        "result": (
            {"result": log.result._replace(scores=[1, 2])._asdict()},
            f"after turn {last}: wrong result",
        ),
    }
    shutil.copytree(SAMPLE_LOGS, "logs/sound")
    Path("logs/bot.yaml").write_text("run: python bot.py")
    Path("logs/cut.yaml").write_text(log_text(log)[:300])
    for name, (change, _) in bad.items():
        Path(f"logs/{name}.yaml").write_text(json.dumps(log.to_json() | change))
    shown = run("verify", "logs", expect=1).stdout
    for name, (_, message) in bad.items():
        assert f"logs/{name}.yaml, {message}" in shown
    assert "logs/cut.yaml, line " in shown
    assert shown.endswith("Checked 12 logs: 7 problems.\n")
    report = run_json("verify", "logs/short.yaml", expect=1)
    assert (report["ok"], report["logs"], len(report["faults"])) == (False, 1, 1)


def test_what_cannot_be_judged_is_bad_input():
    text = log_text(random_log("dominoes"))
    Path("empty").mkdir()
    Path("newer.yaml").write_text(text.replace("log/1", "log/2"))
    Path("rules.yaml").write_text(text.replace("rules: 1", "rules: 2"))
    Path("shogi.yaml").write_text(text.replace("dominoes", "shogi"))
    done = run("verify", "empty", "gone.yaml", "newer.yaml", "rules.yaml", "shogi.yaml", expect=2)
    causes = ["no log in empty", "cannot read gone", "newer referee", "version 2", "game 'shogi'"]
    for line, cause in zip(done.stderr.splitlines(), causes, strict=True):
        assert cause in line
    assert "all sound" not in done.stdout
