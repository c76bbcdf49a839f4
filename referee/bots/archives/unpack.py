"""Unpacks an untrusted archive into the cache.

Nothing is written outside its folder or past the limit on size, and no special file is made.
"""

import errno
import os
import posixpath
import re
import shutil
import stat
import tarfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile, mkdtemp
from typing import BinaryIO

from referee.base.cache import cache_subfolder
from referee.base.disks import WatchedFiles
from referee.base.files import files_under
from referee.base.junk import is_in_junk
from referee.base.text import quote, to_nfc
from referee.bots.archives.members import (
    TOO_LARGE,
    TOO_MANY,
    Deadline,
    Member,
    Unreadable,
    archive_members,
    path_members,
    unwritable_cache,
)
from referee.bots.file_kinds import (
    TOOLS_MARKS,
    archive_stem,
    is_archive,
    is_document,
    is_report,
    is_tool_output,
    is_unsupported_archive,
)
from referee.bots.source import LARGEST_BOT, MOST_FILES
from referee.errors import BuildError

_DEEPEST_FOLDER = 64
_DEEPEST_ARCHIVE = 4
_LONGEST_PATH = 1024
_LONGEST_CHAIN = 8  # of links
_BAD_NAME = (errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ)

_unchecked: dict[Path, WatchedFiles] = {}


def unpack_if_archive(path: Path) -> Path | None:
    """Unpack an archive, or a folder that only wraps some, and return the cached folder.

    For any other path it returns None.
    """
    if path.is_dir() and (members := _wrapped_archives(path)):
        with unpacking(path.name) as unpacker:
            unpacker.add_bot(members)
    elif is_archive(path.name) and path.is_file():
        with unpacking(path.name) as unpacker, archive_members(path, path.name) as members:
            unpacker.add_bot(members)
    else:
        return None
    return unpacker.folder


def may_hold_a_bot(folder: Path) -> bool:
    """Whether a folder is worth looking in, being neither junk nor a tool's output."""
    return not is_in_junk(folder.name) and not is_tool_output(folder)


def _wrapped_archives(folder: Path) -> list[Member]:
    """Return a folder's files if they are archives with only documents beside them."""
    members = []
    try:
        for member in path_members(folder.resolve(), may_hold_a_bot):
            if not (is_archive(member.name) or is_document(member.name)):
                return []
            members.append(member._replace(name=member.name.partition("/")[2]))
    except Unreadable:
        return []
    return members if any(is_archive(member.name) for member in members) else []


@contextmanager
def unpacking(label: str) -> Iterator["Unpacker"]:
    """Yield an unpacker to fill. Its `folder` then moves into the cache, named by its content.

    It is always filled afresh, so a cache that has been swept or damaged is mended. `label` names
    the archive in errors.
    """
    cache, draft = cache_subfolder("archives"), None
    try:
        draft = Path(mkdtemp(prefix="draft-", dir=cache))
        yield (unpacker := Unpacker(draft))
        unpacker.folder = folder = cache / _fingerprint(draft)
        if folder.exists() and _fingerprint(folder) != folder.name:
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # it is there already
            draft.rename(folder)
        os.utime(folder)
        _unchecked[folder] = WatchedFiles(file.path for file in files_under(folder))
    except Unreadable as problem:
        raise BuildError(f"{label} {problem}") from None
    except OSError as error:
        raise unwritable_cache(error) from None
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def check_unpacked() -> None:
    """Raise `RunError` if files that were unpacked since the last call are damaged or gone."""
    watched = list(_unchecked.values())
    _unchecked.clear()
    for files in watched:
        files.check()


def _fingerprint(folder: Path) -> str:
    """Hash the names, modes and contents of a folder's files and links."""
    digest = sha256()
    for path in sorted(folder.rglob("*")):
        mode = path.lstat().st_mode
        if stat.S_ISLNK(mode):
            content = os.fsencode(os.readlink(path))
        elif stat.S_ISREG(mode) and path.parent.name != "__pycache__":
            with open(path, "rb") as file:
                content = file_digest(file, "sha256").digest()
        else:
            continue
        digest.update(repr((path.relative_to(folder).parts, mode, content)).encode())
    return digest.hexdigest()[:32]


class Unpacker:
    """Writes one bot's files into a folder. All the bot's archives share one set of limits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._room = LARGEST_BOT
        self._room_for_archives = LARGEST_BOT
        self._files = 0
        self._deadline = Deadline()

    def add_bot(
        self,
        members: Iterable[Member],
        opened: Collection[str] = (),
        under: str = "",
        depth: int = 0,
    ) -> None:
        """Write the members that may be part of a bot, opening the archives that hold its code.

        An archive is kept as data, unless it is among those to be `opened` or there is no code
        beside it. For an archive within another, `under` is its place and `depth` its level.
        """
        files = self._without_links(_without_junk(members))
        if all(is_archive(file.name) or is_document(file.name) for file in files):
            opened = {file.name for file in files if is_archive(file.name)}
        archives = [file for file in files if file.name in opened]
        archives = [file for file in archives if not is_unsupported_archive(file.name)] or archives
        shared = _shared_folder(files) if depth else ""
        for archive in archives:
            path = PurePosixPath(archive.name.removeprefix(shared))
            own_folder = archive_stem(path.name).strip(".") or "archive"
            place = path.parent / own_folder if len(archives) > 1 else path.parent
            try:
                self._add_archive(archive, f"{under}{place}/", depth + 1)
            except Unreadable as problem:
                raise Unreadable(f"holds {quote(path.name)}, which {problem}") from None
        loose = [file for file in files if file.name not in opened]
        self.write([file._replace(name=under + file.name.removeprefix(shared)) for file in loose])

    def _without_links(self, members: dict[str, Member]) -> list[Member]:
        """Replace each link to a file with a copy of it, and drop every other link."""
        targets = {}
        for name, member in members.items():
            if stat.S_ISLNK(member.mode):
                self._deadline.check()
                targets[name] = _link_target(member)
        files = []
        for name in members:
            end = name
            for _ in range(_LONGEST_CHAIN):
                end = targets.get(end, end)
            if end in members and end not in targets:
                files.append(members[end]._replace(name=name))
        return files

    def _add_archive(self, archive: Member, under: str, depth: int) -> None:
        if depth > _DEEPEST_ARCHIVE:
            raise Unreadable("is inside too many other archives; zip the bot's own folder")
        self.place(archive.name)
        with NamedTemporaryFile(dir=self.folder.parent) as copy:
            for chunk in archive.chunks():
                self._deadline.check()
                self._room_for_archives -= copy.write(chunk)
                if self._room_for_archives < 0:
                    raise Unreadable(TOO_LARGE)
            copy.flush()
            with archive_members(Path(copy.name), archive.name) as members:
                self.add_bot(members, (), under, depth)

    def write(self, files: Sequence[Member]) -> None:
        """Write these files as they are. If their sizes pass the limit, none is written."""
        paths = [self.place(file.name) for file in files]
        self._room -= sum(max(file.size, 0) for file in files)
        if self._room < 0:
            raise Unreadable(TOO_LARGE)
        for file, path in zip(files, paths, strict=True):
            try:
                self._write(file, path)
            except (FileExistsError, NotADirectoryError, IsADirectoryError):
                raise Unreadable(
                    f"has a file and a folder at {quote(path.name)}; rename one"
                ) from None
            except (OSError, UnicodeError) as error:
                if isinstance(error, OSError) and error.errno not in _BAD_NAME:
                    raise
                raise _bad_name(file.name) from None

    def _write(self, file: Member, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        head = b""
        with open(path, "wb") as copy:
            for chunk in file.chunks():
                self._deadline.check()
                head = head or chunk[:4]
                copy.write(chunk)
                if copy.tell() > file.size:
                    raise Unreadable(f"holds {quote(file.name)}, which grew as it was read")
        # An archive made on Windows has no run bits.
        path.chmod(0o755 if file.mode & 0o111 or head.startswith((b"#!", b"\x7fELF")) else 0o644)

    def place(self, name: str) -> Path:
        """Count one more file, and return where it goes. It refuses a path outside the folder."""
        self._deadline.check()
        self._files += 1
        if self._files > MOST_FILES:
            raise Unreadable(TOO_MANY)
        return self.folder / _safe_path(name)


def _safe_path(name: str) -> str:
    """Return a member's name as a path below the top, with forward slashes, or refuse it."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    if ".." in parts or (parts and (parts[0].startswith("/") or parts[0].endswith(":"))):
        raise Unreadable(
            f"holds {quote(name)}, which is outside its folder; zip the bot's own folder"
        )
    if len(parts) > _DEEPEST_FOLDER or len(name) > _LONGEST_PATH or "\0" in name:
        raise _bad_name(name)
    return "/".join(parts)


def _bad_name(name: str) -> Unreadable:
    return Unreadable(f"holds {quote(name)}, whose path is too long or too odd; rename it")


def _without_junk(members: Iterable[Member]) -> dict[str, Member]:
    """Return the members by name, without junk, reports and tools' output.

    Accents are joined to their letters as code spells them, since macOS stores the two apart.
    """
    named = {to_nfc(_safe_path(member.name)): member for member in members}
    marked = [posixpath.dirname(name) + "/" for name in named if name.endswith(TOOLS_MARKS)]
    made_by_tools = tuple(marked[:50])
    return {
        name: member._replace(name=name)
        for name, member in named.items()
        if name and not (is_in_junk(name) or is_report(name) or name.startswith(made_by_tools))
    }


def _link_target(link: Member) -> str:
    """Return the member that a link leads to. It refuses one that leads outside the archive."""
    written = os.fsdecode(link.head(_LONGEST_PATH)) if link.size <= _LONGEST_PATH else "/"
    target = posixpath.normpath(posixpath.join(posixpath.dirname(link.name), written))
    if re.match(r"/|\.\.(/|$)", target):
        raise Unreadable(
            f"holds a link, {quote(link.name)}, that leads outside it; hand in the file itself"
        )
    return to_nfc(target)


def _shared_folder(files: Sequence[Member]) -> str:
    """Return the folder that holds all these files, with its slash, or an empty string."""
    start = posixpath.commonprefix([file.name for file in files])
    return start[: start.rfind("/") + 1]


def untar(stream: BinaryIO, folder: Path, label: str) -> None:
    """Unpack the tar of what a sandboxed build made."""
    unpacker = Unpacker(folder)
    links = []
    try:
        with tarfile.open(fileobj=stream, mode="r:") as tar:
            for member in tar:
                if (member.isfile() or member.islnk()) and (content := tar.extractfile(member)):
                    size = content.seek(0, os.SEEK_END)
                    content.seek(0)
                    chunks = partial(iter, partial(content.read, 1 << 16), b"")
                    unpacker.write([Member(member.name, size, member.mode, chunks)])
                    continue
                path = unpacker.place(member.name)
                if member.issym():
                    links.append((path, member.linkname))
    except (tarfile.TarError, KeyError, ValueError, RecursionError) as error:
        raise BuildError(f"{label} cannot be read: {error}") from None
    except Unreadable as problem:
        raise BuildError(f"{label} {problem}") from None
    # Links come last, so nothing is written through one. Only the sandbox ever follows them.
    for path, target in links:
        if path.parent.resolve() == folder.resolve() / path.parent.relative_to(folder):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(target)
