"""Parameters, limits for one bot, and increments."""

import json
from pathlib import Path

import jsonschema
import pytest
from authoring import need_language
from support import ROOT, bot, need_sandbox, run, run_json

import referee
from referee.bots.build import build
from referee.bots.copies.workspace import Workspaces
from referee.bots.spec import load_seats
from referee.checks.rerun import seat_input
from referee.checks.verify import verify_paths
from referee.engine.bot_settings import BotSettings
from referee.engine.dialects.native import Native
from referee.engine.game_process import find_game
from referee.engine.limits import Clock, Limits
from referee.engine.loop import play_game
from referee.engine.processes.worker import call_in_worker
from referee.engine.replay import start_position
from referee.engine.seats import LogSeat
from referee.runs.series import Series
from referee.runs.workers.batches import Batch, BatchRunner
from referee.runs.workers.games import Setup

BOTS = [f"a={bot('reports')}", f"b={bot('reports')}"]


def told(log, name):
    """For each move of a bot: its parameters, and the numbers of its `go`."""
    found = [turn.note.split()[1:] for turn in log.turns if log.names[turn.seat] == name]
    assert found
    return found


def logs_in(out):
    logs = [referee.load_log(path) for path in sorted(Path(out, "games").rglob("*.yaml"))]
    assert logs
    return logs


def test_only_the_named_bot_is_sent_its_parameters_and_limits():
    flags = ["--set", "a:depth=3", "--set", "a:url=x:y=z", "--move-time", "b=7s", "--bank", "9s"]
    shown = run_json("play", "dominoes", *BOTS, *flags, "--increment", "b=50ms", "--log", "g.yaml")
    log = referee.load_log("g.yaml")
    assert log.to_json() == shown
    assert {tuple(words) for words in told(log, "a")} == {
        ("param.depth=3,param.url=x:y=z", "1000", "9000")
    }
    assert told(log, "b")[:2] == [["-", "7000", "9000", "50"], ["-", "7000", "9050", "50"]]
    a, b = shown["players"]
    assert (a["params"], "limits" in a, "params" in b) == ({"depth": "3", "url": "x:y=z"}, 0, 0)
    assert "increment_ms" not in shown["limits"]
    assert b["limits"] == {**shown["limits"], "move_ms": 7000, "increment_ms": 50}


def test_a_rerun_sends_what_the_seat_was_sent_and_takes_other_parameters():
    log = referee.play(
        "dominoes", BOTS, params={"b": {"x": 1.5, "on": True}}, increment="b=1s", log="g.yaml"
    )
    lines = seat_input(log, find_game("dominoes"), 1).splitlines()
    assert lines[0].endswith(" param.x=1.5 param.on=true")
    assert [line.split()[1:] for line in lines if line.startswith("go ")] == [
        words[1:] for words in told(log, "b")
    ]
    changed = run("rerun", "g.yaml", "--seat", 1, "--print-input", "--set", "b:x=2").stdout
    assert changed.splitlines()[0].endswith(" param.x=2 param.on=true")


def test_a_dialect_sees_every_clock():
    log = referee.play("dominoes", BOTS, seed=1, bank={"b": "5s"}, increment=["1s", "a=2s"])
    seats = [LogSeat(log, number) for number in range(2)]
    play_game(start_position(log, find_game("dominoes")), seats, log.seed)
    banks = [clock.bank_us // 1_000_000 for clock in seats[0].start.clocks]
    assert banks == [2 + 2 * len(told(log, "a")), 5 + len(told(log, "b"))]


def test_the_increment_comes_after_the_move_is_paid_for():
    clock = Clock(Limits(move_ms=100, bank_ms=0, increment_ms=30))
    clock.charge_move(50_000)
    clock.charge_move(120_000)
    assert clock.describe() == "100 ms and the 40 ms left in the bank"


def test_a_timeout_names_the_bots_own_limit():
    slow = f"slow={bot('thinks', 30)}"
    log = referee.play("dominoes", [slow, "random"], move_time="slow=40ms", bank={"slow": "0"})
    assert log.turns[-1].detail.startswith("no move within 40 ms;")


def test_a_match_records_them_refuses_a_change_and_verifies_them():
    asked = {"params": {"a": {"k": "1"}}, "move_time": "b=3s", "out": "out", "jobs": 1}
    referee.match("dominoes", BOTS, games=2, **asked)
    result = referee.match("dominoes", BOTS, games=4, **asked)
    assert result.record.own_in_words() == {"a": "k=1", "b": "3 s a move"}
    for log in logs_in("out"):
        assert (told(log, "a")[0], told(log, "b")[0]) == (
            ["param.k=1", "1000", "2000"],
            ["-", "3000", "2000"],
        )
    for change, why in (
        ({"params": {"a": {"k": 2}}}, "the bot 'a', params: k was '1' and is now '2'"),
        ({"move_time": None}, "the bot 'b', limits: move_ms was 3000 and is now not set"),
    ):
        with pytest.raises(referee.InputError, match=why):
            referee.match("dominoes", BOTS, **(asked | change))
    assert verify_paths([Path("out")]).faults == []
    file = Path("out/games/000002.yaml")
    sound = file.read_text()
    for was, now, fault in (('"k": "1"', '"k": "2"', "parameters"), ("3000,", "4000,", "limits")):
        file.write_text(sound.replace(was, now))
        assert fault in verify_paths([Path("out")]).faults[0]


def test_partners_both_get_their_bots_settings():
    options = {"team_size": 2}
    referee.match("dendoku", BOTS, games=2, options=options, params={"a": {"k": 1}}, out="out")
    assert [sorted(log.params) for log in logs_in("out")] == [[0, 2], [1, 3]]
    assert verify_paths([Path("out")]).faults == []


def test_a_contests_entry_has_parameters_as_they_were_typed():
    Path("cup.yaml").write_text(
        "game: dominoes\nsandbox: false\nlimits: {increment: 20ms}\n"
        f"bots:\n- {{name: a, bot: {bot('reports')}, params: {{w: 0.50, k: no}}}}\n- random\n"
        "stages: [{format: round-robin, games: 2}]"
    )
    referee.tournament("cup.yaml", out="out", params={"a": {"k": "010"}}, limits={"bank": "a=4s"})
    for log in logs_in("out"):
        assert told(log, "a")[0] == ["param.w=0.50,param.k=010", "1000", "4000", "20"]
    assert verify_paths([Path("out")]).faults == []
    with pytest.raises(referee.InputError, match="k was '010' and is now 'no'"):
        referee.tournament("cup.yaml", out="out", limits={"bank": "a=4s"})
    words = ["check", "dominoes", BOTS[0], "--contest", "cup.yaml", "--only", "builds"]
    assert run_json(*words, "--set", "k=2")["params"] == {"w": "0.50", "k": "2"}


def _play_trials(setup):
    runner, files = BatchRunner(setup), []
    for value in "123":
        series = Series(("a", "b"), "seed", params={"a": {"x": value}})
        runner.play_batch(Batch(series, range(1)), files.append)
    runner.launcher.close()
    return [file.log for file in files]


def test_one_process_serves_series_with_different_parameters():
    sources = load_seats(BOTS, "dominoes", alone=False)
    commands = {name: build(source, 1024, Workspaces()) for name, source in sources.items()}
    own = {"a": BotSettings({"x": "0", "y": "own"})}
    setup = Setup("dominoes", {}, Limits(), {}, commands, reuse=True, own=own)
    notes = []
    for text in call_in_worker(_play_trials, setup):
        Path("g.yaml").write_bytes(text)
        notes.append(next(t.note for t in referee.load_log("g.yaml").turns if t.seat == 0).split())
    assert len({words[0] for words in notes}) == 1
    assert [words[1] for words in notes] == [f"param.x={x},param.y=own" for x in "123"]


@pytest.mark.parametrize("where", [{}, {"sandbox": True}, {"cluster": "local"}], ids=str)
def test_one_bots_memory_sets_its_heap(where):
    need_language("javascript")
    if "sandbox" in where:
        need_sandbox()
    Path("heap.js").write_text(
        'require("readline").createInterface({ input: process.stdin }).on("line", (line) => {'
        'const [key, first] = line.split(" "); if (key === "start") console.log("ready");'
        'if (key === "legal") globalThis.move = first;'
        'if (key === "go") console.log(`note - ${process.execArgv}\\nmove ${move}`); });'
    )
    bots = ["a=heap.js", "b=heap.js"]
    referee.match("dominoes", bots, games=2, jobs=1, memory="a=400MB", out="out", **where)
    heaps = [told(logs_in("out")[0], name)[0][0].split(",")[-1] for name in "ab"]
    assert heaps == ["--max-old-space-size=300", "--max-old-space-size=768"]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"params": {"a": {"Skill Level": 3}}}, "for 'a', the parameter .* has a space"),
        ({"params": {"a": {"go": "nodes 9"}}}, "has a space"),
        ({"params": {"a": {"k": "1\nmove x"}}}, "a line of text"),
        ({"params": {"a": {"k=": 1}}}, "cannot be the key"),
        ({"params": {"a": {"k": "x" * 9000}}}, "at most 8,000 characters"),
        ({"params": {"depth": 3}}, r"params takes \{NAME"),
        ({"params": {"": {"k": "x y"}}}, "for 'a', the parameter .* has a space"),
        ({"params": {"c": {"k": 1}}}, "unknown bot 'c'; choose from a, b"),
        ({"memory": "c=1GB"}, "unknown bot 'c'"),
        ({"bank": "a=3"}, "for 'a', bank: '3' is ambiguous"),
        ({"move_time": "a=0", "bank": "0"}, "for 'a', .* no time to move"),
    ],
)
def test_what_cannot_be_given_is_refused_before_any_play(given, why):
    for function in (referee.play, referee.match):
        with pytest.raises(referee.InputError, match=why):
            function("dominoes", BOTS, **given)
    assert not list(Path().iterdir())


def test_a_flag_given_twice_for_the_same_bots_is_warned_of():
    flags = [
        "--bank",
        "1s",
        "--bank",
        "3s",
        "--memory",
        "a=1GB",
        "--memory",
        "b=1GB",
        "--set",
        "a:k=1",
        "--set",
        "a:k=2",
    ]
    done = run("play", "dominoes", *BOTS, *flags, "--log", "g.yaml")
    first, second = done.stderr.splitlines()
    assert "--bank is given twice for all the bots" in first
    assert "'a:k' twice" in second
    assert told(referee.load_log("g.yaml"), "a")[0] == ["param.k=2", "1000", "3000"]


def test_checks_unknown_word_never_stands_where_the_increment_would():
    noisy = Native.noises["words"].apply
    assert [noisy(go, 0) for go in ("go 1 2", "go 1 2 3")] == ["go 1 2 0 extra", "go 1 2 3 extra"]


def test_a_bots_limits_go_over_a_stages_and_all_are_shown():
    Path("cup.yaml").write_text(
        f"game: dominoes\nsandbox: false\nbots: [{BOTS[0]}, {BOTS[1]}]\nstages:\n"
        "- {format: round-robin, games: 2, limits: {move_time: 5s, bank: 6s, increment: 7ms}}"
    )
    done = run("tournament", "cup.yaml", "--out", "out", "--move-time", "a=1s")
    assert "a: 1 s a move" in done.stdout
    for log in logs_in("out"):
        assert told(log, "a")[0] == ["-", "1000", "6000", "7"]
        assert told(log, "b")[0] == ["-", "5000", "6000", "7"]
    assert verify_paths([Path("out")]).faults == []
    assert "a: 1 s a move" in run("replay", next(Path("out/games").rglob("*.yaml"))).stdout


def test_a_log_with_every_new_key_fits_the_schema():
    bots = [f"a={bot('reports', 'stat k=0.5')}", "random"]
    data = referee.play("dominoes", bots, params={"a": {"k": 1}}, increment="a=1s").to_json()
    schema = json.loads((ROOT / "protocols/log.schema.json").read_text())
    jsonschema.validate(data, schema)
    data["players"][0]["limits"]["increment_ms"] = "1s"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, schema)


def test_a_parameter_with_no_name_is_for_every_bot_unless_it_has_its_own():
    words = ("dominoes", "a=random", "b=random", "--set", "k=1", "--set", "b:k=2", "--set", "j=3")
    expected = {"a": {"k": "1", "j": "3"}, "b": {"k": "2", "j": "3"}}
    assert run_json("match", *words, "--games", 2)["params"] == expected


def test_in_a_league_it_is_for_the_bots_that_are_named_or_else_for_all():
    def params(*words):
        table = run_json("league", "dominoes", *words, "--games", 0, "--out", "table")
        return {line["bot"]: line["params"]["k"] for line in table["ratings"] if line["active"]}

    assert params("a=random", "b=random", "--set", "k=1") == {"a": "1", "b": "1"}
    assert params("c=random", "--set", "k=2") == {"a": "1", "b": "1", "c": "2"}
    assert params("--set", "k=3") == {"a": "3", "b": "3", "c": "3"}
