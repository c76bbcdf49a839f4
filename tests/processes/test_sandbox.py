"""Each attempt works without the sandbox and fails within it, on things made by the test."""

import os
import socket
import subprocess
from pathlib import Path

import pytest
from support import REFEREE, leftovers, need_sandbox, run, sandbox_bot

import referee
from referee.processes.sandbox import Sandbox, python_folders
from referee.processes.task import run_task
from referee.processes.worker import call_in_worker


@pytest.fixture(autouse=True)
def sandbox_works():
    need_sandbox()


def outcome(spec, *flags):
    run("play", "dominoes", spec, "random", "--log", "g.yaml", "--no-clock", *flags)
    log = referee.load_log("g.yaml")
    assert not any(turn.forfeit for turn in log.turns)
    assert not leftovers()
    return next(turn.note for turn in log.turns if turn.seat == 0)


def assert_stopped(*script, flags=()):
    spec = sandbox_bot(*script)
    assert outcome(spec, *flags).startswith("worked")
    assert outcome(spec, "--sandbox", *flags).startswith("failed")


def test_reading_other_files(tmp_path):
    (tmp_path / "contest.yaml").write_text("seed: secret")
    assert_stopped("reads_file", tmp_path / "contest.yaml")


@pytest.mark.parametrize("file", ["kept.txt", "../kept.txt"])
def test_writing_beside_itself(file):
    assert_stopped("writes_file", file)


def test_keeping_a_file_until_the_next_game():
    spec = sandbox_bot("writes_file", "/tmp/kept-by-a-test-bot")
    assert [outcome(spec, "--sandbox") for _ in range(2)] == ["worked: 1"] * 2
    assert not os.path.exists("/tmp/kept-by-a-test-bot")


def test_reaching_a_server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert_stopped("connects", server.getsockname()[1])


def test_signalling_another_process():
    assert_stopped("signals", os.getpid())


def test_reading_the_referees_arguments():
    assert_stopped("snoops", "dees-neddih", flags=("--seed", "hidden-seed"))


def test_reading_the_referees_environment(monkeypatch):
    monkeypatch.setenv("TOKEN", "hidden-token")
    assert_stopped("snoops", "nekot-neddih")


@pytest.mark.parametrize("script", ["forks", "fills_disk", "hides_memory", "takes_cores"])
def test_taking_more_than_its_share(script):
    assert_stopped(script)


@pytest.mark.parametrize(
    "command",
    [
        "cat {secret}",
        "touch {secret}",
        "python -c 'import socket; socket.create_connection((\"127.0.0.1\", {port}))' 2>&-",
        "truncate -s 600M big && rm big",
    ],
)
def test_a_build_is_confined_too(command, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.touch()
    folder = Path(sandbox_bot("honest"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        build = command.format(secret=secret, port=server.getsockname()[1])
        (folder / "bot.yaml").write_text(f"build: |\n  {build}\nrun: python honest.py")
        run("play", "dominoes", folder, "random")
        done = run("play", "dominoes", folder, "random", "--sandbox", expect=2)
    assert "the build" in done.stderr


def test_a_private_folder_is_hidden_even_inside_a_toolchain(tmp_path):
    toolchain, empty = tmp_path / "toolchain", tmp_path / "empty"
    for folder in (toolchain, toolchain / "contest", empty):
        folder.mkdir(mode=0o755)
    (toolchain / "contest/run.yaml").write_text("secret")

    def seen(sandbox):
        words = ["cat", str(toolchain / "contest/run.yaml")]
        command = sandbox.for_play(words, empty, [toolchain, *python_folders()], 100)
        return call_in_worker(run_task, command, 60, 100).output

    assert seen(Sandbox()) == "secret"
    assert "No such file" in seen(Sandbox((toolchain / "contest",)))


def test_it_works_for_a_user_who_is_not_root(tmp_path):
    """As root, run referee as another user, in a mount namespace that lets that user reach it."""
    words = [*REFEREE, "play", "dominoes", sandbox_bot("forks"), "random", "--sandbox", "--json"]
    if os.geteuid() == 0:
        tmp_path.chmod(0o777)
        subprocess.run(["chmod", "-R", "a+rX", tmp_path], check=True)
        needed = {*python_folders(), Path(referee.__file__).parent.parent, tmp_path}
        closed = {p for path in needed for p in path.parents if not p.stat().st_mode & 0o001}
        mounts = [word for path in sorted(closed) for word in ("--tmpfs", path)]
        for path in sorted(needed):
            mounts += [word for parent in path.parents[-2::-1] for word in ("--dir", parent)]
            mounts += ["--bind", path, path]
        user = ["setpriv", "--reuid=12345", "--regid=12345", "--clear-groups"]
        words = ["bwrap", "--dev-bind", "/", "/", *mounts, "--cap-add", "ALL", *user, *words]
    environment = os.environ | {"REFEREE_CACHE": str(tmp_path / "cache"), "HOME": str(tmp_path)}
    done = subprocess.run(words, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert '"note": "failed' in done.stdout
    assert '"forfeit"' not in done.stdout


def test_without_bubblewrap_it_stops_and_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("play", "dominoes", "heavy", "random", "--sandbox", expect=1)
    assert "apt install bubblewrap" in done.stderr
    assert not list(tmp_path.rglob("*.yaml"))


def test_a_sandbox_that_cannot_start_stops_the_run_with_its_reason(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no namespaces here' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    done = run("match", "dominoes", "heavy", "random", "--sandbox", "--out", "out", expect=1)
    assert "no namespaces here" in done.stderr
    assert "user namespaces" in done.stderr
    assert not (tmp_path / "out").exists()
