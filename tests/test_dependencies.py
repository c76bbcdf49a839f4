"""Each dependency in use, and machines that lack something. `.ci/lowest` runs this file too."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from seasons import links, program, serving, write_contest
from support import run

import referee


def test_help_and_bad_usage():
    assert "For an organiser or teacher:\n  tournament  Run a" in run("--help").stdout
    assert "--sprt" in run("match", "--help").stdout
    assert "--games" in run("match", "dominoes", "a", "b", "--games", "many", expect=2).stderr
    assert "Usage" in run("play", expect=2).stderr


def test_a_swiss_contest_on_a_cluster_through_to_its_site():
    stages = [{"format": "swiss", "games": 2}]
    bots = ["heavy", "random", "variety"]
    contest = {"game": "dominoes", "bots": bots, "stages": stages, "about": "cup.md"}
    Path("cup.yaml").write_text(json.dumps(contest))
    Path("cup.md").write_text("| Prize |\n|--:|\n| [Tea](https://example.org) ![cup](//x/y.png) |")
    done = run("tournament", "cup.yaml", "--out", "cup", "--cluster", "local", "--jobs", 1)
    assert "95% interval" in done.stdout
    run("report", "cup")
    assert "variety" in Path("cup/site/index.html").read_text()
    assert '<td class="align-right"><a href="https://' in Path("cup/site/rules.html").read_text()


def test_a_server_takes_an_upload_and_serves_its_pages():
    write_contest()
    with serving() as server:
        assert server.hand_in(links()["Owl"]["token"], program())["status"] == "playing"
        assert server.upload("wrong", program())[0] == 401
        assert [server.ask(path)[0] for path in ("", "ladder/", "ladder/lost")] == [200, 200, 404]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_text_is_decoded(encoding):
    from referee.base.textfile import decode_text

    text = "name,id\nZoë Müller,1\n½,2\n"
    assert decode_text(text.encode(encoding)) == text


def test_the_progress_bar_draws(monkeypatch, capsys):
    from referee.output.terminal import progress

    monkeypatch.setattr(progress, "has_colour", lambda _: True)
    monkeypatch.setattr(
        progress.os, "get_terminal_size", lambda *_: progress.os.terminal_size((80, 24))
    )
    monkeypatch.setattr(sys.stderr, "fileno", lambda: 2)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with progress.ProgressBar() as bar:
        bar.show(3, 10, "playing")
    assert "3/10" in capsys.readouterr().err


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_a_log_written_as_json_is_read_without_libyaml(indent, monkeypatch):
    log = referee.play("dominoes", ["🦉=heavy", "random"])
    Path("game.yaml").write_text(json.dumps(log.to_json(), indent=indent))
    monkeypatch.delattr(yaml, "CBaseLoader", raising=False)
    assert referee.load_log("game.yaml") == log


@pytest.mark.parametrize("use", ["from referee.cli import main; main()", "referee.play"])
def test_windows_is_told_to_use_wsl(use):
    windows = (
        "import os, signal, sys; sys.platform = 'win32'; del signal.SIGHUP, os.sysconf;"
        " sys.modules.update(fcntl=None, termios=None, resource=None)"
    )
    code = (
        f"{windows}\nimport referee\ntry: {use}\nexcept referee.InputError as e: sys.exit(str(e))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode
    assert "use WSL" in done.stderr
    assert "Traceback" not in done.stderr
