"""Keeps a copy of each bot as its build left it, under a key that covers all that went in."""

import fcntl
import os
import shlex
import shutil
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from referee.base.files import cache_subfolder
from referee.base.limits import parse_time
from referee.bots.source import LARGEST_BOT, Source, open_to_all
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError, InputError
from referee.processes.child import Command
from referee.processes.sandbox import Sandbox
from referee.processes.task import Outcome, run_task
from referee.processes.worker import call_in_worker

_BUILD_MEMORY_MB = 4096
_TIME_VARIABLE = "REFEREE_BUILD_TIME"


class BuildScript(NamedTuple):
    text: str
    versions: str = ""  # of the compilers that it may call


def cached_build(
    source: Source,
    script: BuildScript | None = None,
    sandbox: Sandbox | None = None,
    tools: Sequence[Path] = (),
) -> Path:
    """A copy of the bot's files after `script` has run in it. A failed build is not kept."""
    runnable = sorted(name for name, path in source.files.items() if os.access(path, os.X_OK))
    key = repr((source.digest, runnable, script, sandbox is not None))
    entry = cache_subfolder("builds", sha256(key.encode()).hexdigest()[:32])
    folder, done = entry / "bot", entry / "done"
    if done.exists() and folder.is_dir():
        return folder
    with open(entry / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done.exists() and folder.is_dir()):
            done.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                source.copied_to(folder)
                if script:
                    _run_script(script.text, folder, sandbox, tools)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            done.touch()
    return folder


def _run_script(script: str, folder: Path, sandbox: Sandbox | None, tools: Sequence[Path]) -> None:
    # In a shell of its own, since one that is part of an && list ignores `set -e`.
    script, seconds = shlex.join(["/bin/sh", "-ec", script]), _build_seconds()
    if sandbox:
        command = sandbox.for_build(script, folder, tools)
        problem, output = call_in_worker(_run_in_sandbox, command, seconds, folder)
    else:
        command = Command(("/bin/sh", "-c", f"exec {script} 2>&1"), str(folder))
        problem, output = call_in_worker(run_task, command, seconds, _BUILD_MEMORY_MB)
    if problem is None:
        return
    output = output.replace(f"{folder}/", "")
    if problem.endswith("status 127") and not _names_a_missing_file(output):
        raise MissingToolchain("the build needs a program that is not installed", output)
    advice = f"; {_TIME_VARIABLE} sets it, as in 5m" if "time limit" in problem else ""
    raise BuildError(f"the build {problem}{advice}", output)


def _names_a_missing_file(output: str) -> bool:
    """The shell gives one status for a missing `./build.sh` and for a missing compiler."""
    return "/" in output.rpartition("\n")[2].removesuffix(": not found").rpartition(": ")[2]


def _run_in_sandbox(command: Command, seconds: float, folder: Path) -> Outcome:
    """Run a build that writes its result as a tar, and put that in place of `folder`."""
    from referee.bots.archive import untar

    with TemporaryFile(dir=folder.parent) as product:
        outcome = run_task(command, seconds, _BUILD_MEMORY_MB, product, 2 * LARGEST_BOT)
        if outcome.problem is None:
            shutil.rmtree(folder)
            folder.mkdir()
            product.seek(0)
            untar(product, folder, "the build's result")
            open_to_all(folder)
    return outcome


def _build_seconds() -> float:
    try:
        return parse_time(os.environ.get(_TIME_VARIABLE) or "2m") / 1000
    except InputError as error:
        raise InputError(f"{_TIME_VARIABLE}: {error}") from None
