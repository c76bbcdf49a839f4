"""The Python and the languages that an organiser chooses, missing tools, and shims."""

import json
import os
import shutil
import venv
from pathlib import Path

import pytest
import yaml
from authoring import built, need_language, said_by, scripted_bot, write, write_folder
from support import need, need_sandbox, run

import referee
from referee.bots.build import build, open_sandbox
from referee.bots.source import Recipe, Source
from referee.bots.toolchains import MissingKnownTool
from referee.engine.processes.task import run_task
from referee.engine.processes.worker import call_in_worker
from referee.errors import InputError

SH_BOT = """while read -r word first rest; do case $word in
start) echo ready;; legal) move=$first;; go) echo move $move;; esac; done"""


def contest(**keys):
    keys = {"game": "dominoes", "bots": ["entries/*", "heavy"], "sandbox": False, **keys}
    keys["stages"] = [{"format": "round-robin", "games": 2}]
    return write("contest.yaml", yaml.safe_dump({**keys, "limits": {"move_time": "10s"}}))


@pytest.fixture
def class_python():
    """A virtual environment with a package `kit`, and an entry that needs it."""
    venv.create("env", symlinks=True)
    write(next(Path("env").glob("lib/*/site-packages")) / "kit.py")
    scripted_bot("entries/ann.py", before="import kit")
    return "env"


def test_a_contests_python_serves_its_entries_and_check(class_python):
    need_sandbox()
    contest(python=class_python, sandbox=True)
    result = referee.tournament("contest.yaml", out="cup")
    assert (result.games, result.left_out, list(result.forfeits)) == (2, [], [])
    check = ["check", "dominoes", "entries/ann.py", "--only", "starts"]
    run(*check, "--contest", "contest.yaml")
    assert "imports kit" in run(*check, expect=1).stdout


def test_a_match_is_resumed_only_with_a_python_like_its_own(class_python):
    write_folder("bob", {"bot.yaml": "run: cd . && python ann.py"})
    shutil.copy("entries/ann.py", "bob")
    bots = ["entries/ann.py", "bob"]
    result = referee.match("dominoes", bots, games=2, python="env/bin/python", out="run")
    assert result.games == 2
    assert result.to_json()["forfeits"] == {"ann": 0, "bob": 0}
    with pytest.raises(InputError, match=r"python was 'cpython 3\.\d+' and is now not set"):
        referee.match("dominoes", bots, games=4, out="run")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"python": "nowhere"}, r"line \d+: .*no Python 'nowhere'"),
        ({"python": "/bin/true"}, "does not run as Python 3"),
        ({"languages": {"a b": {"run": "x {main}"}}}, "listed by its suffix"),
        ({"languages": {".x": {"run": "x"}}}, "uses {main}"),
    ],
)
def test_a_wrong_key_names_its_line(keys, message):
    with pytest.raises(InputError, match=message):
        referee.tournament(contest(bots=["heavy", "random"], **keys), out="cup")


def test_a_contest_adds_a_language_and_records_each_choice(sandbox):
    write("entries/it's $(x).own", SH_BOT)
    write_folder("entries/bob", {"play.own": SH_BOT, "test_play.own": "", "notes.txt": ""})
    write("entries/cy.own", "if then")
    languages = {".own": {"build": "sh -n '{main}'", "run": "sh {main}"}}
    contest(languages=languages, sandbox=sandbox)
    done = run("tournament", "contest.yaml", "--out", "cup", "--json")
    result = json.loads(done.stdout)
    assert (len(result["standings"]), result["forfeits"]) == (3, [])
    assert [entry["name"] for entry in result["left_out"]] == ["cy"]
    assert "bob runs play.own, because the others are tests" in done.stderr
    entries = yaml.safe_load(Path("cup/run.yaml").read_text())["entries"]
    assert [each["chosen"][:8] for each in entries if "chosen" in each] == ["play.own"]


def test_play_and_match_name_the_file_only_where_there_was_a_choice():
    for file in ("two/bot.py", "two/bot (1).py", "one/bot.py"):
        scripted_bot(file)
    for command in (["play"], ["match", "--games", "2"]):
        said = run(*command, "dominoes", "one", "two").stderr
        assert "two runs bot.py (not bot (1).py), because of its name" in said
        assert "one runs" not in said


def test_a_known_tool_that_is_missing_stops_a_contest_and_an_unknown_one_does_not(monkeypatch):
    write("entries/ann.c")
    write("entries/bob/bot.yaml", "build: gcc a.c\nrun: ./a.out")
    write("entries/cy/bot.yaml", "run: node a.js")
    write("entries/cy2/bot.yaml", "run: cd . && node a.js")
    write("entries/cy3", "#!/usr/bin/env node\n", 0o755)
    write("entries/di.rb")
    write("entries/ed/bot.yaml", "run: no-such-tool a.x")
    write("bin/sh", '#!/bin/sh\nexec /bin/sh "$@"', 0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    keys = {"bots": ["entries/*", "heavy", "random"], "languages": {".rb": "ruby {main}"}}
    with pytest.raises(InputError) as caught:
        referee.tournament(contest(**keys), out="cup")
    assert [line.partition(" is not")[0] for line in str(caught.value).splitlines()[1:-1]] == [
        "for 'ann', 'bob': gcc",
        "for 'cy', 'cy2', 'cy3': node",
        "for 'di': ruby",
    ]
    assert not os.path.exists("cup")
    result = referee.tournament(
        contest(**keys, withdrawn=["ann", "bob", "cy", "cy2", "cy3", "di"]), out="cup"
    )
    assert result.games == 2
    assert "no-such-tool" in {entry.name: entry.left_out for entry in result.left_out}["ed"]


def test_a_compiler_that_make_lacks_is_the_machines_fault(monkeypatch):
    make = shutil.which("make")
    need(make, "make")
    monkeypatch.setenv("PATH", str(Path("nothing").absolute()))
    files = {"bot.yaml": f"build: {make}\nrun: ./a.out", "Makefile": "a.out:\n\tg++ a.cpp"}
    with pytest.raises(MissingKnownTool, match=r"g\+\+ is not installed"):
        built(write_folder("owl", files))


def install_shim(monkeypatch, program, real):
    """As a version manager does: a script that needs files which the sandbox cannot see."""
    root = Path("home/.someenv").absolute()
    write(root / "version", real)
    write(root / "shims" / program, f'#!/bin/sh\nexec "$(cat {root}/version)" "$@"', 0o755)
    write(root / "bin/someenv", f"#!/bin/sh\ncat {root}/version", 0o755)
    monkeypatch.setenv("PATH", f"{root}/shims:{os.environ['PATH']}")


@pytest.mark.parametrize("files", [{}, {"bot.yaml": "run: node a.js"}], ids=["file", "command"])
def test_node_from_a_shim_starts_in_the_sandbox(files, monkeypatch):
    need_language("javascript")
    install_shim(monkeypatch, "node", shutil.which("node"))
    assert said_by(write_folder("owl", {"a.js": "console.log(7)", **files}), sandbox=True) == "7"


def test_an_added_languages_shim_starts_in_the_sandbox(monkeypatch):
    need_sandbox()
    real = write("versions/1/bin/seven", "#!/bin/sh\necho 7", 0o755).absolute()
    install_shim(monkeypatch, "seven", str(real))
    source = Source("owl", Recipe(run=("seven",), needs=("seven",)), {})
    assert call_in_worker(run_task, build(source, 1024, open_sandbox()), 60, 1024) == (None, "7")
