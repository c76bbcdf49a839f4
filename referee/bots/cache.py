"""Keeps a copy of each bot as its build left it, under a key that covers all that went in."""

import errno
import fcntl
import os
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from referee.base.cache import cache_folder, cache_subfolder
from referee.base.disks import check_files_exist, check_room, full_disk, lost_file
from referee.base.files import files_under, remove_tree, write_whole
from referee.base.units import parse_time
from referee.bots.source import LARGEST_BOT, Source, open_to_all
from referee.bots.toolchains import MissingToolchain, installed_programs, programs_in
from referee.engine.processes import system
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.task import Outcome, run_task
from referee.engine.processes.worker import call_in_worker
from referee.errors import BuildError, InputError, RefereeError

_BUILD_MEMORY_MB = 4096
_TIME_VARIABLE = "REFEREE_BUILD_TIME"


class BuildScript(NamedTuple):
    """A shell script that builds a bot. A change to it or its compilers makes a new build."""

    text: str
    compilers: dict[str, str]  # the version of each that it may call, by its path


def cached_build(
    source: Source,
    script: BuildScript | None = None,
    sandbox: Sandbox | None = None,
    tools: Sequence[Path] = (),
) -> Path:
    """Return a cached copy of the bot's files, in which `script` has run.

    The copy is made only if it is missing or damaged. A failed build is not kept.
    """
    runnable = sorted(name for name, path in source.files.items() if os.access(path, os.X_OK))
    key = repr((source.digest, runnable, script, sandbox is not None))
    entry = cache_subfolder("builds") / sha256(key.encode()).hexdigest()[:32]
    folder = entry / "bot"
    with _blame_the_machine(), _lock_entry(entry) as lock:
        if not _is_sound(folder):
            try:
                remove_tree(folder)
                if source.copy_to(folder).digest != source.digest:
                    raise lost_file(f"a file of {source.name}", "has changed")
                if script:
                    _run_script(script, folder, lock, sandbox, tools)
                _seal(folder)
            except BaseException:
                remove_tree(entry)
                raise
        os.utime(entry)
    return folder


@contextmanager
def _blame_the_machine() -> Iterator[None]:
    """Turn a missing file or a full disk into the `RunError` that explains it."""
    try:
        yield
    except FileNotFoundError as error:
        raise lost_file(error.filename or cache_folder()) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise full_disk(cache_folder()) from None
        raise


@contextmanager
def _lock_entry(entry: Path) -> Iterator[Path]:
    """Create a cache entry's folder, lock it, and yield the lock's file.

    A failed build removes the entry with its lock, so whoever was waiting starts again.
    """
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
    """Mark a build as done, with digests of its files' dates and contents."""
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
    script: BuildScript, folder: Path, lock: Path, sandbox: Sandbox | None, tools: Sequence[Path]
) -> None:
    """Run a build script in `folder`. If it fails, first rule out a fault of the machine."""
    # Outside a sandbox, a build may do as it likes with its own files.
    own_files = [file.path for file in files_under(folder)] if sandbox else []
    required = [*script.compilers, *installed_programs(programs_in(script.text)), *own_files]
    # In a shell of its own, since one that is part of an && list ignores `set -e`.
    line, seconds = shlex.join(["/bin/sh", "-ec", script.text]), _build_seconds()
    try:
        if sandbox:
            command = sandbox.for_build(line, folder, tools)
            problem, output = call_in_worker(_run_in_sandbox, command, seconds, folder)
        else:
            command = Command(("/bin/sh", "-c", f"exec {line} 2>&1"), str(folder))
            problem, output = call_in_worker(run_task, command, seconds, _BUILD_MEMORY_MB)
    except RefereeError:
        check_files_exist([lock])
        raise
    # Even after a success, since a script may overlook a write that failed.
    check_files_exist([lock])
    if not sandbox:
        check_room([folder])
    if problem is None:
        return
    check_files_exist(required)
    output = output.replace(f"{folder}/", "")
    if problem.endswith("status 127") and not _names_a_missing_file(output):
        raise MissingToolchain("the build needs a program that is not installed", output)
    advice = f"; {_TIME_VARIABLE} sets it, as in 5m" if "time limit" in problem else ""
    raise BuildError(f"the build {problem}{advice}", output)


def _names_a_missing_file(output: str) -> bool:
    """Whether the shell's "not found" is about a file of the bot's, and not a program.

    It gives one status for a missing `./build.sh` and for a missing compiler.
    """
    return "/" in output.rpartition("\n")[2].removesuffix(": not found").rpartition(": ")[2]


def _run_in_sandbox(command: Command, seconds: float, folder: Path) -> Outcome:
    """Run a build that writes its result as a tar, and put that in place of `folder`."""
    from referee.bots.archives.unpack import untar

    with _blame_the_machine(), TemporaryFile(dir=folder.parent) as product:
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
