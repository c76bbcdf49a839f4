"""Lets an entrant keep its name, and so its games and its private address, as others come and go.

A name that the user did not choose depends on who else is entered. So a run remembers where it
found each entrant, and gives the same name to what it finds there again.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.bots.spec import Entry, distinct_names
from referee.errors import InputError
from referee.runs.programs import ENTRIES_FOLDER

NAMES_FILE = f"{ENTRIES_FOLDER}/names.json"
UPLOAD = "upload/"  # goes before the name of an upload that is called as an organiser's bot is


class EntryOrigin(NamedTuple):
    """Where an entry was found, and what it held."""

    own_name: str  # the name that it would have if it were alone
    place: str  # its path or command, or a platform's id for its student
    folder: str = ""  # what a glob's wildcards matched on the way to it, as `ana` in ana/bot.py
    hash: str | None = None
    is_upload: bool = False


def place_of(entry: Entry) -> str:
    """Text that tells an entry from its namesakes."""
    target = str(entry.target) if isinstance(entry.target, Path) else entry.target
    return repr((entry.name if entry.sample else target, entry.arguments))


def origins_from_hashes(entrants: Iterable[tuple[str, str | None]]) -> dict[str, EntryOrigin]:
    """For a run that remembers no places: only an unchanged program is recognised."""
    return {name: EntryOrigin("", "", hash=digest) for name, digest in entrants}


def assign_names(
    entries: Sequence[Entry], found: Sequence[EntryOrigin], known: Mapping[str, EntryOrigin]
) -> tuple[list[str], set[str]]:
    """A name for each entry, and those among them that were recognised from what is `known`."""
    wishes = distinct_names(entries)
    names = {at: entry.name for at, entry in enumerate(entries) if entry.named}
    chosen = set(names.values())
    free = {name: was for name, was in known.items() if name not in chosen}
    for key, suits in _WAYS_TO_RECOGNISE:
        waiting = defaultdict(list)
        for name, was in free.items():
            waiting[key(was)].append(name)
        for at, now in enumerate(found):
            # An organiser who names an upload by itself makes it one of their own bots.
            open_to_it = (n for n in waiting[key(now)] if now.is_upload or not n.startswith(UPLOAD))
            fitting = (n for n in open_to_it if n in free and suits(n, free[n], now, wishes[at]))
            if at not in names and (match := next(fitting, None)):
                names[at] = match
                del free[match]
    recognised, taken = set(names.values()) - chosen, set(names.values())

    def is_open(name: str, now: EntryOrigin) -> bool:
        """The name of one that has left passes to its next version, but not to another folder's."""
        was = free.get(name)
        return name not in taken and not (was and was.folder and was.folder != now.folder)

    for at, (wish, now) in enumerate(zip(wishes, found, strict=True)):
        if at not in names:
            names[at] = next(name for name in _choices(wish, now) if is_open(name, now))
            taken.add(names[at])
    return [names[at] for at in range(len(entries))], recognised


class _Way(NamedTuple):
    """One way to tell that an entry which is found now is one that the run knows."""

    key: Callable[[EntryOrigin], object]  # what the two must have in common
    # Is given the known name, what was found then and now, and the name that a newcomer would get.
    suits: Callable[[str, EntryOrigin, EntryOrigin, str], object]


# The surest comes first.
_WAYS_TO_RECOGNISE = [
    # It is where it was.
    _Way(key=lambda each: (each.own_name, each.place), suits=lambda *_: True),
    # It has moved, and not changed.
    _Way(
        key=lambda each: (each.own_name, each.folder, each.hash),
        suits=lambda name, was, now, wish: was.hash,
    ),
    # It has taken another form in a folder of its own, as ana/bot.js for ana/bot.py.
    _Way(
        key=lambda each: (each.own_name, each.folder),
        suits=lambda name, was, now, wish: was.folder,
    ),
    # The run remembers only its hash, and it would get the same name anyway.
    _Way(
        key=lambda each: each.hash,
        suits=lambda name, was, now, wish: not was.place and name == wish,
    ),
    # The run remembers only its hash, under a name that once told it from a namesake.
    _Way(
        key=lambda each: each.hash,
        suits=lambda name, was, now, wish: (
            not was.place and was.hash and _is_akin(name, now.own_name)
        ),
    ),
]


def _is_akin(name: str, own_name: str) -> bool:
    """Whether `name` could have been made from `own_name`, as `old/bot` and `bot-2` from `bot`."""
    stem = re.escape(own_name.rpartition(".")[0] or own_name)
    return bool(re.fullmatch(rf"(.*/)?({re.escape(own_name)}|{stem})(-\d+| \(.*\))?", name))


def _choices(wish: str, found: EntryOrigin) -> Iterator[str]:
    yield wish
    if found.folder:
        yield f"{found.folder}/{found.own_name}"
    yield from (f"{found.own_name}-{number}" for number in count(2))


def remember_origins(
    known: Mapping[str, EntryOrigin],
    entries: Sequence[Entry],
    names: Sequence[str],
    found: Sequence[EntryOrigin],
) -> dict[str, EntryOrigin]:
    """What the run is to know from now on. A name that the user chose says nothing of a place."""
    named = zip(entries, names, found, strict=True)
    return {**known, **{name: now for entry, name, now in named if not entry.named}}


def read_names(out: Path) -> dict[str, EntryOrigin] | None:
    """What a run remembers, or None if it has no such file."""
    path = out / NAMES_FILE
    try:
        return {
            name: EntryOrigin(**fields) for name, fields in json.loads(path.read_bytes()).items()
        }
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged; delete it, and a resume will rebuild it") from None


def write_names(out: Path, names: Mapping[str, EntryOrigin]) -> None:
    write_whole(out / NAMES_FILE, json.dumps({name: was._asdict() for name, was in names.items()}))
