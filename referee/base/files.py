"""Makes, lists and removes folders, and writes files so that they appear whole or not at all."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from referee.errors import InputError

OUTPUT_FOLDER = "referee-out"


def read_whole(path: str) -> bytes:
    """Read a file's bytes, in three system calls if it is small. It never waits on a pipe."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        data = os.read(descriptor, 1 << 16)
        if len(data) == 1 << 16:
            data += os.read(descriptor, max(0, os.fstat(descriptor).st_size - len(data)))
        return data
    finally:
        os.close(descriptor)


def write_whole(
    path: str | Path, content: str | bytes, draft: str | None = None, private: bool = False
) -> None:
    """Write a file so that it appears whole or not at all, making folders as needed.

    It writes to `draft`, by default beside `path`, and then renames. Only its owner can read a
    `private` file.
    """
    mode = 0o600 if private else 0o666
    data = content.encode() if isinstance(content, str) else content
    draft = draft or os.path.join(os.path.dirname(path), f".draft-{os.getpid()}")
    try:
        try:
            _write_and_rename(draft, path, data, mode)
        except FileNotFoundError:
            for file in (draft, path):
                os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
            _write_and_rename(draft, path, data, mode)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise OSError(error.errno, error.strerror, str(path)) from None


def update_file(path: str, data: bytes) -> None:
    """Write a file as `write_whole` does, unless it holds this already. Replacing one is slow."""
    with suppress(OSError):
        if read_whole(path) == data:
            return
    write_whole(path, data)


def write_new(path: str, data: bytes, draft: str) -> None:
    """Write a new file as `write_whole` does, but quicker where Linux has nameless files."""
    try:
        descriptor = os.open(path.rpartition("/")[0], os.O_WRONLY | os.O_TMPFILE, 0o666)
        try:
            write_all(descriptor, data)
            # Only when given a `src_dir_fd`, here unused, does Python follow the link in /proc.
            os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
        finally:
            os.close(descriptor)
    except (AttributeError, OSError):
        write_whole(path, data, draft)


def _write_and_rename(draft: str, path: str | Path, data: bytes, mode: int) -> None:
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
    try:
        write_all(descriptor, data)
    finally:
        os.close(descriptor)
    os.replace(draft, path)


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yield a draft folder to fill, which then becomes `folder`.

    If another process has made `folder` first, the draft is dropped.
    """
    draft = folder.with_suffix(f".{os.urandom(4).hex()}")
    draft.mkdir(parents=True)
    try:
        yield draft
        with suppress(OSError):
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_all(descriptor: int, data: bytes) -> None:
    """Write all of `data`, in as many system calls as that takes."""
    while data:
        data = data[os.write(descriptor, data) :]


def fill_standard_descriptors() -> None:
    """Open any of 0, 1 and 2 that is closed, so that no pipe or file is taken for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def make_private(path: Path) -> None:
    """Let only its owner use a file or folder. One that is missing or not ours is left alone."""
    with suppress(FileNotFoundError, PermissionError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def prepare_folder(folder: Path) -> None:
    """Make a folder that the user named, or raise `InputError` if it cannot be written in."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        cause = "a file has that name" if folder.is_file() else error.strerror
        raise InputError(f"cannot make the folder {folder}: {cause}") from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write in the folder {folder}; choose another")


def new_output_folder(label: str) -> Path:
    """Make a folder under `referee-out/` that no other run has."""
    label = label.replace(":", "-")  # which Windows, scp and PATH would all trip over
    stem = Path(OUTPUT_FOLDER, f"{label}-{time.strftime('%Y%m%d-%H%M%S')}")
    prepare_folder(stem.parent)
    for attempt in count(1):
        folder = stem if attempt == 1 else Path(f"{stem}-{attempt}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def shipped_folder(name: str) -> Path:
    """Return a folder that ships with referee: inside the package, or beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name


def remove_tree(folder: Path) -> None:
    """Remove a folder and all that it holds, even if parts of it are read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.isdir(folder) and not os.path.islink(folder):
        with suppress(OSError):
            os.chmod(folder, 0o700)
            for inner in os.listdir(folder):
                remove_tree(folder / inner)
        shutil.rmtree(folder, ignore_errors=True)


def files_under(folder: str | Path, links: bool = False) -> Iterator[os.DirEntry[str]]:
    """Yield the ordinary files below a folder, and with `links` the links, which it never follows.

    It skips `__pycache__`, which Python rewrites at will.
    """
    waiting = [folder]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_file(follow_symlinks=False) or (links and entry.is_symlink()):
                    yield entry
                elif entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
                    waiting.append(entry.path)
