"""A season's database: its entrants, their uploads and the deadline.

Several processes use it at once. A change is on the disk before the call that made it returns.
"""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.errors import InputError, RunError

# `passed` is an upload that has been checked, and is waiting for the ladder to take it.
Status = Literal["queued", "passed", "playing", "replaced", "refused"]

_FORMAT = 1
_TABLES = (
    """CREATE TABLE entrants (
        number INTEGER PRIMARY KEY, name TEXT, token TEXT, people TEXT, stand_in INTEGER,
        key TEXT UNIQUE)""",
    """CREATE TABLE uploads (
        number INTEGER PRIMARY KEY, id TEXT UNIQUE, entrant INTEGER REFERENCES entrants, file TEXT,
        time REAL, bytes INTEGER, status TEXT, reason TEXT, output TEXT)""",
    "CREATE INDEX uploads_by_entrant ON uploads (entrant)",
    "CREATE INDEX uploads_by_status ON uploads (status)",
    "CREATE TABLE season (deadline REAL)",
    "INSERT INTO season VALUES (NULL)",
    f"PRAGMA user_version = {_FORMAT}",
)
_SECONDS_TO_WAIT = 60


class Person(NamedTuple):
    """A member of an entrant's team, as the roster had them."""

    label: str
    ids: Sequence[str]


class Entrant(NamedTuple):
    """A person or a team that may hand in bots."""

    number: int | None  # None until it has been stored
    name: str  # the one that is published
    token: str
    people: Sequence[Person] = ()
    stand_in: bool = False  # it has no alias, so it got a name such as "Entrant 3"

    @property
    def page(self) -> str:
        """The path of its private page. It does not give away the token, which can upload."""
        return f"/entrant/{key_of(self.token)}/"

    @property
    def link(self) -> str:
        """The path of its private link. A browser never sends what follows the `#`."""
        return f"{self.page}#{self.token}"


class Upload(NamedTuple):
    """One bot that was handed in."""

    number: int | None  # in order of arrival; None until it has been stored
    id: str
    entrant: int
    file: str  # its name
    time: float
    bytes: int  # of disk that it takes: once it has been checked, unpacked and built too
    status: Status = "queued"
    reason: str = ""
    output: str = ""  # its compiler's, or its own stderr

    @property
    def shown_status(self) -> str:
        """Its status as entrants are told it."""
        return "queued" if self.status == "passed" else self.status

    def path_in(self, uploads: Path) -> Path:
        """Return where its file is kept."""
        return uploads / self.id / self.file


def new_token() -> str:
    """Return a token that cannot be guessed."""
    return secrets.token_hex(20)


def key_of(token: str) -> str:
    """Return the part of a private page's address that follows from a token."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


class Store:
    """One process's connection to the database. Its threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.RLock()
        self._connection = sqlite3.connect(
            path, _SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = FULL")
        with self.alone():
            [(format,)] = self._run("PRAGMA user_version")
            if format > _FORMAT:
                raise InputError(f"{path} was made by a later referee; upgrade this one")
            for statement in () if format else _TABLES:
                self._run(statement)

    def close(self) -> None:
        """End the connection, once no thread is using it."""
        with self._lock:
            self._connection.close()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Let nobody else write meanwhile. The changes are made together, or not at all."""
        with self._lock:
            self._run("BEGIN IMMEDIATE")
            try:
                yield
                self._run("COMMIT")
            finally:
                self._connection.rollback()

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise RunError(f"{self._path}: {error}") from None

    @property
    def deadline(self) -> float | None:
        """When uploads stop, in seconds since 1970."""
        deadline: float | None = self._run("SELECT deadline FROM season")[0][0]
        return deadline

    def set_deadline(self, deadline: float | None) -> None:
        """Move the deadline. With None, uploads never stop."""
        self._run("UPDATE season SET deadline = ?", deadline)

    def entrants(self) -> list[Entrant]:
        """Return all the entrants, in the order in which they were added."""
        return list(map(_read_entrant, self._run("SELECT * FROM entrants ORDER BY number")))

    def entrant_with(self, key: str) -> Entrant | None:
        """Return the entrant whose token has this key."""
        rows = self._run("SELECT * FROM entrants WHERE key = ?", key)
        return next(map(_read_entrant, rows), None)

    def save_entrant(self, entrant: Entrant) -> None:
        """Add an entrant, or change the one that has its number."""
        row = (*entrant[:3], json.dumps(entrant.people), entrant.stand_in, key_of(entrant.token))
        self._run("REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?)", *row)

    def remove_entrant(self, entrant: Entrant) -> None:
        """Forget an entrant who has handed in nothing."""
        self._run("DELETE FROM entrants WHERE number = ?", entrant.number)

    def uploads_by(self, entrant: Entrant) -> list[Upload]:
        """Return an entrant's uploads, oldest first."""
        return self._uploads("entrant = ?", entrant.number)

    def uploads_that_are(self, *statuses: Status) -> list[Upload]:
        """Return everyone's uploads that have one of these statuses, oldest first."""
        return self._uploads(f"status IN ({', '.join('?' * len(statuses))})", *statuses)

    def upload(self, id: str) -> Upload | None:
        """Return the upload that has this id, whoever it belongs to."""
        return next(iter(self._uploads("id = ?", id)), None)

    def _uploads(self, condition: str, *values: object) -> list[Upload]:
        rows = self._run(f"SELECT * FROM uploads WHERE {condition} ORDER BY number", *values)
        return [Upload(*row) for row in rows]

    def add_upload(self, upload: Upload) -> None:
        """Record an upload whose file is already on the disk."""
        self._run("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *upload)

    def update_upload(self, upload: Upload, was: Status) -> None:
        """Store what has become of an upload, unless its status has moved on from what it `was`."""
        self._run(
            "UPDATE uploads SET bytes = ?, status = ?, reason = ?, output = ?"
            " WHERE id = ? AND status = ?",
            *(upload.bytes, upload.status, upload.reason, upload.output, upload.id, was),
        )

    def replace_earlier(self, upload: Upload) -> None:
        """Mark as replaced all that an upload's entrant handed in before it, if not refused."""
        self._run(
            "UPDATE uploads SET status = 'replaced', reason = 'A later upload took its place.'"
            " WHERE entrant = ? AND number < ? AND status IN ('queued', 'passed', 'playing')",
            *(upload.entrant, upload.number),
        )


def _read_entrant(row: Any) -> Entrant:
    number, name, token, people, stand_in, _ = row
    members = [Person(*person) for person in json.loads(people)]
    return Entrant(number, name, token, members, bool(stand_in))
