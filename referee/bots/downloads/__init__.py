"""Finds each student's bot in a course platform's "download all", zipped or unpacked."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.bots.downloads.interface import Platform, Student, Upload
from referee.bots.downloads.items import DiskItem, Item, items_in
from referee.bots.downloads.platforms import PLATFORMS
from referee.bots.downloads.uploads import put_together, upload_order
from referee.bots.file_kinds import archive_stem, is_archive, is_paperwork
from referee.bots.languages import language_of
from referee.bots.members import Unreadable
from referee.errors import BuildError

__all__ = ["Student", "Submission", "download_among", "download_at"]

_MOST_WRAPPERS = 4
_NO_PLATFORM = Platform("", lambda items, folder: ())


class Submission(NamedTuple):
    platform: str  # "" for an entry that only lay in the download
    student: Student
    files: Path | BuildError  # a folder in the cache, or why there is none


def download_at(
    path: Path, is_free: Callable[[Path], bool], plain: bool = False
) -> list[Submission] | None:
    """The submissions in a folder or zip, or None if no platform made it.

    Paths that are not `is_free` are passed over.
    With `plain`, each thing in it is then taken for an entry, and `Unreadable` may be raised.
    """
    if not (os.path.isdir(path) or (path.suffix.lower() == ".zip" and os.path.isfile(path))):
        return None
    try:
        with items_in(path) as items:
            folder = archive_stem(path.name)
            for _ in range(_MOST_WRAPPERS):
                items = [i for i in items if not isinstance(i, DiskItem) or is_free(i.path)]
                if found := _recognised(items, folder, rivals=1):
                    return _submissions(*found) + _plain_entries(_others(items, found[1]))
                inner = [item for item in items if item.is_folder or not is_paperwork(item.name)]
                if len(inner) != 1 or not inner[0].is_folder:
                    break
                items, folder = inner[0].children(), inner[0].name
            return _plain_entries(_others(items, ())) if plain else None
    except Unreadable:
        if plain:
            raise
        return None


def download_among(
    paths: Sequence[Path], is_free: Callable[[Path], bool]
) -> tuple[list[Submission], list[Path]]:
    """The submissions among a glob's matches, and the matches that are entries of their own."""
    folders: dict[Path, list[DiskItem]] = {}
    for path in paths:
        folders.setdefault(path.parent, []).append(DiskItem(path))
    submissions, rest = [], []
    for folder, items in folders.items():
        found = _recognised(items, folder.name, rivals=0)
        others = set(_others(items, found[1]) if found else items)
        submissions += _submissions(*found) if found else []
        rest += [item.path for item in items if item in others]
    if submissions:
        return submissions, sorted(rest)
    # Among other entries, one that looks like a download must not bring in a crowd.
    for path in paths:
        if not is_paperwork(path.name):
            if os.path.islink(path) or (inside := download_at(path, is_free)) is None:
                return [], list(paths)
            submissions += inside
    return submissions, [] if submissions else list(paths)


def _recognised(
    items: Sequence[Item], folder: str, rivals: int
) -> tuple[Platform, list[Upload]] | None:
    """Names that could be chance must be those of most programs, by a margin of `rivals`."""
    for platform in PLATFORMS:
        uploads = list(platform.read(items, folder))
        if uploads and platform.distinctive:
            return platform, uploads
        ours = sum(_may_be_a_bot(upload.item) for upload in uploads)
        if ours and ours >= sum(map(_may_be_a_bot, _others(items, uploads))) + rivals:
            return platform, uploads
    return None


def _may_be_a_bot(item: Item) -> bool:
    return item.is_folder or is_archive(item.name) or bool(language_of(item.name))


def _others(items: Sequence[Item], uploads: Sequence[Upload]) -> list[Item]:
    """What was put beside the submissions, without the platform's index and marking sheet."""
    taken = {upload.item for upload in uploads}
    return [
        item
        for item in items
        if item not in taken
        and (item.is_folder or not (is_paperwork(item.name) or item.name.endswith(".yml")))
    ]


def _plain_entries(items: Sequence[Item]) -> list[Submission]:
    uploads = []
    for item in items:
        stem = archive_stem(item.name) if is_archive(item.name) else Path(item.name).stem
        student = Student(item.name if item.is_folder else stem, (item.name,))
        uploads.append(Upload(student, item, "" if item.is_folder else item.name))
    return _submissions(_NO_PLATFORM, uploads)


def _submissions(platform: Platform, uploads: Sequence[Upload]) -> list[Submission]:
    by_student: dict[tuple[str, ...], list[Upload]] = {}
    for upload in uploads:
        by_student.setdefault((upload.student.name, *upload.student.ids[:1]), []).append(upload)
    submissions = []
    for own in by_student.values():
        student = max(own, key=upload_order).student
        try:
            submissions.append(Submission(platform.name, student, put_together(own, platform)))
        except BuildError as error:
            submissions.append(Submission(platform.name, student, error))
    return submissions
