"""Keeps a copy of each bot as its build left it, under a key that covers all that went in."""

import errno
import fcntl
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from referee.base.cache import cache_folder, cache_subfolder
from referee.base.disks import WatchedFiles, check_room, full_disk, lost_file
from referee.base.files import files_under, remove_tree, write_whole
from referee.base.units import parse_time
from referee.bots.reliance import installed_programs
from referee.bots.source import LARGEST_BOT, Source, open_to_all
from referee.bots.toolchains import MissingToolchain
from referee.engine.processes import system
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.task import Outcome, run_task
from referee.engine.processes.worker import call_in_worker
from referee.errors import BuildError, InputError, RefereeError

_BUILD_MEMORY_MB = 4096
_TIME_VARIABLE = "REFEREE_BUILD_TIME"


class BuildScript(NamedTuple):
    text: str
    versions: str  # of the compilers that it may call


def cached_build(
    source: Source,
    script: BuildScript | None = None,
    sandbox: Sandbox | None = None,
    tools: Sequence[Path] = (),
) -> Path:
    """A copy of the bot's files after `script` has run in it. A failed build is not kept."""
    runnable = sorted(name for name, path in source.files.items() if os.access(path, os.X_OK))
    key = repr((source.digest, runnable, script, sandbox is not None))
    entry = cache_subfolder("builds") / sha256(key.encode()).hexdigest()[:32]
    folder = entry / "bot"
    with _cache_faults(), _locked(entry) as lock:
        if not _is_sound(folder):
            try:
                remove_tree(folder)
                if source.copy_to(folder).digest != source.digest:
                    raise lost_file(f"a file of {source.name}", "has changed")
                if script:
                    _run_script(script.text, folder, lock, sandbox, tools)
                _seal(folder)
            except BaseException:
                remove_tree(entry)
                raise
        os.utime(entry)
    return folder


@contextmanager
def _cache_faults() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise lost_file(error.filename or cache_folder()) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise full_disk(cache_folder()) from None
        raise


@contextmanager
def _locked(entry: Path) -> Iterator[Path]:
    """Make an entry, and keep others out of it. A failed build takes its lock with it."""
    while True:
        entry.mkdir(parents=True, exist_ok=True)
        try:
            lock = os.open(entry / "lock", os.O_RDWR | os.O_CREAT, 0o666)
        except FileNotFoundError:
            continue
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if os.fstat(lock).st_nlink:
                yield entry / "lock"
                return
        finally:
            os.close(lock)


def _seal(folder: Path) -> None:
    write_whole(folder.with_name("done"), f"{_dates(folder)} {_contents(folder)}")


def _is_sound(folder: Path) -> bool:
    """Whether a build is as it was sealed. Its files are read only if their dates differ."""
    with suppress(OSError, ValueError):
        dates, contents = folder.with_name("done").read_text().split()
        if folder.is_dir() and dates == _dates(folder):
            return True
        if folder.is_dir() and contents == _contents(folder):
            _seal(folder)
            return True
    return False


def _dates(folder: Path) -> str:
    # A power cut can lose what a file held and keep its dates, so they count only until a restart.
    digest = sha256(system.boot_id())
    for path in _paths_under(folder):
        now = os.lstat(path)
        digest.update(repr((path, now.st_size, now.st_mtime_ns, now.st_ctime_ns)).encode())
    return digest.hexdigest()


def _contents(folder: Path) -> str:
    digest = sha256()
    for path in _paths_under(folder):
        digest.update(repr((path.removeprefix(str(folder)), os.lstat(path).st_mode)).encode())
        if os.path.islink(path):
            digest.update(os.fsencode(os.readlink(path)))
        else:
            with suppress(PermissionError), open(path, "rb") as file:
                digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _paths_under(folder: Path) -> list[str]:
    return sorted(file.path for file in files_under(folder, links=True))


def _run_script(
    script: str, folder: Path, lock: Path, sandbox: Sandbox | None, tools: Sequence[Path]
) -> None:
    # Outside a sandbox, a build may do as it likes with its own files.
    own_files = [file.path for file in files_under(folder)] if sandbox else []
    inventory = WatchedFiles([lock, *installed_programs(script), *own_files])
    # In a shell of its own, since one that is part of an && list ignores `set -e`.
    script, seconds = shlex.join(["/bin/sh", "-ec", script]), _build_seconds()
    try:
        if sandbox:
            command = sandbox.for_build(script, folder, tools)
            problem, output = call_in_worker(_run_in_sandbox, command, seconds, folder)
        else:
            command = Command(("/bin/sh", "-c", f"exec {script} 2>&1"), str(folder))
            problem, output = call_in_worker(run_task, command, seconds, _BUILD_MEMORY_MB)
    except RefereeError:
        WatchedFiles([lock]).check()
        raise
    if not sandbox:
        # Even after a success, since a script may overlook a write that failed.
        check_room([folder])
    if problem is None:
        WatchedFiles([lock]).check()
        return
    # Make gives a status of its own for a program that it cannot find.
    inventory.check(127 if re.search("not found|No such file", output) else None)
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
    from referee.bots.archives.unpack import untar

    with _cache_faults(), TemporaryFile(dir=folder.parent) as product:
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
