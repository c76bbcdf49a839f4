"""What a course platform's names say."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from referee.bots.downloads.items import Item


class Student(NamedTuple):
    """A student or team, as the platform gives them. It is private: only `name` is published."""

    name: str  # as written, such as "Ana Lima", "limaana" or "Lima, Ana"
    ids: tuple[str, ...] = ()  # numbers, logins and emails; the first tells namesakes apart
    late: bool = False
    time: datetime | None = None  # of the latest upload, in the platform's time zone
    team: tuple["Student", ...] = ()  # its members, where the platform names them


class Upload(NamedTuple):
    """One item of a download. Those with the same `time` were handed in together."""

    student: Student
    item: Item
    # The name that the student gave it: "" if it is a folder that the platform made,
    # and None if it is not their work, such as a receipt.
    file: str | None
    number: int = 0  # the platform's own, which rises with each upload


class Platform(NamedTuple):
    name: str
    # Takes the items that lie together and their folder's name. It passes over what is not its own.
    read: Callable[[Sequence[Item], str], Iterable[Upload]]
    distinctive: bool = True  # or else a bot's own files may be named like this by chance
    additions: re.Pattern[str] | None = None  # what it adds to a file's name at times
