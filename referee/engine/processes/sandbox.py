"""Wraps a command in bubblewrap. docs/sandbox.md says what that stops."""

import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from referee.base.units import MB
from referee.engine.processes import system
from referee.engine.processes.child import (
    FILTER_DESCRIPTOR,
    GATE_DESCRIPTOR,
    STATUS_DESCRIPTOR,
    Command,
)
from referee.engine.processes.mounts import ROOT, SandboxSetup
from referee.engine.processes.seccomp import seccomp_filter
from referee.errors import RunError

BOT_FOLDER = "/bot"
SOURCE_FOLDER = "/source"
ENGINE_FOLDER = "/usr/games"  # where Debian keeps chess and Go engines
SYSTEM_PATH = f"/usr/local/bin:/usr/bin:/bin:{ENGINE_FOLDER}"
_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_LIBRARY_CACHE = "/etc/ld.so.cache"
_SYSTEM_SETTINGS = ("/etc/alternatives", _LIBRARY_CACHE, "/etc/java*", "/etc/crypto-policies")
# Folders that toolchains live in, which cannot be hidden even if the referee is run from one.
_TOOL_FOLDERS = {"bin", "sbin", "lib", "lib64", "libexec", "include", "local", "share"}
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
    *("--uid", "1000", "--gid", "1000", "--hostname", "sandbox"),
    *("--die-with-parent", "--new-session", "--clearenv"),
    *("--json-status-fd", str(STATUS_DESCRIPTOR), "--block-fd", str(GATE_DESCRIPTOR)),
)
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
_DEVICE_LINKS = {
    "fd": "/proc/self/fd",
    "stdin": "/proc/self/fd/0",
    "stdout": "/proc/self/fd/1",
    "stderr": "/proc/self/fd/2",
    "ptmx": "pts/ptmx",
}
_EMPTY = "/.empty"
_COVERED = "/.covered"  # where tools are mounted that a writable folder would cover
_MOST_THREADS = 128
_USUAL_STACK = 8 * MB
_OLDEST_BUBBLEWRAP = (0, 6)
_FIRST_TO_DISABLE_USERNS = (0, 8)


class Sandbox(NamedTuple):
    """Makes commands that run in bubblewrap.

    `private` folders stay hidden even if they lie inside one that bots need, such as /usr.
    """

    private: tuple[Path, ...] = ()

    def for_play(
        self, words: Sequence[str], folder: Path, tools: Sequence[Path], memory_mb: int
    ) -> Command:
        """Return a command that runs `words` with `folder` read-only at `BOT_FOLDER`.

        `tools` are the other files and folders that it may read.
        """
        stack = stack_bytes(memory_mb)
        # Memory is enforced by polling. This much looser bound counts reserved addresses too:
        # runtimes reserve far more than they use, and each thread reserves a whole stack.
        reserved = (2 * memory_mb + 4096) * MB + _MOST_THREADS * stack
        limits = {
            resource.RLIMIT_DATA: reserved,
            resource.RLIMIT_STACK: stack,
            # Each folder has a size of its own, and a full one only refuses. This limit kills, so
            # it must not catch a program that asks for shared memory and can do without.
            resource.RLIMIT_FSIZE: reserved,
            resource.RLIMIT_NPROC: _MOST_THREADS,
            resource.RLIMIT_NOFILE: 256,
        }
        return self._command(words, folder, BOT_FOLDER, tools, {"/tmp": 64 * MB}, limits)

    def for_build(self, script: str, folder: Path, tools: Sequence[Path]) -> Command:
        """Return a command that builds in a copy of `folder`, and prints that copy as a tar.

        The copy is capped in size.
        """
        script = f"cp -R {SOURCE_FOLDER}/. . && (\n{script}\n) >&2 && tar -cf - ."
        limits = {
            resource.RLIMIT_DATA: 8192 * MB,
            resource.RLIMIT_FSIZE: 512 * MB,
            resource.RLIMIT_NPROC: 256,
            resource.RLIMIT_NOFILE: 1024,
        }
        scratch = {"/tmp": 1024 * MB, BOT_FOLDER: 512 * MB}
        return self._command(["sh", "-c", script], folder, SOURCE_FOLDER, tools, scratch, limits)

    def _command(
        self,
        words: Sequence[str],
        folder: Path,
        mount: str,
        tools: Sequence[Path],
        scratch: dict[str, int],
        limits: dict[int, int],
    ) -> Command:
        bwrap = _bubblewrap()
        scratch = {**scratch, "/dev/shm": 16 * MB}
        limits = {kind: _allowed(kind, most) for kind, most in limits.items()}
        limits |= {resource.RLIMIT_CORE: 0, resource.RLIMIT_MSGQUEUE: 0}
        covered = [tool for tool in tools if any(map(tool.is_relative_to, scratch))]
        plain = [tool for tool in tools if tool not in covered]

        # First what the real bubblewrap needs to run, and then what it lets the program see.
        shared = [bwrap, "--die-with-parent", "--bind", "/proc", "/proc"]
        shared += ["--dir", "/tmp", "--dir", _EMPTY, "--dir", "/etc"]
        shared += [*_system_folders(""), *_read_only([_needed_by(Path(bwrap))], "", "")]
        shared += ["--symlink", ROOT + _LIBRARY_CACHE, _LIBRARY_CACHE]
        shared += ["--tmpfs", ROOT, *_devices(), *_system_folders(ROOT)]
        for point in ("/proc", "/dev/pts", mount, *scratch):
            shared += ["--dir", ROOT + point]
        shared += _read_only([*_system_settings(), *plain], "", ROOT)
        shared += [*self._masks([Path("/usr"), *plain], ROOT), "--remount-ro", ROOT]
        shared += [*_read_only(covered, "", _COVERED), *self._masks(covered, _COVERED)]

        start = [bwrap, *_ISOLATION, *_filtering(bwrap), "--dev-bind", ROOT, "/", "--proc", "/proc"]
        # Process 1 is bubblewrap's, and has the machine's /proc open until just after the start.
        start += [*_empty_mount(), "/proc/1"]
        start += [*_read_only(covered, _COVERED, ""), "--chdir", BOT_FOLDER]
        variables = {"PATH": search_path(tools), "HOME": "/tmp", "LANG": "C.UTF-8"}
        variables |= {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        if resource.RLIMIT_STACK in limits:  # Rust's threads do not ask the system
            variables["RUST_MIN_STACK"] = str(limits[resource.RLIMIT_STACK])
        for name, value in variables.items():
            start += ["--setenv", name, value]
        setup = SandboxSetup(tuple(shared), str(folder), mount, scratch, limits)
        return Command((*start, "--", *words), "/", {}, setup)

    def _masks(self, visible: Sequence[Path], under: str) -> list[str]:
        """Return mounts that hide private folders inside `visible` ones, except for tools."""
        masks: list[str] = []
        hidden: list[Path] = []
        for folder in sorted({path.resolve() for path in self.private}):
            exposed = any(root in folder.parents for root in visible)
            needed = folder in visible or folder.name in _TOOL_FOLDERS
            if exposed and not needed and folder.is_dir() and not set(hidden) & set(folder.parents):
                hidden.append(folder)
                masks += ["--tmpfs", f"{under}{folder}"]
                for tool in visible:
                    if folder in tool.parents:
                        masks += _bind(tool, "", under)
                masks += ["--remount-ro", f"{under}{folder}"]
        return masks


def stack_bytes(memory_mb: int) -> int:
    """Return a bot's stack size: its memory limit, if each thread may reserve that much."""
    with suppress(OSError), open("/proc/sys/vm/overcommit_memory") as setting:
        if setting.read().strip() == "2":  # what is reserved counts as used
            memory_mb = 0
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    stack = max(_USUAL_STACK, min(memory_mb, installed // 2 // MB) * MB)
    return _allowed(resource.RLIMIT_STACK, stack)


def _allowed(kind: int, wanted: int) -> int:
    """Return the `wanted` resource limit, or the referee's own hard limit if that is lower."""
    hard = resource.getrlimit(kind)[1]
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)


def python_folders(
    program: str = sys.executable, prefix: str = sys.prefix, base: str = sys.base_prefix
) -> list[Path]:
    """Return the folders that a sandbox needs to run a Python interpreter.

    They are its installation, its virtual environment, and those on the links between them.
    """
    folders = [Path(prefix), Path(base)]
    link = Path(program)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        if not any(folder in link.parents for folder in folders):
            folders.append(installation_of(link))
    return folders


def installation_of(program: Path) -> Path:
    """Return the folder that a tool was installed in, or just the tool if that holds much else."""
    prefix = program.parent.parent
    home = Path.home()
    personal = prefix in (home, home / ".local", *home.parents)
    return program if personal or not (prefix / "lib").is_dir() else prefix


def search_path(tools: Iterable[Path]) -> str:
    """Return the PATH inside a sandbox that has these tools."""
    folders = [tool / "bin" if tool.is_dir() else tool.parent for tool in tools]
    return ":".join(dict.fromkeys([*map(str, folders), *SYSTEM_PATH.split(":")]))


def _system_settings() -> list[Path]:
    from glob import glob

    return [Path(found) for pattern in _SYSTEM_SETTINGS for found in glob(pattern)]


def _system_folders(under: str) -> list[str]:
    mounts = []
    for folder in _SYSTEM_FOLDERS:
        if os.path.islink(folder):
            mounts += ["--symlink", os.readlink(folder), under + folder]
        elif os.path.isdir(folder):
            mounts += ["--ro-bind", folder, under + folder]
    return mounts


def _read_only(paths: Sequence[Path], source: str, under: str) -> list[str]:
    """Return mounts, from below `source` to below `under`, of paths outside system folders."""
    mounts = []
    bound = [Path(folder) for folder in _SYSTEM_FOLDERS]
    for path in sorted(set(paths)):
        if path.parent != path and not any(path.is_relative_to(root) for root in bound):
            bound.append(path)
            mounts += _bind(path, source, under)
    return mounts


def _bind(path: Path, source: str, under: str) -> list[str]:
    # bubblewrap would make the folders on the way for their owner alone.
    way = [word for parent in reversed(path.parents[:-1]) for word in ("--dir", f"{under}{parent}")]
    return [*way, "--ro-bind", f"{source}{path}", f"{under}{path}"]


def _devices() -> list[str]:
    """Return the mounts of bubblewrap's --dev, less its terminals, which bots would then share."""
    mounts = ["--dir", f"{ROOT}/dev"]
    for name in _DEVICES:
        mounts += ["--dev-bind", f"/dev/{name}", f"{ROOT}/dev/{name}"]
    for name, target in _DEVICE_LINKS.items():
        mounts += ["--symlink", target, f"{ROOT}/dev/{name}"]
    return mounts


@cache
def _empty_mount() -> tuple[str, ...]:
    """Return the flags that mount something empty over a folder.

    Message queues mount quicker than a folder does, and a limit forbids making any.
    """
    has_queues = os.path.isdir("/proc/sys/fs/mqueue")
    return ("--mqueue",) if has_queues else ("--ro-bind", _EMPTY)


def _needed_by(bwrap: Path) -> Path:
    """Return the folder to mount so that bubblewrap finds its libraries.

    Homebrew and Nix keep those far from the program.
    """
    # Root starts it as another user, for whom the folders on the way may be closed.
    return installation_of(bwrap) if os.geteuid() == 0 else bwrap.parents[-2]


def _bubblewrap() -> str:
    if not system.LINUX:
        raise RunError("the sandbox needs Linux: use a Linux machine, or WSL on Windows")
    found = shutil.which("bwrap")
    if found is None:
        raise RunError(
            "the sandbox needs bwrap, which is not installed; install the package bubblewrap,"
            " as in `sudo apt install bubblewrap`"
        )
    return os.path.realpath(found)


@cache
def _filtering(bwrap: str) -> tuple[str, ...]:
    """Return the flags that stop a program from making user namespaces.

    They load the seccomp filter, if this machine has one. Raises `RunError` if bubblewrap is too
    old for them.
    """
    said = subprocess.run([bwrap, "--version"], capture_output=True, errors="replace").stdout
    found = re.search(r"(\d+)\.(\d+)\S*", said)
    needed = _OLDEST_BUBBLEWRAP if seccomp_filter() else _FIRST_TO_DISABLE_USERNS
    version = (int(found[1]), int(found[2])) if found else _FIRST_TO_DISABLE_USERNS
    if found and version < needed:
        raise RunError(
            f"the sandbox needs bubblewrap {needed[0]}.{needed[1]} or later, and {bwrap} is"
            f" {found[0]}; put a newer one first on the PATH, as with"
            " `conda install -c conda-forge bubblewrap`"
        )
    return ("--seccomp", str(FILTER_DESCRIPTOR)) if seccomp_filter() else ("--disable-userns",)
