"""Ticks, moves of several words, resigning and fractions, through the commands and real bots."""

import csv
import json
import sys
from pathlib import Path

import jsonschema
from playing import FORTS
from support import ROOT, run, run_json

SAYS = """
import sys
moves = sys.argv[1:]
for line in sys.stdin:
    if line.startswith("start"):
        print("ready", flush=True)
    elif line.startswith("go"):
        print("move", moves[0].replace("_", "  "), flush=True)
        moves = moves[1:] or moves
"""
GAME = ("--game", FORTS)


def says(name, moves):
    Path("says.py").write_text(SAYS)
    return f"{name}={sys.executable} -S says.py {moves}"


def test_a_game_is_played_logged_replayed_and_rerun():
    Path("deal.yaml").write_text("gold: [[1, 2, 3], [4, 5, 6]]")
    bots = says("A", "c2_a4"), says("B", "a4_b2"), says("C", "b6 resign")
    done = run("play", FORTS, *bots, "--deal", "deal.yaml", "--log", "g.yaml", "--json", "--debug")
    log = json.loads(done.stdout)
    jsonschema.validate(log, json.loads((ROOT / "protocols" / "log.schema.json").read_text()))
    assert [turn["move"] for turn in log["turns"][3:]] == ["a4,c2", "a4,b2", "resign"]
    assert "B > event 2 forfeit resign\n" in done.stderr
    assert "B > end ranks=1,2,3 scores=11.5,7.5,2 reason=finished" in done.stderr
    run("verify", "g.yaml", *GAME)
    shown = run("replay", "g.yaml", *GAME, "--seat", 1).stdout
    assert (shown.count("── Tick"), shown.count("C (seat 2) resigns")) == (2, 1)
    assert "forfeit" not in shown
    again = run_json("rerun", "g.yaml", says("B", "b2_a4 c6"), "--seat", 1, *GAME)
    assert [(reply["turn"], reply["move"]) for reply in again["differences"]] == [(5, "c6")]


def test_a_person_is_shown_nothing_of_the_tick_and_may_resign():
    bots = says("A", "a5,c1 b5,c1"), "human"
    shown = run("play", FORTS, *bots, "--log", "g.yaml", input="a9\nb1 a5\nresign\n").stdout
    before, refused, after, end = shown.split("your move or its #")
    assert "a5,c1" not in before + refused and "is not legal" in refused
    assert "plays a5,c1" in after and "b5,c1" not in after
    assert "resigned" in end and "A wins after 2 ticks: human resigned." in end


def test_resigning_loses_and_is_no_fault():
    bots = says("A", "a6 resign"), says("B", "b6 resign")
    result = run_json("match", FORTS, *bots, "--games", 2, "--out", "out")
    assert (result["wins"], result["draws"], result["forfeits"]) == (0, 0, {"A": 0, "B": 0})
    row = json.loads(Path("out/results.jsonl").read_text().splitlines()[0])
    assert (row["forfeits"], row["resigned"], row["first"]) == ([None] * 2, [True] * 2, None)
    run("verify", "out", *GAME)


def test_a_contest_adds_fractions_and_scores_a_resignation_as_a_forfeit():
    for name, moves in {"A": "a6", "B": "a6", "C": "a6", "Q": "resign", "R": "b6 resign"}.items():
        Path(f"bots/{name}.py").parent.mkdir(exist_ok=True)
        Path(f"bots/{name}.py").write_text(SAYS.replace("sys.argv[1:]", repr(moves.split())))
    Path("deal.yaml").write_text("gold: [[1, 2, 3], [1, 2, 3], [2, 2, 3]]")
    stage = {"format": "round robin", "table": 3, "games": 3}
    contest = {"game": str(FORTS), "bots": "bots/*", "deals": "deal.yaml", "stages": [stage]}
    Path("cup.yaml").write_text(json.dumps({**contest, "sandbox": False}))
    assert run_json("tournament", "cup.yaml", "--out", "out")["forfeits"] == []
    with open("out/standings.csv") as file:
        lines = {line["name"]: line for line in csv.DictReader(file)}
    assert {line["forfeits"] for line in lines.values()} == {"0"}
    assert (lines["R"]["points"], lines["A"]["score"]) == ("0", "4")
    run("verify", "out", *GAME)
