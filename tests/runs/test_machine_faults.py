"""What the machine does to a bot stops the run, or is made good. It never costs a game."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from authoring import scripted_bot, write, write_folder
from support import REFEREE, games_in, need_sandbox, start, wait_for

import referee
from referee.bots.languages import find_language
from referee.engine.processes import system
from referee.engine.processes.keeper import signal_process
from referee.errors import BuildError, RunError


@pytest.fixture(autouse=True)
def cache(monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(Path("cache").absolute()))
    return Path("cache").absolute()


def vandal(command):
    """A rival that stands in for whatever else runs on the machine. It acts once."""
    once = f"cd {Path.cwd()} && mkdir acted 2>/dev/null && {command}"
    return scripted_bot("rival/vandal.py", before=f"import os; os.system({once!r})")


def forfeits(out):
    return [name for name, log in games_in(out).items() if "forfeit" in log]


@pytest.mark.parametrize(
    ("settings", "harm"),
    [
        ("", "rm -r cache"),
        ("", "find cache -type f -name table -delete"),
        ("", "find cache -type f -name owl.py -delete"),
        ("build: 'true'", "find cache -type f -name table -delete"),
    ],
    ids=["swept", "data swept", "code swept", "built data swept"],
)
def test_a_cache_harmed_in_a_match_stops_it_and_a_resume_mends_it(settings, harm):
    code = Path(scripted_bot("owl/owl.py", before="assert open('table').read()")).read_text()
    write_folder("owl", {"table": "1", "bot.yaml": f"{settings}\nrun: owl.py"})
    bots = [vandal(harm), "owl"]
    with pytest.raises(RunError, match="run the same command again to fix it"):
        referee.match("dominoes", bots, games=2, jobs=1, out="run")
    assert Path("owl/owl.py").read_text() == code
    referee.match("dominoes", bots, games=2, jobs=1, out="run")
    assert len(games_in("run")) == 2
    assert forfeits("run") == []


@pytest.mark.parametrize(
    "files",
    [
        {"bot.yaml": "run: owlsh owl.txt"},
        {"bot.yaml": "run: cd . && owlsh owl.txt"},
        {"run.sh": "owlsh owl.txt"},
    ],
    ids=["program", "shell command", "wrapper"],
)
def test_an_interpreter_that_goes_stops_the_game(monkeypatch, files):
    write("bin/owlsh", "#!/bin/sh\n", 0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    write_folder("owl", files | {"owl.txt": ""})
    with pytest.raises(RunError, match=r"/bin.* has gone.*install it again"):
        referee.play("dominoes", [vandal("rm bin/owlsh"), "owl"])


def test_a_compiler_that_goes_behind_a_build_script_stops_the_game(monkeypatch):
    name = find_language("c").compiler.programs[0]
    write(f"bin/{name}", "#!/bin/sh\n", 0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    script = f"rm {Path('bin', name).absolute()}; false"
    write_folder("owl", {"make.sh": script, "bot.yaml": "build: sh make.sh\nrun: cat"})
    with pytest.raises(RunError, match=f"bin/{name} has gone"):
        referee.play("dominoes", ["owl", "random"])


def test_a_bot_that_rewrites_its_own_code_and_crashes_forfeits():
    scripted_bot("owl/owl.py", on_go="open(__file__, 'a').write('# more'); sys.exit(1)")
    referee.match("dominoes", ["owl", "random"], games=2, jobs=1, out="run")
    assert len(forfeits("run")) == 2


def on_a_small_disk(folder, *words):
    need_sandbox()
    Path(folder).mkdir(exist_ok=True)
    disk = ["--size", str(1 << 20), "--tmpfs", Path(folder).absolute()]
    return subprocess.run(
        [shutil.which("bwrap"), "--dev-bind", "/", "/", *disk, *REFEREE, *words],
        env=os.environ | {"TMPDIR": str(Path("tmp").absolute())},
        capture_output=True,
        text=True,
    )


FILL = "head -c 2000000 /dev/zero >"


@pytest.mark.parametrize(
    ("folder", "settings"),
    [
        ("cache", f"build: {FILL} table || true\nrun: cat"),
        ("tmp", f"build: {FILL} $TMPDIR/a || {{ rm $TMPDIR/a; false; }}\nrun: cat"),
        ("cache", f"run: {FILL} table 2>/dev/null; exit 1"),
        ("tmp", f"run: {FILL} $TMPDIR/a; rm $TMPDIR/a"),
    ],
    ids=["build's result", "compiler's scratch", "silent bot", "tidy bot"],
)
def test_a_full_disk_stops_a_match(folder, settings):
    write_folder("owl", {"bot.yaml": settings})
    done = on_a_small_disk(folder, "match", "dominoes", "owl", "random", "--out", "run")
    assert done.returncode == 1, done.stderr
    assert "is full" in done.stderr
    assert games_in("run") == {}


@pytest.mark.parametrize("words", ["No space left on device", "Disk quota exceeded"])
def test_a_bot_that_only_says_that_the_disk_is_full_forfeits(words):
    liar = scripted_bot(on_go=f"raise OSError({words!r})")
    log = referee.play("dominoes", [liar, "random"])
    assert [turn.forfeit for turn in log.turns if turn.forfeit] == ["crash"]


def test_a_build_that_only_speaks_of_a_quota_is_the_bots_fault():
    write_folder("owl", {"bot.yaml": "build: echo Disk quota exceeded; false\nrun: cat"})
    with pytest.raises(BuildError, match="the build exited with status 1"):
        referee.play("dominoes", ["owl", "random"])


@pytest.mark.parametrize("stage", ["build", "start", "move"])
def test_a_machine_that_sleeps_costs_no_time(monkeypatch, stage):
    waiting, woken = Path("waiting").absolute(), Path("woken").absolute()
    wait = f"[ -e {woken} ] || {{ : >{waiting}; until [ -e {woken} ]; do sleep .01; done; }}"
    does = dict.fromkeys(["build", "start", "move"], ":") | {stage: wait}
    script = """while read -r word move rest; do case $word in
        start) {start}; echo ready;; legal) {move}; echo move $move;; esac; done"""
    files = {"make.sh": does["build"], "owl.sh": script.format(**does)}
    write_folder("owl", files | {"bot.yaml": "build: sh make.sh\nrun: owl.sh"})
    limits = {"build": [], "start": ["--start-time", "500ms"], "move": ["--move-time", "400ms"]}
    if stage == "build":
        monkeypatch.setenv("REFEREE_BUILD_TIME", "2s")
    words = ["play", "dominoes", "owl", "owl", "--bank", "0", "--log", "game.yaml", *limits[stage]]
    with start(*words) as command:
        wait_for(waiting.exists)
        family = system.usage([command.pid]).groups
        try:
            for pid in family:
                signal_process(pid, signal.SIGSTOP)
            with pytest.raises(subprocess.TimeoutExpired):
                command.wait(3)
            woken.touch()
        finally:
            for pid in family:
                signal_process(pid, signal.SIGCONT)
        assert command.wait(60) == 0, command.stderr.read()
    assert "forfeit" not in Path("game.yaml").read_text()
