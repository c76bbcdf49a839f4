"""Each attempt works without the sandbox and fails within it, on things made by the test."""

import ctypes
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import REFEREE, leftovers, need, need_sandbox, run, sandbox_bot

import referee
from referee.engine.processes.sandbox import SYSTEM_PATH, Sandbox, python_folders
from referee.engine.processes.task import run_task
from referee.engine.processes.worker import call_in_worker
from referee.errors import RunError

THREADED_GAME = """
import threading, time
from referee.games.dominoes import Dominoes

class Threaded(Dominoes):
    name = "threaded"

    def start(self, *arguments):
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
        return super().start(*arguments)
"""
READ_MOUNTS = "print(open('/proc/self/mountinfo').read())"
MAKE_FILES = """
try:
    for made in range(20_000):
        open(f"%s/{made}", "w").close()
except OSError as error:
    print(made, error.strerror)
"""
REACH_PROCESS_1 = """
import ctypes, os, time
try:
    open("/proc/1/kept", "w")
except OSError:
    print(os.listdir("/proc/1"))
SEIZE = 0x4206
own_child = os.fork() or time.sleep(600)
print(*(ctypes.CDLL(None).ptrace(SEIZE, pid, None, None) for pid in (1, own_child)))
"""
DIVE = """
#include <pthread.h>
#include <stdio.h>
int dive(int depth) { volatile char pad[1024]; pad[0] = 0; return depth && dive(depth - 1) + *pad; }
void *run(void *deep) { if (deep) dive(32000); return 0; }
int main(void) {
    pthread_t threads[100];
    int made = 0;
    dive(32000);
    while (made < 100 && !pthread_create(threads + made, 0, run, made ? 0 : threads)) made++;
    for (int i = 0; i < made; i++) pthread_join(threads[i], 0);
    printf("%d threads", made);
}
"""
OLD_BUBBLEWRAP = """#!/bin/sh
case " $* " in
" --version ") echo bubblewrap %s ;;
*" --size "* | *" --disable-userns "*) echo "bwrap: Unknown option" >&2; exit 1 ;;
*) exec %s "$@" ;;
esac
"""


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


def test_a_tool_deep_inside_a_private_folder_is_still_seen(tmp_path):
    tool = tmp_path / "toolchain/contest/envs/mine/python"
    tool.mkdir(parents=True)
    (tool / "version").write_text("3")
    (tmp_path / "empty").mkdir()
    sandbox = Sandbox((tmp_path / "toolchain/contest",))
    tools = [tmp_path / "toolchain", tool]
    command = sandbox.for_play(["cat", f"{tool}/version"], tmp_path / "empty", tools, 100)
    assert call_in_worker(run_task, command, 60, 100).output == "3"


def as_ordinary_user(words, tmp_path):
    """As root, run as another user, in a mount namespace that lets that user reach referee."""
    own = ["env", f"REFEREE_CACHE={tmp_path}/cache", f"HOME={tmp_path}"]
    if os.geteuid() != 0:
        return [*own, *words]
    tmp_path.chmod(0o777)
    subprocess.run(["chmod", "-R", "a+rX", tmp_path], check=True)
    needed = {*python_folders(), Path(referee.__file__).parent.parent, tmp_path}
    closed = {p for path in needed for p in path.parents if not p.stat().st_mode & 0o001}
    mounts = [word for path in sorted(closed) for word in ("--tmpfs", path)]
    for path in sorted(needed):
        mounts += [word for parent in path.parents[-2::-1] for word in ("--dir", parent)]
        mounts += ["--bind", path, path]
    user = ["setpriv", "--reuid=12345", "--regid=12345", "--clear-groups"]
    return ["bwrap", "--dev-bind", "/", "/", *mounts, "--cap-add", "ALL", *user, *own, *words]


def first_notes(words, **options):
    """Play a match in one worker, and give what each bot noted first in each game."""
    flags = ["--games", "4", "--jobs", "1", "--fresh", "--no-clock", "--out", "out"]
    done = subprocess.run([*words, *flags], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    logs = [referee.load_log(path) for path in sorted(Path("out/games").glob("*.yaml"))]
    shutil.rmtree("out")
    assert not any(turn.forfeit for log in logs for turn in log.turns)
    assert not leftovers()
    return [turn.note for log in logs for turn in log.turns if turn.note]


@pytest.mark.parametrize("threads", [False, True], ids=["plain", "threads"])
def test_it_works_for_a_user_who_is_not_root(threads, tmp_path):
    """A worker in which a game has started a thread takes another way into the sandbox."""
    (tmp_path / "threaded.py").write_text(THREADED_GAME)
    game = "threaded.py" if threads else "dominoes"
    words = [*REFEREE, "match", game, sandbox_bot("forks"), "random", "--sandbox"]
    notes = first_notes(as_ordinary_user(words, tmp_path))
    assert [note.split(":")[0] for note in notes] == ["failed"] * 4


def join_a_new_keyring():
    """As a login does."""
    keyctl = {"x86_64": 250, "aarch64": 219}[os.uname().machine]
    assert ctypes.CDLL(None).syscall(keyctl, 1, None) > 0


@pytest.mark.parametrize("user", ["this", "ordinary"])
def test_nothing_reaches_a_rival_or_the_next_game(user, tmp_path):
    name = f"trace-{os.urandom(4).hex()}"
    words = [*REFEREE, "match", "dominoes", *[sandbox_bot("leaves_traces", name)] * 2]
    if user == "ordinary":
        words = as_ordinary_user(words, tmp_path)
    traces = [Path("/tmp", name), Path("/dev/shm", name)]
    try:
        confined = first_notes([*words, "--sandbox"], preexec_fn=join_a_new_keyring)
        assert confined == ["worked: nothing"] * 8
        assert not any(trace.exists() for trace in traces)
        free = first_notes(words, preexec_fn=join_a_new_keyring)
        assert free[-1] == "worked: file memory key process socket terminal"
    finally:
        for trace in traces:
            trace.unlink(missing_ok=True)


def output_of(words, memory_mb=256, folder="."):
    command = Sandbox().for_play(words, Path(folder).absolute(), python_folders(), memory_mb)
    return call_in_worker(run_task, command, 60, memory_mb).output


def python_says(code):
    os.makedirs("empty", exist_ok=True)
    return output_of([sys.executable, "-S", "-c", code], folder="empty")


def test_a_worker_shows_each_program_its_own_folder_alone():
    commands = []
    for name in ("first", "second"):
        Path(name).mkdir()
        Path(name, f"{name}.txt").touch()
        commands.append(Sandbox().for_play(["ls", "-A"], Path(name).absolute(), [], 100))
    assert call_in_worker(outputs_of, commands * 2) == ["first.txt", "second.txt"] * 2


def outputs_of(commands):
    return [run_task(command, 60, 100).output for command in commands]


def test_only_its_scratch_folders_are_writable():
    mounts = [line.split() for line in python_says(READ_MOUNTS).splitlines()]
    writable = {mount[4] for mount in mounts if mount[5].startswith("rw")}
    devices = {f"/dev/{name}" for name in ("null", "zero", "full", "random", "urandom", "tty")}
    assert writable - devices - {"/proc/1"} == {"/tmp", "/dev/shm", "/dev/pts", "/proc"}


@pytest.mark.parametrize("threads", [1, 2])
def test_it_holds_no_descriptor_but_its_own(threads, monkeypatch):
    monkeypatch.setattr("threading.active_count", lambda: threads)  # with two, workers are spawned
    assert python_says("import os; print(*os.listdir('/proc/self/fd'))") == "0 1 2 3"


@pytest.mark.parametrize(("folder", "most"), [("/tmp", 16_384), ("/dev/shm", 4096)])
def test_empty_files_run_out(folder, most):
    made, reason = python_says(MAKE_FILES % folder).split(" ", 1)
    assert most - 100 < int(made) < most
    assert reason == "No space left on device"


def test_a_builds_files_run_out_too():
    Path("empty").mkdir()
    command = Sandbox().for_build("stat -f -c %c /tmp /bot; false", Path("empty").absolute(), [])
    assert call_in_worker(run_task, command, 60, 100).output.split() == ["262144", "131072"]


def test_every_thread_may_recurse_as_deep_as_memory_allows():
    need(shutil.which("gcc"), "gcc")
    Path("deep").mkdir()
    compiler = ["gcc", "-pthread", "-o", "deep/dive", "-x", "c", "-"]
    subprocess.run(compiler, input=DIVE, text=True, check=True)
    assert output_of(["./dive"], 1024, "deep") == "100 threads"


def test_debians_engines_are_on_the_path():
    assert python_says("import os; print(os.environ['PATH'])").endswith(":/bin:/usr/games")


def pretend_bubblewrap(version, tmp_path, monkeypatch):
    """The real one, with another's version and without the flags that came after 0.6."""
    real = shutil.which("bwrap", path=SYSTEM_PATH)
    need(real, "the system's own bubblewrap")
    (tmp_path / "bwrap").write_text(OLD_BUBBLEWRAP % (version, real))
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")


@pytest.mark.parametrize("old", [False, True], ids=["installed", "0.6.1"])
def test_making_a_user_namespace(old, tmp_path, monkeypatch):
    if old:
        pretend_bubblewrap("0.6.1", tmp_path, monkeypatch)
    code = "import ctypes; print(ctypes.CDLL(None).unshare(0x10000000))"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"0\n"
    assert python_says(code) == "-1"


def test_an_older_bubblewrap_is_refused_by_its_version(tmp_path, monkeypatch):
    pretend_bubblewrap("0.4.1", tmp_path, monkeypatch)
    with pytest.raises(RunError, match=r"0\.6 or later, and .* is 0\.4\.1; .*conda-forge"):
        python_says("")


def test_bubblewraps_own_process_is_out_of_reach():
    assert python_says(REACH_PROCESS_1).splitlines() == ["[]", "-1 0"]


def test_a_sandbox_that_fails_at_its_last_step_is_no_fault_of_the_bots():
    Path("empty").mkdir()
    command = Sandbox().for_play(["true"], Path("empty").absolute(), [], 100)
    words = list(command.words)
    words[words.index("--chdir") + 1] = "/nowhere"
    with pytest.raises(RunError, match=r"did not start: .*/nowhere"):
        call_in_worker(run_task, command._replace(words=tuple(words)), 60, 100)


@pytest.mark.parametrize("words", [["./missing"], ["sh", "-c", "echo bwrap: failed >&2; exit 1"]])
def test_a_program_cannot_pass_its_failure_off_as_the_sandboxs(words):
    Path("empty").mkdir()
    command = Sandbox().for_play(words, Path("empty").absolute(), [], 100)
    assert call_in_worker(run_task, command, 60, 100).problem == "exited with status 1"


def test_a_folder_that_has_gone_is_no_fault_of_the_bots():
    with pytest.raises(RunError, match=r"did not start: .*gone: No such file"):
        output_of(["true"], folder="gone")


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


SHARE_MEMORY = """
import os, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
file = os.open("/dev/shm/network", os.O_CREAT | os.O_RDWR)
os.ftruncate(file, 120 << 20)
try:
    os.posix_fallocate(file, 0, 120 << 20)
except OSError as error:
    note = error.strerror
for line in open(0):
    print({"s": "ready", "g": f"note {note}\\nmove resign"}.get(line[0], ""), flush=True)
"""


def test_a_bot_that_asks_for_much_shared_memory_is_refused_it_and_not_killed():
    need_sandbox()
    Path("sharer.py").write_text(SHARE_MEMORY)
    log = referee.play("go", ["sharer.py", "random"], sandbox=True)
    assert log.turns[0].note == "No space left on device"
