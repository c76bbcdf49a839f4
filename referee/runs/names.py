"""Names entrants so that each keeps its name, and so its games and private page, on a resume.

A name that the user did not choose depends on who else is entered: two files called bot.py cannot
both be `bot`. So a run remembers where it found each entrant, and when it is resumed, gives the
same name to what it finds there again.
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
UPLOAD = "upload/"  # the prefix for an upload that has the same name as an organiser's bot


class EntryOrigin(NamedTuple):
    """Where an entry was found and what it held, by which it is recognised next time."""

    own_name: str  # the name that it would have if it were alone
    place: str  # its path or command, or a platform's id for its student
    folder: str = ""  # what a glob's wildcards matched on the way to it, as `ana` in ana/bot.py
    hash: str | None = None
    is_upload: bool = False


def place_of(entry: Entry) -> str:
    """Return text that tells an entry from others of its name: its target and arguments."""
    target = str(entry.target) if isinstance(entry.target, Path) else entry.target
    return repr((entry.name if entry.sample else target, entry.arguments))


def origins_from_hashes(entrants: Iterable[tuple[str, str | None]]) -> dict[str, EntryOrigin]:
    """Make origins from (name, hash) pairs, for a run that has stored no names file.

    Only an unchanged program can be recognised from these.
    """
    return {name: EntryOrigin("", "", hash=digest) for name, digest in entrants}


def assign_names(
    entries: Sequence[Entry], found: Sequence[EntryOrigin], known: Mapping[str, EntryOrigin]
) -> tuple[list[str], set[str]]:
    """Name the entries. Return the names, and those of them that were recognised from before.

    `found` has each entry's origin, and `known` has the origins that the run remembers, by name. A
    name that the user chose always stands.
    """
    wishes = distinct_names(entries)
    names = {at: entry.name for at, entry in enumerate(entries) if entry.named}
    chosen = set(names.values())
    free = {name: was for name, was in known.items() if name not in chosen}
    for key, accepts in _RECOGNITION_RULES:
        waiting = defaultdict(list)
        for name, was in free.items():
            waiting[key(was)].append(name)
        for at, now in enumerate(found):
            # An organiser who names an upload by itself makes it one of their own bots.
            allowed = (n for n in waiting[key(now)] if now.is_upload or not n.startswith(UPLOAD))
            fitting = (n for n in allowed if n in free and accepts(n, free[n], now, wishes[at]))
            if at not in names and (match := next(fitting, None)):
                names[at] = match
                del free[match]
    recognised, taken = set(names.values()) - chosen, set(names.values())

    def is_available(name: str, now: EntryOrigin) -> bool:
        """Whether a new entry may take a name.

        The name of an entry that has gone may pass to its next version, but not to an entry from
        another folder.
        """
        was = free.get(name)
        return name not in taken and not (was and was.folder and was.folder != now.folder)

    for at, (wish, now) in enumerate(zip(wishes, found, strict=True)):
        if at not in names:
            names[at] = next(
                name for name in _candidate_names(wish, now) if is_available(name, now)
            )
            taken.add(names[at])
    return [names[at] for at in range(len(entries))], recognised


class _Rule(NamedTuple):
    """One way to tell that an entry which is found now is one that the run already knows."""

    key: Callable[[EntryOrigin], object]  # what the two must have in common
    # A further test, given the known name, the old and new origins, and the name for a new entry.
    accepts: Callable[[str, EntryOrigin, EntryOrigin, str], object]


# They are tried in this order, the surest first.
_RECOGNITION_RULES = [
    # It is where it was.
    _Rule(key=lambda each: (each.own_name, each.place), accepts=lambda *_: True),
    # It has moved, and not changed.
    _Rule(
        key=lambda each: (each.own_name, each.folder, each.hash),
        accepts=lambda name, was, now, wish: was.hash,
    ),
    # It has taken another form in a folder of its own, as ana/bot.js for ana/bot.py.
    _Rule(
        key=lambda each: (each.own_name, each.folder),
        accepts=lambda name, was, now, wish: was.folder,
    ),
    # The run remembers only its hash, and it would get the same name anyway.
    _Rule(
        key=lambda each: each.hash,
        accepts=lambda name, was, now, wish: not was.place and name == wish,
    ),
    # The run remembers only its hash, under a name that once told it from a namesake.
    _Rule(
        key=lambda each: each.hash,
        accepts=lambda name, was, now, wish: (
            not was.place and was.hash and _could_come_from(name, now.own_name)
        ),
    ),
]


def _could_come_from(name: str, own_name: str) -> bool:
    """Whether `name` could have been made from `own_name`, as `old/bot` or `bot-2` from `bot`."""
    stem = re.escape(own_name.rpartition(".")[0] or own_name)
    return bool(re.fullmatch(rf"(.*/)?({re.escape(own_name)}|{stem})(-\d+| \(.*\))?", name))


def _candidate_names(wish: str, found: EntryOrigin) -> Iterator[str]:
    """Yield names for a new entry, best first, without end."""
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
    """Return the known origins, updated with those just found.

    An entry that the user named is not remembered, since its name does not depend on its place.
    """
    named = zip(entries, names, found, strict=True)
    return {**known, **{name: now for entry, name, now in named if not entry.named}}


def read_names(out: Path) -> dict[str, EntryOrigin] | None:
    """Read the origins that a run remembers, by name, or None if it has no names file."""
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
    """Store the entrants' origins, by name, in the run folder."""
    write_whole(out / NAMES_FILE, json.dumps({name: was._asdict() for name, was in names.items()}))
