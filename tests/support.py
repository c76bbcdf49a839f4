"""Helpers for tests that run the real command and real bots."""

import json
import os
import shlex
import subprocess
import sys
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


def start(*words, **options):
    """Start `referee WORDS` in a session of its own."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*REFEREE, *map(str, words)]
    return subprocess.Popen(command, text=True, start_new_session=True, **(pipes | options))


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
    mark = f"{MARK}={os.environ[MARK]}".encode()
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            forked_here = _ancestor(folder) and folder.name != str(os.getpid())
            if forked_here or mark in (folder / "environ").read_bytes().split(b"\0"):
                found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
    return {pid: command for pid, command in found.items() if command}


def _ancestor(folder):
    """Whether a process is a fork of this one, whose /proc environment lacks the mark."""
    parent = (folder / "stat").read_text().rpartition(")")[2].split()[1]
    same_command = (folder / "cmdline").read_bytes() == Path("/proc/self/cmdline").read_bytes()
    return parent == str(os.getpid()) and same_command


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
