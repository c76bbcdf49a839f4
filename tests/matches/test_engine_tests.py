"""Time controls, normalised Elo and the other words that an engine's author types."""

import re
from pathlib import Path

import pytest
from authoring import write
from support import run, run_json

import referee
from referee.contest.file import read_contest_file
from referee.engine.bot_settings import read_bot_flags
from referee.engine.limits import Clock, Limits, merge_limits
from referee.engine.time_control import show_time_control
from referee.stats import llr

BOTS = ["a=random", "b=random"]


@pytest.mark.parametrize(
    ("text", "limits", "shown"),
    [
        ("8+0.08", Limits(0, 8000, increment_ms=80), "8+0.08"),
        ("40/60+1", Limits(0, 60_000, increment_ms=1000, period_moves=40), "40/60+1"),
        ("1:30.5", Limits(0, 90_500), "90.5"),
        (10, Limits(0, 10_000), "10"),
    ],
)
def test_a_time_control_is_the_whole_clock(text, limits, shown):
    assert read_bot_flags({"tc": text}).shared(Limits(increment_ms=5, period_moves=9)) == limits
    assert show_time_control(limits) == shown


def test_a_move_time_has_a_form_too():
    clocks = [Limits(), Limits(500, 0), Limits(clock=False)]
    assert list(map(show_time_control, clocks)) == ["2d1", "0.5/move", "-"]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"tc": "8+80ms"}, "not a time control"),
        ({"tc": "0/60"}, "not a time control"),
        ({"tc": "0+1"}, "no time for the first move"),
        ({"tc": "a=8", "bank": "a=2s"}, "only one of the two"),
    ],
)
def test_a_bad_time_control_is_refused(given, why):
    with pytest.raises(referee.InputError, match=why):
        read_bot_flags(given)


def test_each_period_adds_its_time_to_what_is_left():
    clock, seen = Clock(Limits(0, 1000, increment_ms=10, period_moves=2)), []
    for _ in range(4):
        clock.charge_move(100_000)
        seen.append((clock.bank_us // 1000, clock.moves_to_go))
    assert seen == [(910, 1), (1820, 2), (1730, 1), (2640, 2)]


def test_our_wire_gives_the_moves_to_go():
    said = run("play", "dominoes", *BOTS, "--tc", "2/60", "--debug").stderr
    assert re.findall(r"^a > go 0 \d+ 0 (\d)$", said, re.M)[:3] == ["2", "1", "2"]


@pytest.mark.parametrize(
    ("game", "given", "move_ms"),
    [
        ("chess", {"bank": "8s", "increment": "80ms"}, [0, 0]),
        ("chess", {"bank": "8s", "move_time": "1s"}, [1000, 1000]),
        ("chess", {"bank": "0"}, [1000, 1000]),
        ("chess", {"bank": "b=8s"}, [1000, 0]),
        ("chess", {"bank": "b=8s", "move_time": "2s"}, [2000, 2000]),
        ("dominoes", {"bank": "8s", "increment": "80ms"}, [1000, 1000]),
    ],
)
def test_a_chess_clock_has_no_hidden_move_time(game, given, move_ms):
    result = referee.match(game, BOTS, games=2, max_moves=1, jobs=1, **given)
    assert [limits["move_ms"] for limits in result.to_json()["limits"].values()] == move_ms


def test_a_league_keeps_its_chess_clock():
    for flags in ({"bank": "8s"}, {"bank": "8s"}, {}):
        league = referee.league("chess", BOTS, out="table", games=0, **flags)
        assert league.record.settings.limits == Limits(0, 8000)


@pytest.mark.parametrize(
    ("contest", "stage", "move_ms"),
    [
        ("{bank: 8s, increment: 80ms}", "{}", [0, 0]),
        ("{}", "{bank: 8s}", [1000, 0]),
        ("{move_time: 1s}", "{bank: 8s}", [1000, 1000]),
        ("{tc: 8+0.08}", "{move_time: 2s}", [0, 2000]),
    ],
)
def test_nor_has_one_in_a_contest_file(contest, stage, move_ms):
    stages = f"[{{format: round-robin, limits: {stage}}}]"
    write("cup.yaml", f"game: chess\nbots: [random]\nlimits: {contest}\nstages: {stages}")
    read = read_contest_file(Path("cup.yaml"))
    in_stage = merge_limits(read.limits, read.stage_keys[0].limits)
    assert [read.limits.move_ms, in_stage.move_ms] == move_ms


def test_a_normalised_sprt_is_reported_stored_and_kept():
    words = ("match", "dominoes", "expert", "random", "--sprt", "0,100", "--seed", 1, "--out", "m")
    model = ("--sprt-model", "normalized")
    result = run_json(*words, *model)
    assert result["sprt"]["llr"] == llr(result["pairs"], 0, 100, "normalized")
    assert (result["sprt"]["model"], result["sprt"]["verdict"]) == ("normalized", "H1")
    assert 0 < result["nelo95"] < result["nelo"]
    assert "H0 is 0 and H1 is 100 nElo" in run(*words, *model).stdout
    assert "model was 'normalized'" in run(*words, expect=2).stderr
    run("verify", "m")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("--concurrency 4", "use --jobs"),
        ("--draw movenumber=34 movecount=8", "commas"),
        ("--sprt-model normalized", "add one"),
        ("--sprt 0,5 --sprt-model bayesian", "logistic, normalized"),
        ("--sprt 0,5 --sprt-model normalized --field random", "two bots that meet"),
    ],
)
def test_another_programs_habits_get_advice(words, advice):
    assert advice in run("match", "chess", *BOTS, *words.split(), expect=2).stderr


def test_nor_has_one_game():
    assert referee.play("chess", BOTS, bank="8s", max_moves=1).limits.move_ms == 0


def test_nor_has_a_contest_by_its_flags_except_where_a_stage_gives_one():
    stage = "format: round-robin, games: 2"
    stages = f"[{{{stage}}}, {{{stage}, limits: {{move_time: 3s}}}}]"
    write("cup.yaml", f"game: chess\nbots: {BOTS}\nstages: {stages}")
    referee.tournament("cup.yaml", out="cup", bank="8s", max_moves=1, jobs=1)
    logs = map(referee.load_log, Path("cup/games").rglob("*.yaml"))
    assert sorted(log.limits.move_ms for log in logs) == [0, 0, 3000, 3000]


def test_the_site_shows_the_conditions_and_the_model():
    asked = {"tc": "40/60", "max_moves": 1, "sprt": (0, 5), "sprt_model": "normalized"}
    referee.match("chess", BOTS, out="run", games=2, jobs=1, **asked)
    page = referee.report("run").read_text()
    assert all(words in page for words in ("for every 40 moves", "max moves 1", "H1: 5 nElo"))
