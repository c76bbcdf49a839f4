"""Checks out a bot's files as a git commit has them.

Only git's objects are read, so the work tree and the index are left alone, and no hook, filter or
download that an untrusted repository asks for is run.
"""

import os
import re
import stat
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from referee.base.text import printable, quote
from referee.bots.archives.members import Member, Unreadable
from referee.bots.archives.unpack import unpacking
from referee.bots.source import LARGEST_BOT, MOST_FILES
from referee.errors import InputError

_SUBMODULE = 0o160000
_CHUNK = 1 << 16
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\nsize (\d+)\n")
# Git sets these when referee runs from a hook, and they may point at another repository.
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class Revision(NamedTuple):
    """A bot's path in a repository, and the commit to take it from."""

    top: Path  # of the repository's work tree
    path: Path  # of the bot, from there
    spelled: str  # as the user wrote it, such as HEAD~1
    commit: str


class _Blob(NamedTuple):
    """One file of a commit."""

    path: Path
    mode: int
    id: str
    size: int
    repository: Path
    commit: str
    fetched: bool  # a partial clone lacks some, and their size is then 0


def find_revision(path: Path, spelled: str) -> Revision:
    """Find the commit that a user `spelled`, such as HEAD~1, for the bot at `path`.

    Raises `InputError` unless `path` is in a repository, and in that revision of it.
    """
    path = Path(os.path.realpath(path))
    folder = next(each for each in (path, *path.parents) if os.path.isdir(each))
    found = _git(folder, "rev-parse", "--show-toplevel")
    if found.returncode:
        if b"not a git repository" not in found.stderr:
            raise InputError(_complaint(found))
        raise InputError(f"{printable(str(folder))} is not in a git repository")
    top = Path(os.fsdecode(found.stdout.removesuffix(b"\n")))
    if not path.is_relative_to(top):
        raise InputError(f"{printable(str(path))} is outside its git repository's work tree")
    named = _object(top, spelled)
    commit = named and _object(top, f"{named}^{{commit}}")
    if not commit:
        advice = "see `git log --oneline`" if _object(top, "HEAD") else "it has no commit yet"
        raise InputError(
            f"the git repository {quote(top.name)} has no revision {quote(spelled)}; {advice}"
        )
    within = path.relative_to(top)
    if within.name and not _object(top, f"{commit}:{within}"):
        _tree(top, commit)  # it fails if git has not fetched the folders, and so cannot know
        advice = "; commit it first" if spelled == "HEAD" and path.exists() else ""
        raise InputError(
            f"{quote(within, 200)} does not exist at the revision {quote(spelled)}"
            f" (commit {commit[:10]}){advice}"
        )
    return Revision(top, within, spelled, commit)


def check_out(revision: Revision, alone: bool) -> Path:
    """Write a revision into the cache, and return the bot's path there.

    Unless `alone`, the rest of the repository comes too, since the bot may import or open it.
    """
    top, path = revision.top, revision.path
    blobs = list(_blobs(top, revision.commit, Path()))
    # If the repository is too large to copy, take the largest folder round the bot that fits.
    for part in (path,) if alone else (*reversed(path.parents), path):
        wanted = [blob for blob in blobs if blob.path.is_relative_to(part)]
        if len(wanted) <= MOST_FILES and sum(blob.size for blob in wanted) <= LARGEST_BOT:
            break
    root = Path(top.name or "top")  # a Python package may import itself by its folder's name
    with unpacking(f"{(root / path).name}@{revision.spelled}") as unpacker, ExitStack() as stack:
        if not any(blob.path.is_relative_to(path) for blob in wanted):
            raise Unreadable("holds no files; commit the bot first")
        if sum(blob.size for blob in wanted) > LARGEST_BOT:
            raise Unreadable("is larger than 256 MB, the most that a bot may hold")
        _check_fetched(wanted, top, path)
        members = list(_members([blob for blob in wanted if blob.fetched], root, stack))
        unpacker.write([member for member in members if not stat.S_ISLNK(member.mode)])
        for link in (member for member in members if stat.S_ISLNK(member.mode)):
            target = os.fsdecode(link.head())
            real = Path(os.path.normpath((top.parent / link.name).parent / target))
            is_inside = real.is_relative_to(top / part) and not os.path.isabs(target)
            if alone and not is_inside:
                raise Unreadable(f"holds a link, {quote(link.name)}, that leads outside it")
            _add_link(unpacker.place(link.name), target if is_inside else real, unpacker.folder)
    return unpacker.folder / root / path


def _check_fetched(blobs: list[_Blob], top: Path, bot: Path) -> None:
    """Refuse a partial clone that lacks a file which the bot may need, so that it cannot forfeit.

    Outside the bot's own path, files that a sparse checkout leaves out may be missing.
    """
    if missing := [blob for blob in blobs if not blob.fetched]:
        index = os.fsdecode(_git(top, "ls-files", "-tz").stdout).split("\0")
        left_out = {Path(line[2:]) for line in index if line.startswith("S ")}
        for blob in missing:
            if blob.path.is_relative_to(bot) or blob.path not in left_out:
                raise _not_fetched(quote(blob.path, 200), blob.repository, blob.commit)


def _not_fetched(what: str, repository: Path, commit: str) -> InputError:
    return InputError(
        f"git has not fetched {what} of the commit {commit[:10]}; in {quote(repository.name)},"
        f" run `git archive {commit[:10]} > /dev/null`, which fetches all of that commit"
    )


def _add_link(place: Path, target: str | Path, folder: Path) -> None:
    above = (each for each in place.parents if folder in each.parents)
    if os.path.lexists(place) or any(each.is_symlink() or each.is_file() for each in above):
        raise Unreadable(f"has a link and another file at {quote(place.name)}")
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(target)


def _blobs(repository: Path, commit: str, under: Path) -> Iterator[_Blob]:
    """Yield each file of a commit, and of each submodule that has been fetched."""
    entries, sizes = _tree(repository, commit)
    for mode, object_id, name in entries:
        if mode != _SUBMODULE:
            size, is_fetched = sizes.get(object_id, 0), object_id in sizes
            yield _Blob(under / name, mode, object_id, size, repository, commit, is_fetched)
        elif os.path.exists(repository / name / ".git"):
            yield from _blobs(repository / name, object_id, under / name)


def _tree(repository: Path, commit: str) -> tuple[list[tuple[int, str, str]], dict[str, int]]:
    """Return the mode, id and name of each file of a commit, and by id the sizes of those fetched.

    Git would try to fetch an object whose size it was asked for, so it is first asked which it has.
    """
    walk = ("rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=print")
    objects = _git(repository, *walk, commit, "--")
    if objects.returncode:
        raise InputError(f"in {quote(repository.name)}, {_complaint(objects)}")
    listed = _git(repository, "ls-tree", "-rz", "--full-tree", commit)
    if listed.returncode:
        raise _not_fetched("the folders", repository, commit)
    entries = []
    for line in os.fsdecode(listed.stdout).split("\0")[:-1]:
        facts, _, name = line.partition("\t")
        mode, _, object_id = facts.split()
        entries.append((int(mode, 8), object_id, name))
    here = b"".join(line for line in objects.stdout.splitlines(True) if not line.startswith(b"?"))
    sized = _git(repository, "cat-file", "--batch-check", lines=here).stdout.decode()
    rows = (line.split() for line in sized.splitlines())
    return entries, {row[0]: int(row[2]) for row in rows if row[1] == "blob"}


def _members(blobs: list[_Blob], root: Path, stack: ExitStack) -> Iterator[Member]:
    """Yield each blob as a file to unpack. `stack` keeps their contents readable."""
    for repository in dict.fromkeys(blob.repository for blob in blobs):
        own = [blob for blob in blobs if blob.repository == repository]
        contents = stack.enter_context(TemporaryFile())  # noqa: SIM115
        ids = "".join(f"{blob.id}\n" for blob in own).encode()
        read = _git(repository, "cat-file", "--batch=", lines=ids, output=contents)
        if read.returncode:
            raise Unreadable(f"cannot be read: {_complaint(read)}")
        end = 0
        for blob in own:
            start, end = end + 1, end + blob.size + 2  # git puts a newline on either side
            chunks = partial(_chunks, contents, start, blob.size)
            member = Member(str(root / blob.path), blob.size, blob.mode, chunks)
            yield _from_lfs(member, repository) or member


def _chunks(file: IO[bytes], start: int, size: int) -> Iterator[bytes]:
    for done in range(0, size, _CHUNK):
        yield os.pread(file.fileno(), min(_CHUNK, size - done), start + done)


def _from_lfs(member: Member, repository: Path) -> Member | None:
    """Return the file that a Git LFS pointer stands for, if it has been fetched."""
    if member.size > 200 or not (pointer := _LFS_POINTER.fullmatch(member.head())):
        return None
    digest = pointer[1].decode()
    store = os.fsdecode(_git(repository, "rev-parse", "--git-common-dir").stdout.rstrip(b"\n"))
    file = repository / store / "lfs" / "objects" / digest[:2] / digest[2:4] / digest
    if not file.is_file() or file.is_symlink():
        return None
    return member._replace(size=file.stat().st_size, chunks=lambda: [file.read_bytes()])


def _object(top: Path, name: str) -> str:
    """Return the id of the object that git knows by `name`, or an empty string."""
    if name.startswith(("-", "^")):
        return ""
    found = _git(top, "rev-parse", "--verify", "--quiet", name)
    return "" if found.returncode else found.stdout.decode().strip()


def _git(
    folder: Path, *words: str, lines: bytes = b"", output: IO[bytes] | None = None
) -> "subprocess.CompletedProcess[bytes]":
    """Run git in a folder, with fetching and the file monitor turned off."""
    environment = {key: value for key, value in os.environ.items() if key not in _LOCATIONS}
    try:
        return subprocess.run(
            ["git", "-c", "core.fsmonitor=false", "-C", folder, *words],
            input=lines,
            stdout=output or subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment | {"LC_ALL": "C", "GIT_ALLOW_PROTOCOL": "none"},
            check=False,
        )
    except FileNotFoundError:
        raise InputError("a revision needs git, which is not installed") from None


def _complaint(done: "subprocess.CompletedProcess[bytes]") -> str:
    said = " ".join(done.stderr.decode(errors="replace").removeprefix("fatal: ").split())
    return f"git says: {printable(said[:400])}"
