"""Prepares the file system that a sandbox starts in, making the shared mounts only once.

A first bubblewrap makes the read-only mounts in a mount namespace, which the worker keeps open.
For each start the worker enters a copy of that namespace, adds the program's own mounts, starts
the real bubblewrap there, and leaves. The copy ends with the sandbox.
"""

import errno
import os
import resource
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from referee.base.text import printable_lines
from referee.errors import RunError

ROOT = "/.root"  # in the shared namespace, the folder that becomes the sandbox's root
_NOBODY = 65534
_BYTES_PER_FILE = 4096  # the least room that a file takes, unless it is empty
_CLONE_FS, _CLONE_NEWNS, _CLONE_NEWUSER = 0x200, 0x20000, 0x10000000
_READ_ONLY, _NOSUID, _NODEV, _NOEXEC, _REMOUNT_BIND = 1, 2, 4, 8, 0x1020
_OPEN_TREE, _MOVE_MOUNT = 428, 429  # the same on every machine
_AT_FDCWD, _CLONE_MOUNT, _FROM_DESCRIPTOR = -100, 1, 4
_PR_CAP_AMBIENT, _CLEAR_ALL = 47, 4


class SandboxSetup(NamedTuple):
    """The mounts and limits that a sandboxed command needs, besides its words."""

    shared_mounts: tuple[
        str, ...
    ]  # a bubblewrap command that fills `ROOT`, less the program to run
    folder: str  # the program's own files
    place: str  # where it sees them
    scratch: dict[str, int]  # the bytes of each writable folder
    limits: dict[int, int]  # by `resource.RLIMIT_` number


class Namespaces(NamedTuple):
    """Open descriptors of a user namespace and a mount namespace."""

    user: int
    mount: int


def did_not_start(stderr: bytes) -> RunError:
    """Return the error for a sandbox that failed to start, with what bubblewrap said."""
    said = printable_lines(stderr.decode(errors="replace").strip())
    return RunError(f"the sandbox did not start: {said or 'it gave no reason'}")


def can_mount_here(setup: SandboxSetup) -> bool:
    """Whether this process can use `sandbox_mounts` itself. If not, a fork of it can."""
    _shared_namespaces(setup.shared_mounts)
    return os.geteuid() == 0 or not _has_threads()


@contextmanager
def sandbox_mounts(setup: SandboxSetup) -> Iterator[None]:
    """Enter a new mount namespace in which `ROOT` is ready for one sandbox.

    Start bubblewrap inside the block, with the real user and group ids as its effective ones.
    """
    shared = _shared_namespaces(setup.shared_mounts)
    _call("unshare", _CLONE_FS)  # from any thread that a game has started
    home = _home_namespace(shared)
    path = os.fsencode(setup.folder)
    flags = _CLONE_MOUNT | os.O_CLOEXEC
    folder = _call("syscall", _OPEN_TREE, _AT_FDCWD, path, flags, about=setup.folder)
    try:
        _call("setns", shared.mount, _CLONE_NEWNS)
        _call("unshare", _CLONE_NEWNS)
        _attach_read_only(folder, setup.place)
        with _unprivileged():
            _mount_scratch(setup.scratch)
            yield
    finally:
        os.close(folder)
        _call("setns", home, _CLONE_NEWNS)


def set_limits(pid: int, limits: dict[int, int]) -> None:
    """Set the resource limits of a sandbox's first process.

    This is done from outside, once it has its own user namespace. A limit that was set earlier
    would count the user's other processes too.
    """

    def apply() -> None:
        for kind, most in limits.items():
            resource.prlimit(pid, kind, (most, most))

    try:
        apply()
    except PermissionError:
        with _unprivileged():  # a container's root may set limits only as their owner
            apply()


@contextmanager
def _unprivileged() -> Iterator[None]:
    """Make root's real ids nobody's. As root, a program would ignore its limit on processes."""
    if os.geteuid() != 0:
        yield
        return
    user, group, groups = os.getuid(), os.getgid(), os.getgroups()
    try:
        os.setgroups([])
        os.setresgid(_NOBODY, -1, -1)
        os.setresuid(_NOBODY, -1, -1)
        yield
    finally:
        os.setresuid(user, -1, -1)
        os.setresgid(group, -1, -1)
        os.setgroups(groups)


def _attach_read_only(folder: int, place: str) -> None:
    target = (ROOT + place).encode()
    _call("syscall", _MOVE_MOUNT, folder, b"", _AT_FDCWD, target, _FROM_DESCRIPTOR)
    kept = os.statvfs(folder).f_flag & _NOEXEC
    _mount("none", place, _REMOUNT_BIND | _READ_ONLY | _NOSUID | _NODEV | kept, "")


def _mount_scratch(scratch: dict[str, int]) -> None:
    # bubblewrap's own --tmpfs cannot bound the files, each of which holds the kernel's memory.
    owner = f"mode=755,uid={os.getuid()},gid={os.getgid()}"
    for folder, size in scratch.items():
        options = f"{owner},size={size},nr_inodes={size // _BYTES_PER_FILE}"
        _mount("tmpfs", folder, _NOSUID | _NODEV, options)
    _mount("devpts", "/dev/pts", _NOSUID | _NOEXEC, "newinstance,ptmxmode=666,mode=620,max=16")


def _mount(kind: str, folder: str, flags: int, options: str) -> None:
    name, place = kind.encode(), (ROOT + folder).encode()
    _call("mount", name, place, name, flags, options.encode())


@cache
def _shared_namespaces(shared_mounts: tuple[str, ...]) -> Namespaces:
    """Run the bubblewrap that makes the shared mounts, and keep its namespaces open."""
    words = [*shared_mounts, "/bin/sh", "-c", "echo $$; read _"]
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, cwd="/", env={}) as holder:
        assert holder.stdout and holder.stderr
        pid = holder.stdout.readline().strip()
        if not pid.isdigit():
            raise did_not_start(holder.communicate()[1])
        return Namespaces(*(_namespace(pid.decode(), kind) for kind in ("user", "mnt")))


_home: int | None = None


def _home_namespace(shared: Namespaces) -> int:
    """Return the mount namespace to come back to. The first call gains the right to leave it."""
    global _home
    if _home is None:
        if os.geteuid() != 0:
            # There is no way back from here, so the worker takes a copy of its mounts with it.
            _call("setns", shared.user, _CLONE_NEWUSER)
            _call("unshare", _CLONE_NEWNS)
        _call("prctl", _PR_CAP_AMBIENT, _CLEAR_ALL, 0, 0, 0)  # which a program would inherit
        _home = _namespace("self", "mnt")
    return _home


@cache
def _has_threads() -> bool:
    """Whether this process has threads, which stop it from joining a user namespace.

    The answer is remembered, because a worker decides only once whether to join.
    """
    return len(os.listdir("/proc/self/task")) > 1


def _namespace(pid: str, kind: str) -> int:
    return os.open(f"/proc/{pid}/ns/{kind}", os.O_RDONLY)


@cache
def _libc() -> Any:
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes, about: str = "") -> int:
    """Call a function of the C library, and raise `OSError` if it fails."""
    import ctypes

    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(_libc(), function)(*words)
    if result < 0:
        number = ctypes.get_errno()
        reason = "it needs Linux 5.2 or later" if number == errno.ENOSYS else os.strerror(number)
        raise OSError(number, f"the sandbox did not start: {about or function}: {reason}")
    return result
