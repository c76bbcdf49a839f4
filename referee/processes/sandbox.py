"""Wraps a command in bubblewrap. docs/sandbox.md says what that stops."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from glob import glob
from pathlib import Path

from referee.base.limits import MB
from referee.errors import RunError
from referee.processes import system
from referee.processes.child import FILTER_DESCRIPTOR, Command
from referee.processes.syscalls import seccomp_filter

BOT_FOLDER = "/bot"
SOURCE_FOLDER = "/source"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SYSTEM_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/crypto-policies")
# Folders that toolchains live in, which cannot be hidden even if the referee is run from one.
_TOOL_FOLDERS = {"bin", "sbin", "lib", "lib64", "libexec", "include", "local", "share"}
_NOBODY = "65534"
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--uid", "1000", "--gid", "1000", "--hostname", "sandbox"),
    *("--die-with-parent", "--new-session", "--clearenv"),
)
# See `child._spawn` for these descriptors.
_HAND_OVER = 'echo; exec "$@" <&3 >&4 3<&- 4>&-'


@dataclass(frozen=True)
class Sandbox:
    """`private` folders stay hidden even if they lie inside one that bots need, such as /usr."""

    private: tuple[Path, ...] = ()

    def for_play(
        self, words: Sequence[str], folder: Path, tools: Sequence[Path], memory_mb: int
    ) -> Command:
        # Memory is enforced by polling. This much looser bound is for when polling falls behind:
        # it counts reserved addresses too, and runtimes reserve far more than they use.
        limits = [f"--data={(2 * memory_mb + 4096) * MB}", f"--fsize={64 * MB}", "--nproc=128"]
        scratch = ["--size", str(64 * MB), "--tmpfs", "/tmp"]
        return self._command(words, folder, BOT_FOLDER, tools, scratch, [*limits, "--nofile=256"])

    def for_build(self, script: str, folder: Path, tools: Sequence[Path]) -> Command:
        """Build in a copy of `folder` that is capped in size, and write the copy as a tar."""
        script = f"cp -R {SOURCE_FOLDER}/. . && (\n{script}\n) >&2 && tar -cf - ."
        limits = [f"--data={8192 * MB}", f"--fsize={512 * MB}", "--nproc=256", "--nofile=1024"]
        scratch = ["--size", str(1024 * MB), "--tmpfs", "/tmp"]
        scratch += ["--size", str(512 * MB), "--tmpfs", BOT_FOLDER]
        return self._command(["sh", "-c", script], folder, SOURCE_FOLDER, tools, scratch, limits)

    def _command(
        self,
        words: Sequence[str],
        folder: Path,
        mount: str,
        tools: Sequence[Path],
        scratch: list[str],
        limits: list[str],
    ) -> Command:
        bwrap = _required("bwrap", "bubblewrap")
        shared = _shared_mounts(tools)
        outer: list[str] = []
        if os.geteuid() == 0:
            # Root would keep its files and ignore the process limit. So a first sandbox only
            # gathers the mounts, where an ordinary user can reach them, and becomes that user.
            outer = [bwrap, "--die-with-parent", "--bind", "/proc", "/proc", "--dev", "/dev"]
            outer += ["--dir", "/tmp", *shared, "--ro-bind", str(folder), mount]
            outer += ["--ro-bind", bwrap, "/bwrap", "--cap-drop", "ALL"]
            outer += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
            outer += [_required("setpriv", "util-linux"), "--clear-groups"]
            outer += ["--reuid", _NOBODY, "--regid", _NOBODY]
            bwrap, folder = "/bwrap", Path(mount)
        inner = [bwrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev", *scratch]
        inner += ["--size", str(16 * MB), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
        inner += [*shared, *self._masks(tools), "--ro-bind", str(folder), mount]
        inner += ["--seccomp", str(FILTER_DESCRIPTOR)] if seccomp_filter() else []
        inner += ["--remount-ro", "/", "--chdir", BOT_FOLDER]
        variables = {"PATH": search_path(tools), "HOME": "/tmp", "LANG": "C.UTF-8"}
        variables |= {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        for name, value in variables.items():
            inner += ["--setenv", name, value]
        inner += [_required("prlimit", "util-linux"), *limits, "--core=0", "--msgqueue=0"]
        return Command((*outer, *inner, "/bin/sh", "-c", _HAND_OVER, "sh", *words), "/", {}, True)

    def _masks(self, tools: Sequence[Path]) -> list[str]:
        visible = [Path("/usr"), *tools]
        masks: list[str] = []
        hidden: list[Path] = []
        for folder in sorted({path.resolve() for path in self.private}):
            exposed = any(root in folder.parents for root in visible)
            needed = folder in visible or folder.name in _TOOL_FOLDERS
            if exposed and not needed and folder.is_dir() and not set(hidden) & set(folder.parents):
                hidden.append(folder)
                masks += ["--tmpfs", str(folder)]
                for tool in tools:
                    if folder in tool.parents:
                        masks += ["--ro-bind", str(tool), str(tool)]
                masks += ["--remount-ro", str(folder)]
        return masks


def python_folders() -> list[Path]:
    """The interpreter, its virtual environment, and each folder on the links between them."""
    folders = [Path(sys.prefix), Path(sys.base_prefix)]
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        if not any(folder in link.parents for folder in folders):
            folders.append(installation_of(link))
    return folders


def installation_of(program: Path) -> Path:
    """The folder that a tool was installed in, or just the tool if that holds much else."""
    prefix = program.parent.parent
    home = Path.home()
    personal = prefix in (home, home / ".local", *home.parents)
    return program if personal or not (prefix / "lib").is_dir() else prefix


def search_path(tools: Iterable[Path]) -> str:
    folders = [tool / "bin" if tool.is_dir() else tool.parent for tool in tools]
    return ":".join(dict.fromkeys([*map(str, folders), *SYSTEM_PATH.split(":")]))


def _shared_mounts(tools: Sequence[Path]) -> list[str]:
    mounts = []
    for folder in _SYSTEM_FOLDERS:
        if os.path.islink(folder):
            mounts += ["--symlink", os.readlink(folder), folder]
        elif os.path.isdir(folder):
            mounts += ["--ro-bind", folder, folder]
    bound = [Path(folder) for folder in _SYSTEM_FOLDERS]
    settings = [Path(found) for pattern in _SYSTEM_SETTINGS for found in glob(pattern)]
    for path in sorted({*settings, *tools}):
        if path.parent != path and not any(path.is_relative_to(root) for root in bound):
            bound.append(path)
            # bubblewrap would make the folders on the way for their owner alone.
            for parent in reversed(path.parents[:-1]):
                mounts += ["--dir", str(parent)]
            mounts += ["--ro-bind", str(path), str(path)]
    return mounts


def _required(program: str, package: str) -> str:
    if not system.LINUX:
        raise RunError("the sandbox needs Linux: use a Linux machine, or WSL on Windows")
    found = shutil.which(program, path=None if program == "bwrap" else SYSTEM_PATH)
    if found is None:
        raise RunError(
            f"the sandbox needs {program}, which is not installed; install the package"
            f" {package}, as in `sudo apt install {package}`"
        )
    return found
