"""Helpers for tests that run the real command and real bots."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from referee.bots.build import open_sandbox
from referee.errors import RunError

ROOT = Path(__file__).parent.parent
REFEREE = [sys.executable, "-m", "referee"]
# Every process that a test starts inherits this variable, so leftovers can be found.
MARK = "REFEREE_TEST_RUN"


def run(*words, expect=0, **options):
    """Run `referee WORDS`, and check its exit status and that it shows no traceback."""
    options.setdefault("input", "")
    done = subprocess.run(
        [*REFEREE, *map(str, words)], capture_output=True, text=True, timeout=300, **options
    )
    said = done.stdout + done.stderr
    assert done.returncode == expect, said
    assert not any(line.startswith("Traceback") for line in said.splitlines()), said
    return done


def run_json(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


class Started(subprocess.Popen):
    def __exit__(self, *error):
        """A failed test must not wait for a command that would never end."""
        self.kill()
        super().__exit__(*error)


def start(*words, **options):
    """Start `referee WORDS` in a session of its own."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*REFEREE, *map(str, words)]
    return Started(command, text=True, start_new_session=True, **(pipes | options))


def bot(name, *arguments):
    """The command line of a script in tests/bots/."""
    script = ROOT / "tests" / "bots" / f"{name}.py"
    return shlex.join([sys.executable, "-S", str(script), *map(str, arguments)])


def wait_for(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.01)
    return value


def leftovers():
    """The living processes that this test started, as pid: command line."""
    mark = f"{MARK}={os.environ[MARK]}\0".encode()
    own_command = Path("/proc/self/cmdline").read_bytes()
    # A sandbox has no environment, but names the test run's cache in its arguments or mounts.
    cache = "/".join(Path(os.environ["REFEREE_CACHE"]).parts[-2:]).encode()
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (folder / "cmdline").read_bytes()
            parent = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
            if command and (
                (parent == os.getpid() and command == own_command)
                or mark in (folder / "environ").read_bytes()
                or cache in command + (folder / "mountinfo").read_bytes()
            ):
                found[int(folder.name)] = command.replace(b"\0", b" ").decode(errors="replace")
    return found


def need(available, what):
    """Skip for want of a tool, except in CI, which must have them all."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need_sandbox():
    need(_sandbox_works(), "a working bubblewrap")


@cache
def _sandbox_works():
    try:
        return bool(open_sandbox())
    except RunError:
        return False


def sandbox_bot(name, *arguments):
    """A script in tests/bots/ as a folder, which takes the module that it imports with it."""
    folder = Path(tempfile.mkdtemp(dir="."), name)
    folder.mkdir()
    for script in (name, "manners"):
        shutil.copy(ROOT / "tests" / "bots" / f"{script}.py", folder)
    words = ["python", "-S", f"{name}.py", *map(str, arguments)]
    (folder / "bot.yaml").write_text(f"run: {json.dumps(words)}")
    return str(folder)


def as_in(expected, found):
    """`found` without the fields that have been added since."""
    if isinstance(expected, dict):
        return {key: as_in(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_in(*pair) for pair in zip(expected, found, strict=True)]
    return pytest.approx(found) if isinstance(expected, float) else found


def games_in(out):
    """Each log of a run by its path, without the times, which never repeat."""
    logs = Path(out, "games").rglob("*.yaml")
    return {
        str(log.relative_to(out)): re.sub(r", ms: [0-9.]+", "", log.read_text()) for log in logs
    }
