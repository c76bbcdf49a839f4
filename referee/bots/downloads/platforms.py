"""How each course platform names the files in its download. docs/reference/entries.md has examples.

Each platform is a function that yields an `Upload` for every item whose name it knows.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice, repeat
from typing import NamedTuple

from referee.base.units import MB
from referee.base.yaml_reader import parse_yaml
from referee.bots.archives.members import MOST_MEMBERS
from referee.bots.downloads.items import Item
from referee.errors import InputError

# The kinds of id. Two that are equal name the same person only if they are of the same kind.
SCHOOL = "school"  # a login, address or student number
MOODLE, CANVAS, GITHUB = "Moodle", "Canvas", "GitHub"
INTERNAL = "internal"  # a number that the platform gives out and that no roster has


class Student(NamedTuple):
    """A student or team, as the platform gives them. It is private: only `name` is published."""

    name: str  # as written, such as "Ana Lima", "limaana" or "Lima, Ana"
    ids: tuple[str, ...] = ()  # numbers, logins and emails; the first tells namesakes apart
    late: bool = False
    time: datetime | None = None  # of the latest upload, in the platform's time zone
    team: tuple["Student", ...] = ()  # its members, where the platform names them
    kinds: tuple[str, ...] = ()  # of the first ids; the rest are the school's

    def ids_by_kind(self) -> list[tuple[str, str]]:
        """Return the kind and the value of each id."""
        return list(zip(chain(self.kinds, repeat(SCHOOL)), self.ids, strict=False))


class Upload(NamedTuple):
    """One item of a download. Those with the same `time` were handed in together."""

    student: Student
    item: Item
    # The name that the student gave it: "" if it is a folder that the platform made,
    # and None if it is not their work, such as a receipt.
    file: str | None
    number: int = 0  # the platform's own, which rises with each upload


class Platform(NamedTuple):
    """A course platform, and how to read its download."""

    name: str
    # Takes the items that lie together and their folder's name. It passes over what is not its own.
    read: Callable[[Sequence[Item], str], Iterable[Upload]]
    distinctive: bool = True  # or else a bot's own files may be named like this by chance
    additions: re.Pattern[str] | None = None  # what it adds to a file's name at times


_LARGEST_METADATA = 256 * MB


def _matching(pattern: str, items: Sequence[Item]) -> Iterator[tuple[Item, re.Match[str]]]:
    """Yield each item whose whole name fits `pattern`, with the match."""
    for item in items:
        if len(item.name) < 400 and (found := re.fullmatch(pattern, item.name)):
            yield item, found


def _moodle(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read names such as `Ana Lima_48_assignsubmission_file`."""
    pattern = r"(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?"
    for item, found in _matching(pattern, items):
        name, number, plugin, file = found.groups("")
        student = Student(name, (number,) if number else (), kinds=(MOODLE,))
        yield Upload(student, item, file if plugin == "file" else None)


def _canvas(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read names such as `limaana_LATE_12_998_bot-1.py`."""
    who = r"(?:([^\sA-Z.]+?)_)??(LATE_|late_)?(?(1)([1-9]\d*)|(anon_[A-Za-z0-9]{5}))"
    for item, found in _matching(who + r"_(?:([1-9]\d{2,18})_(.+)|(?:text|link)\.html)", items):
        name, late, user, anonymous, attachment, file = found.groups()
        student = Student(name or anonymous, (user or anonymous,), bool(late), kinds=(CANVAS,))
        yield Upload(student, item, file, int(attachment or 0))


def _blackboard(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read names such as `HW_al7_attempt_2024-09-21-09-00-00_bot.py`, and their receipts."""
    # The word before the date is "attempt" in the teacher's language.
    pattern = r"(.+?)_[^\W\d_]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))"
    uploads = [(item, found) for item, found in _matching(pattern, items) if "_" in found[1]]
    people: dict[str, tuple[str, str]] = {}
    originals: dict[str, str] = {}
    for item, found in uploads:
        if found[3] is None:
            receipt = [line.partition(":")[2].strip() for line in item.text(MB).splitlines()]
            if person := re.fullmatch(r"(.+) \((.+)\)", "".join(receipt[:1])[:300]):
                people[found[1]] = person[1], person[2]
            # Each file's name in the download is on the line after its original name.
            pairs = zip(receipt[1:], receipt, strict=False)
            originals |= {name: was for name, was in pairs if name.startswith(f"{found[1]}_")}
    for item, found in uploads:
        login = found[1].rpartition("_")[2]
        name, login = people.get(found[1], (login, login))
        student = Student(name, (login,), time=_time(*found[2].split("-")), kinds=(SCHOOL,))
        yield Upload(student, item, found[3] and (originals.get(item.name) or found[3]))


def _brightspace(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read names such as `12-34 - Ana Lima - Sep 21, 2024 905 AM`."""
    pattern = r"(\d+)-\d+ - (.+?) ?- ([^-]{0,30}\d{4}(?:-\d\d-\d\d)?,? [^-]{3,20}?)(?: - (.+))?"
    for item, found in _matching(pattern, items):
        student = Student(found[2], (found[1],), time=_written_time(found[3]), kinds=(INTERNAL,))
        yield Upload(student, item, found[4] or ("" if item.is_folder else None))


def _gradescope(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read folders such as `submission_71`, whose students are in submission_metadata.yml."""
    numbered = {item.name: item for item, _ in _matching(r"submission_\d+", items)}
    for metadata in (item for item in items if item.name == "submission_metadata.yml" and numbered):
        students, has_records = {}, False
        for name, record in islice(_records(metadata), MOST_MEMBERS):
            has_records = True
            if name in numbered:
                students[name] = _gradescope_student(name, record)
        for name, item in numbered.items() if has_records else ():
            yield Upload(students.get(name) or _gradescope_student(name, ""), item, "")


def _records(metadata: Item) -> Iterator[tuple[str, str]]:
    """Yield each submission's name, and the start of what Gradescope's metadata says of it."""
    name = record = ""
    for block in metadata.text_blocks(_LARGEST_METADATA):
        more, *parts = re.split(r"\n(submission_\d+):", f"\n{block}")
        if len(record) < MB:
            record += more[1:]
        for next_name, start in zip(parts[::2], parts[1::2], strict=True):
            if name:
                yield name, record
            name, record = next_name, start
    if name:
        yield name, record


def _gradescope_student(name: str, record: str) -> Student:
    # Only a few lines are read as YAML, since the rest is whatever the autograder printed.
    team = tuple(_submitters(record))
    ids = (name.removeprefix("submission_"), *(id for member in team for id in member.ids))
    created = re.search(r"(?m)^  :created_at: (.*)", record)
    time = _time(*re.findall(r"\d+", created[1])[:6]) if created else None
    names = " & ".join(member.name for member in team)
    return Student(names or name, ids, time=time, team=team if team[1:] else (), kinds=(INTERNAL,))


def _submitters(record: str) -> Iterator[Student]:
    block = re.search(r"(?m)^  :submitters:\n((?:  [- ].*\n?)+)", record)
    with suppress(InputError):
        for node in parse_yaml(block[1] if block else "", "").items():
            fields = {key: value.text() for key, value in node.pairs().items() if not value.is_null}
            ids = tuple(fields[key] for key in (":sid", ":email") if fields.get(key))
            yield Student(fields.get(":name", ""), ids)


def _sakai(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read names such as `Lima, Ana(al7)`."""
    attachments = "Submission attachment(s)"
    for item, found in _matching(r"(.+?),? ?\(([^()]+)\)(?:_(.+))?", items):
        student = Student(found[1], (found[2],), kinds=(SCHOOL,))
        inside = {child.name: child for child in item.children()}
        if found[3] and found[3].startswith(f"{attachments}_"):
            yield Upload(student, item, found[3].removeprefix(f"{attachments}_"))
        elif attachments in inside or "timestamp.txt" in inside:
            stamp = inside["timestamp.txt"].text(100) if "timestamp.txt" in inside else ""
            student = student._replace(time=_time(*re.findall(r"^\d{4}|\d\d", stamp)[:6]))
            yield Upload(student, item, None)
            if attachments in inside:
                yield Upload(student, inside[attachments], "")
        elif found[3] and re.match(r"_?submissionText|comments\.txt|[fF]eedback", found[3]):
            yield Upload(student, item, None)


_ILIAS_LATE = r"^(Late[ _]Submission|Versp\w+[ _]Abgabe)[ _]-[ _]"


def _ilias(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read folders such as `Lima_Ana_al7_4021`, which may lie in a team's folder."""
    # Elsewhere, my_new_bot_2 is more likely a bot's name.
    digits = 1 if folder in ("Submissions", "Abgaben") else 3
    for item, found in _matching(rf"([^_]+_.+)_([^_]+)_(\d{{{digits},}})", items):
        if item.is_folder:
            late = any(re.match(_ILIAS_LATE, file.name) for file in item.children())
            name, ids = found[1].replace("_", " "), (found[2], found[3])
            yield Upload(Student(name, ids, late, kinds=(SCHOOL, INTERNAL)), item, "")
    for item, _ in _matching(r"Team[ _]\d+", items):
        uploads = list(_ilias(item.children(), folder))
        team = tuple(upload.student for upload in uploads)
        student = Student(item.name, late=any(member.late for member in team), team=team)
        yield from (upload._replace(student=student) for upload in uploads)
        if uploads:
            yield Upload(student, item, None)


def _github_classroom(items: Sequence[Item], folder: str) -> Iterator[Upload]:
    """Read folders such as `hw-LOGIN`, in a folder called `hw-submissions`."""
    if assignment := re.fullmatch(r"(.+)-submissions", folder):
        for item, found in _matching(rf"{re.escape(assignment[1])}-(.+)", items):
            if item.is_folder:
                yield Upload(Student(found[1], (found[1],), kinds=(GITHUB,)), item, "")


# How each month's name begins in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = (
    *("jan|ene", "f[eé][bv]", "m[aä]r|mrt", "a[pvb]r", "ma[yi]|mei", "jun|juin"),
    *("jul|juil", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eéi][cz]"),
)


def _written_time(text: str) -> datetime | None:
    """Read a time such as "Sep 20, 2024 135 PM", "20 sept. 2024 13h35" or "2024-09-20 1335"."""
    found = re.fullmatch(r"(.+?),? (\d\d?)\D{0,3}(\d\d)\s?(?:([ap])\.? ?m\.?)?", text.lower())
    if not found:
        return None
    date, hour = re.findall(r"\d+", found[1]), int(found[2])
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    for number, month in enumerate(_MONTHS, 1):
        if len(date) == 2 and re.search(rf"\b({month})", found[1]):
            date = [date[1], number, date[0]]
    return _time(*date, hour, found[3]) if len(date) == 3 else None


def _time(*fields: str | int) -> datetime | None:
    """Make a time of its fields, from the year down, or return None if they make none."""
    with suppress(ValueError, OverflowError):
        year, month, day, hour, minute, second = map(int, (*fields, 0)[:6])
        return datetime(year, month, day, hour, minute, second)
    return None


# Canvas numbers a name that a student has used before, and from the eighth time adds a UUID.
_CANVAS_COPY = r"-(\d\d?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)*$)"

PLATFORMS = (
    Platform("Moodle", _moodle),
    Platform("Blackboard", _blackboard),
    Platform("Brightspace", _brightspace),
    Platform("Gradescope", _gradescope),
    Platform("Sakai", _sakai),
    Platform("GitHub Classroom", _github_classroom),
    Platform("Canvas", _canvas, False, re.compile(_CANVAS_COPY)),
    Platform("ILIAS", _ilias, False, re.compile(_ILIAS_LATE)),
)
