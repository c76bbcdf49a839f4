"""Finds each student's bot in a course platform's "download all", zipped or unpacked."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from referee.bots.archives.members import Unreadable
from referee.bots.downloads.items import DiskItem, Item, items_in
from referee.bots.downloads.platforms import PLATFORMS, Platform, Student, Upload
from referee.bots.downloads.uploads import put_together, upload_order
from referee.bots.file_kinds import archive_stem, is_archive, is_document, program_name
from referee.bots.languages import language_of
from referee.errors import BuildError

_MOST_WRAPPERS = 5
_NO_PLATFORM = Platform("", lambda items, folder: ())


class Submission(NamedTuple):
    """What one student or team handed in."""

    platform: str  # "" for an entry that only lay in the download
    student: Student
    files: Path | BuildError  # a folder in the cache, or why there is none


class _Reading(NamedTuple):
    """What one platform makes of the items that lie together."""

    platform: Platform
    uploads: list[Upload]
    others: list[Item]  # that were put beside the submissions


def download_at(path: Path, is_free: Callable[[Path], bool]) -> list[Submission] | None:
    """Return the submissions in a folder or zip, or None if no platform made it.

    Paths that are not `is_free` are passed over.
    """
    with _read_if_download(path, is_free) as reading:
        return _everyone(reading) if reading else None


def all_in_zip(path: Path) -> list[Submission]:
    """Return an entry for each student in a zip, or else each item. May raise `Unreadable`."""
    with items_in(path) as items:
        return _everyone(_read_below_wrappers(items, archive_stem(path.name), lambda _: True))


def download_among(
    paths: Sequence[Path], is_free: Callable[[Path], bool]
) -> tuple[list[Submission], list[Path]]:
    """Return the submissions among a glob's matches, and the matches that are single entries."""
    folders: dict[Path, list[DiskItem]] = {}
    for path in paths:
        folders.setdefault(path.parent, []).append(DiskItem(path))
    submissions, rest = [], []
    for folder, items in folders.items():
        reading = _read(items, folder.name, margin=0)
        submissions += _submissions(reading.platform, reading.uploads)
        others = set(reading.others if reading.uploads else items)
        rest += [item.path for item in items if item in others]
    if submissions:
        return submissions, sorted(rest)
    # Matches are opened as downloads only if all of them are, so no entrant can enter a crowd.
    whole = [path for path in paths if not is_document(path.name)]
    if whole and all(not os.path.islink(path) and is_download(path, is_free) for path in whole):
        return [found for path in whole for found in download_at(path, is_free) or ()], []
    return [], list(paths)


def is_download(path: Path, is_free: Callable[[Path], bool]) -> bool:
    """Whether a platform made this folder or zip. It unpacks no submission."""
    with _read_if_download(path, is_free) as reading:
        return reading is not None


@contextmanager
def _read_if_download(path: Path, is_free: Callable[[Path], bool]) -> Iterator[_Reading | None]:
    reading = None
    with ExitStack() as stack:
        if os.path.isdir(path) or (path.suffix.lower() == ".zip" and os.path.isfile(path)):
            with suppress(Unreadable):
                items = stack.enter_context(items_in(path))
                reading = _read_below_wrappers(items, archive_stem(path.name), is_free)
        yield reading if reading and reading.uploads else None


def _read_below_wrappers(
    items: Sequence[Item], folder: str, is_free: Callable[[Path], bool]
) -> _Reading:
    """Read a download, first going down through any folders that only wrap it."""
    for _ in range(_MOST_WRAPPERS):
        items = [item for item in items if not isinstance(item, DiskItem) or is_free(item.path)]
        reading = _read(items, folder, margin=1)
        if reading.uploads or len(reading.others) != 1 or not reading.others[0].is_folder:
            break
        items, folder = reading.others[0].children(), reading.others[0].name
    return reading


def _read(items: Sequence[Item], folder: str, margin: int) -> _Reading:
    """Read items as the platform that explains the most of them.

    A bot's own files could by chance be named as some platforms name uploads. Such a platform must
    explain as many programs as it leaves unexplained, and `margin` more.
    """
    readings = [_Reading(_NO_PLATFORM, [], _others(items, ()))]
    for platform in PLATFORMS:
        if uploads := list(platform.read(items, folder)):
            others = _others(items, uploads)
            ours = sum(_may_be_a_bot(upload.item) for upload in uploads)
            if platform.distinctive or ours >= max(1, sum(map(_may_be_a_bot, others)) + margin):
                readings.append(_Reading(platform, uploads, others))
    return max(readings, key=lambda reading: len(reading.uploads))


def _may_be_a_bot(item: Item) -> bool:
    return item.is_folder or is_archive(item.name) or bool(language_of(item.name))


def _others(items: Sequence[Item], uploads: Sequence[Upload]) -> list[Item]:
    """Return what lies beside the submissions, but not the platform's index or marking sheet."""
    taken = {upload.item for upload in uploads}
    return [
        item
        for item in items
        if item not in taken
        and (item.is_folder or not (is_document(item.name) or item.name.endswith(".yml")))
    ]


def _everyone(reading: _Reading) -> list[Submission]:
    """Return a reading's submissions, and one more for each item that lay beside them."""
    uploads = []
    for item in reading.others:
        stem = archive_stem(item.name) if is_archive(item.name) else program_name(item.name)
        student = Student(item.name if item.is_folder else stem, (item.name,))
        uploads.append(Upload(student, item, "" if item.is_folder else item.name))
    return _submissions(reading.platform, reading.uploads) + _submissions(_NO_PLATFORM, uploads)


def _submissions(platform: Platform, uploads: Sequence[Upload]) -> list[Submission]:
    """Group uploads by student, and put each student's files together."""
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
