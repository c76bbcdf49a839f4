import json
import time
from itertools import pairwise

import pytest
from authoring import write, write_folder
from fake_engines import forfeit_in, played
from support import need_sandbox

import referee
from referee.errors import InputError

BOT = """
import json, random
CAUTION = 1
print("ready")
def calculateMove(gameState):
    print(json.dumps(gameState | {"caution": CAUTION}))
    line = gameState["center_dominoes"]
    ends = {"L": line[0][0], "R": line[-1][1]}
    fits = [(t, end) for t in gameState["MyDominoes"] for end in ends if ends[end] in t]
    tile, end = random.choice(fits)
    return {"suitable_domino": (tile[1], tile[0]), "Position": end}
if __name__ == "__main__":
    raise SystemExit("only a harness runs this")
"""


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_file_that_prints_plays_unmodified(sandbox):
    if sandbox:
        need_sandbox()
    write("old.py", BOT)
    began = time.time()
    params = {"old": {"CAUTION": 2.5}}
    log, said = played("dominoes", ["aigaming:old.py", "random"], params, sandbox=sandbox)
    assert log.result.reason in ("out", "blocked")
    states = [json.loads(line) for line in said[1:]]
    assert len(states) == sum(turn.seat == 0 for turn in log.turns) > 1
    last, opening = states[-1], [int(pips) for pips in log.deal["opening"].split("-")]
    line = last["center_dominoes"]
    assert all(left[1] == right[0] for left, right in pairwise(line))
    assert last["first_center_dominoes"] == [opening]
    assert began + 2 < last["ResponseDeadline"] / 1000 < time.time() + 3
    assert (last["IsMover"], last["GameStatus"], last["caution"]) == (True, "RUNNING", 2.5)
    assert len({(state["GameId"], state["OpponentId"]) for state in states}) == 1


def test_a_folder_with_a_harness_repeats_from_its_seed():
    files = {"brain.py": BOT.replace("calculateMove", "calculate_move")}
    write_folder("old", files | {"main.py": "import brain\nprint(brain.calculate_move({}))"})
    logs = [played("dominoes", ["aigaming:old", "random"])[0] for _ in range(2)]
    assert logs[0].result.reason in ("out", "blocked")
    assert [turn.move for turn in logs[0].turns] == [turn.move for turn in logs[1].turns]


def test_it_plays_on_a_cluster():
    write("old.py", BOT)
    referee.match("dominoes", ["aigaming:old.py", "random"], games=2, cluster="local", out="run")
    referee.export("run", "games.csv")
    with open("games.csv") as rows:
        text = rows.read()
    assert text.count(",out,") + text.count(",blocked,") == 4


@pytest.mark.parametrize(
    ("text", "kind", "detail"),
    [
        ("def calculateMove(state): return {1, 2}", "illegal", "must return {"),
        ("def calculateMove(state): return state['Board']", "crash", "status 1"),
        ("def calculate(state): pass", "protocol", "defines no function calculateMove"),
    ],
)
def test_its_faults_are_forfeits(text, kind, detail):
    write("old.py", text)
    found = forfeit_in(played("dominoes", ["aigaming:old.py", "random"])[0])
    assert found[0] == kind
    assert detail in found[1]


@pytest.mark.parametrize(
    ("spec", "params", "message"),
    [
        ("old.py", {"CAUTON": 2}, "did you mean 'CAUTION'"),
        ("old.py", {"CAUTION": "much"}, "a value of its own kind"),
        ("python old.py", {}, "name the file itself"),
        ("random", {}, "referee's own wire"),
    ],
)
def test_what_cannot_work_is_refused_before_play(spec, params, message):
    write("old.py", BOT)
    with pytest.raises(InputError, match=message):
        played("dominoes", [f"old=aigaming:{spec}", "heavy"], {"old": params})


@pytest.mark.parametrize("name", ["persistentData", "persistent_data"])
def test_the_sites_dictionary_lasts_for_one_game(name):
    counting = f"    {name}['turns'] = {name}.get('turns', 0) + 1\n    print({name}['turns'])"
    bot = BOT.replace('    print(json.dumps(gameState | {"caution": CAUTION}))', counting)
    write("old.py", bot)
    for _ in range(2):
        log, said = played("dominoes", ["aigaming:old.py", "random"])
        turns = sum(turn.seat == 0 for turn in log.turns)
        assert turns > 1
        assert said[1:] == [str(number + 1) for number in range(turns)]
