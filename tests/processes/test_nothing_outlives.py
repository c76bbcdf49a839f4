import os
import resource
import signal
import subprocess
import sys
import threading

import pytest
from support import bot, leftovers, need_sandbox, run, sandbox_bot, start, wait_for

import referee


def hanging_game(sandbox=False):
    spec = sandbox_bot if sandbox else bot
    bots = spec("hangs_with_children"), spec("leaves_children")
    process = start("play", "dendoku", *bots, "--no-clock", "--debug", *["--sandbox"] * sandbox)
    assert any("! detached" in line for line in process.stderr)
    return process


@pytest.mark.parametrize("whole_group", [False, True], ids=["alone", "group"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_to_the_referee(number, whole_group, tmp_path):
    with hanging_game() as process:
        assert len(leftovers()) >= 8
        (os.killpg if whole_group else os.kill)(process.pid, number)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == (-number if number == signal.SIGKILL else 130)
    wait_for(lambda: not leftovers())
    assert not list(tmp_path.rglob("*.yaml"))


def test_killing_the_referee_empties_the_sandboxes():
    need_sandbox()
    with hanging_game(sandbox=True) as process:
        assert len(leftovers()) >= 8
        process.kill()
    wait_for(lambda: not leftovers())


def test_killing_the_referee_ends_a_build(tmp_path):
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow/bot.yaml").write_text("build: setsid sleep 613 & sleep 613\nrun: sh")
    with start("play", "dominoes", "slow", "random") as process:
        wait_for(lambda: list(leftovers().values()).count("sleep 613 ") == 2)
        process.kill()
    wait_for(lambda: not leftovers())


@pytest.mark.parametrize("depth", [1, 2], ids=["keeper", "worker"])
def test_killing_one_of_the_referees_own_processes(depth):
    with hanging_game() as process:
        pid = process.pid
        for _ in range(depth):
            pid = int(subprocess.check_output(["cat", f"/proc/{pid}/task/{pid}/children"]))
        os.kill(pid, signal.SIGKILL)
        assert "a worker process died" in process.stderr.read()
        assert process.wait() == 1
    wait_for(lambda: not leftovers())


def test_without_the_linux_only_calls_process_groups_are_still_killed(monkeypatch):
    monkeypatch.setenv("REFEREE_PORTABLE", "1")
    bots = bot("sleeps", 600), bot("will_not_leave")
    with start("play", "dendoku", *bots, "--no-clock", "--debug") as process:
        assert any("sleeps > go" in line for line in process.stderr)
        process.kill()
    wait_for(lambda: not leftovers())


def test_a_detached_process_dies_with_its_game_and_not_with_the_match(tmp_path):
    bots = bot("leaves_children"), bot("sleeps", 0.01)
    with start("match", "dominoes", *bots, "--out", "out", "--jobs", "1") as process:
        first = tmp_path / "out/games/000001.yaml"
        wait_for(first.exists)
        detached = next(turn.note for turn in referee.load_log(first).turns if turn.note)
        assert not os.path.exists(f"/proc/{detached}")
        assert process.poll() is None
        process.kill()


def test_the_api_leaves_its_callers_children_and_descriptors_alone():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        before = os.listdir("/proc/self/fd"), os.sched_getaffinity(0), os.getcwd()
        referee.play("dominoes", [bot("leaves_children"), bot("exits")])
        referee.match("dominoes", [bot("leaves_children"), bot("exits")], games=4)
        assert (os.listdir("/proc/self/fd"), os.sched_getaffinity(0), os.getcwd()) == before
        assert bystander.poll() is None
        bystander.communicate(b"\n")


def test_the_api_works_from_several_threads():
    results = {}

    def play(seed):
        results[seed] = referee.play("dominoes", [bot("leaves_children"), "heavy"], seed=seed)

    threads = [threading.Thread(target=play, args=(seed,)) for seed in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {log.result.reason for log in results.values()} <= {"out", "blocked"}
    assert len(results) == 3
    assert not leftovers()


def test_a_lack_of_descriptors_is_nobodys_loss(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))

    words = ("match", "dominoes", "heavy", "random", "--games", 8, "--jobs", 1, "--out", "out")
    done = run(*words, expect=1, preexec_fn=limit)
    assert "Too many open files" in done.stderr
    assert "To resume" in done.stderr
    assert "Forfeits      none" in run(*words).stdout
