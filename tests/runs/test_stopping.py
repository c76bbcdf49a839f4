"""Another thread can stop any kind of run, which then resumes as if nothing had happened."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import games_in, leftovers, run, wait_for

import referee

SLOW = {"move_time": "20s", "start_time": "60s", "seed": "stop", "jobs": 1}


def match(**flags):
    return referee.match("dominoes", ["heavy", "random"], games=40, **SLOW, **flags)


def tuning(**flags):
    return referee.tune("dominoes", "heavy", {"x": (1, 0, 9)}, games=32, confirm=8, **SLOW, **flags)


def contest(**flags):
    stages = [{"format": "swiss", "rounds": 2, "games": 10}]
    bots = ["heavy", "random", "variety", "again=heavy"]
    Path("cup.yaml").write_text(json.dumps({"game": "dominoes", "bots": bots, "stages": stages}))
    return referee.tournament("cup.yaml", **SLOW, **flags)


def stop_after_the_first_game():
    stop = threading.Event()

    def on_update(out):
        if any(out.glob("games/**/*.yaml")):
            stop.set()

    return {"stop": stop, "on_update": on_update}


@pytest.mark.parametrize("play", [match, tuning, contest])
def test_a_stopped_run_resumes_to_the_same_games(play):
    play(out="stopped", **stop_after_the_first_game())
    assert 0 < len(games_in("stopped")) < 40
    assert "digest" not in Path("stopped/run.yaml").read_text()
    assert not leftovers()
    run("verify", "stopped")
    play(out="stopped")
    play(out="whole")
    assert len(games_in("whole")) == 40
    assert games_in("stopped") == games_in("whole")


def test_a_stopped_league_keeps_its_games_and_plays_on():
    bots, flags = ["heavy", "random", "variety"], {"out": "ladder", **SLOW}
    referee.league("dominoes", bots, games=2000, **stop_after_the_first_game(), **flags)
    played = games_in("ladder")
    assert 0 < len(played) < 2000
    assert referee.league("dominoes", games=10, **flags).games >= 10
    assert played.items() <= games_in("ladder").items()
    run("verify", "ladder")


def test_a_run_that_is_stopped_beforehand_plays_nothing():
    stop = threading.Event()
    stop.set()
    result = match(out="out", stop=stop)
    assert (result.games, result.finished) == (0, False)
    assert match(out="out").games == 40


@pytest.mark.parametrize("cluster", [None, pytest.param("local", id="cluster")])
def test_stopping_does_not_wait_for_a_game_and_blames_no_bot(cluster, tmp_path):
    thinking, stop = tmp_path / "thinking", threading.Event()
    mark = f"{thinking.parent}/$(echo thinking)"  # so that it is not taken for one of its files
    Path("ponder.sh").write_text(f'read -r line; echo ready; touch "{mark}"; exec sleep 600\n')
    flags = {"out": "out", "clock": False, "jobs": 1, "cluster": cluster, "stop": stop}
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(referee.match, "dominoes", ["ponder.sh", "random"], **flags)
        try:
            wait_for(lambda: thinking.exists() or playing.done())
        finally:
            stop.set()
        assert playing.result(60).games == 0
    assert games_in("out") == {}
    wait_for(lambda: not any("sleep" in command for command in leftovers().values()))
