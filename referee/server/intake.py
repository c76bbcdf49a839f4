"""Takes in uploads and new teams, within the season's limits."""

import hmac
import math
import os
import re
import secrets
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

from referee.base.files import remove_tree
from referee.base.text import normalise, pick, plural, printable, quote, to_nfc
from referee.base.units import MB, show_size
from referee.errors import InputError
from referee.runs.leagues.record import LeagueRecord
from referee.server.entrants import MOST_TEAMS, tidy_team_name, write_links
from referee.server.season import Season
from referee.server.store import Entrant, Store, Upload, new_token

LEAST_FREE = 256 * MB  # with less on the disk, no upload is taken
_HOUR = 3600
_MOST_WRONG_CODES = 20  # from one address in a minute
_LONGEST_FILE_NAME = 200  # in bytes


class Refusal(Exception):
    """A request that is turned down, with its HTTP status and a sentence for the entrant."""

    def __init__(self, status: HTTPStatus, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.message = status, message
        self.headers = {"Retry-After": str(math.ceil(retry_after))} if retry_after else {}


class Intake:
    """The only part of the web process that changes a season."""

    def __init__(
        self, season: Season, store: Store, join_code: str | None, warn: Callable[[str], None]
    ) -> None:
        self._season, self._store, self._join_code, self._warn = season, store, join_code, warn
        self._wrong_codes: dict[str, int] = defaultdict(int)  # by address, in this minute
        self._minute = 0
        self._bots = _names_in_ladder(season)

    @property
    def is_closed(self) -> bool:
        """Whether it is too late to hand in."""
        deadline = self._store.deadline
        return (deadline is not None and time.time() >= deadline) or self._season.final_has_begun

    def too_large(self) -> Refusal:
        """Return the refusal of an upload that is over the limit."""
        most = show_size(self._season.limits.upload_bytes)
        return Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"An upload may be {most} at most.")

    def check_may_upload(self, entrant: Entrant, size: int = 0) -> None:
        """Raise a `Refusal` unless this entrant may now hand in a file of this size."""
        limits, earlier = self._season.limits, self._store.uploads_by(entrant)
        self._check_open()
        if size > limits.upload_bytes:
            raise self.too_large()
        if sum(upload.bytes for upload in earlier) + size >= limits.entrant_bytes:
            raise Refusal(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"Your uploads, unpacked and built, may take {show_size(limits.entrant_bytes)}"
                " in all. Ask the organiser for more room.",
            )
        counted = earlier[-limits.uploads_an_hour :]
        wait = counted[0].time + _HOUR - time.time() if counted else 0
        if len(counted) == limits.uploads_an_hour and wait > 0:
            raise Refusal(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"You may hand in {plural(limits.uploads_an_hour, 'time')} an hour."
                f" Try again in {plural(math.ceil(wait / 60), 'minute')}.",
                wait,
            )
        if shutil.disk_usage(self._season.private).free - size < LEAST_FREE:
            self._warn(f"the disk that holds {self._season.out} is full, so an upload was refused")
            raise Refusal(
                HTTPStatus.INSUFFICIENT_STORAGE, "The server's disk is full. Tell the organiser."
            )

    def _check_open(self) -> None:
        if self.is_closed:
            raise Refusal(HTTPStatus.FORBIDDEN, "The deadline has passed.")

    def add_upload(self, entrant: Entrant, name: str, content: BinaryIO, size: int) -> Upload:
        """Store an upload so that it survives a kill or a power cut, and queue it."""
        if not size:
            raise Refusal(HTTPStatus.BAD_REQUEST, "The file is empty.")
        assert entrant.number is not None
        upload = Upload(None, secrets.token_hex(8), entrant.number, _file_name(name), 0, size)
        path = upload.path_in(self._season.uploads)
        try:
            _write_durably(path, content)
            # The ladder takes this lock to see that nothing is queued, before it begins the final.
            with self._store.alone():
                self.check_may_upload(entrant, size)
                self._store.add_upload(upload := upload._replace(time=time.time()))
        except Exception:
            remove_tree(path.parent)
            raise
        return upload

    def add_team(self, name: str, code: str, address: str) -> Entrant:
        """Make a team for somebody at this network address, if they know the join code."""
        if not self._join_code:
            raise Refusal(HTTPStatus.NOT_FOUND, "The organiser sends each entrant a link.")
        with self._store.alone():
            self._check_open()
            self._check_code(self._join_code, code, address)
            entrants = self._store.entrants()
            try:
                entrant = Entrant(None, tidy_team_name(name), new_token())
            except InputError as error:
                raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
            if taken := pick(entrant.name, [*(each.name for each in entrants), *self._bots]):
                raise Refusal(HTTPStatus.CONFLICT, f"The name {quote(taken)} is taken.")
            if len(entrants) >= MOST_TEAMS:
                raise Refusal(HTTPStatus.FORBIDDEN, f"There are {MOST_TEAMS:,} teams already.")
            self._store.save_entrant(entrant)
            try:
                write_links(self._season, [*entrants, entrant])
            except InputError as error:  # the team has its link, whatever the organiser's list says
                self._warn(str(error))
        return entrant

    def _check_code(self, right: str, given: str, address: str) -> None:
        minute, seconds = divmod(int(time.time()), 60)
        if minute != self._minute:
            self._minute = minute
            self._wrong_codes.clear()
        if self._wrong_codes[address] >= _MOST_WRONG_CODES:
            message = "Too many wrong codes were tried. Wait for a minute."
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, message, 60 - seconds)
        codes = (normalise(code).encode(errors="replace") for code in (right, given))
        if not hmac.compare_digest(*codes):
            self._wrong_codes[address] += 1
            raise Refusal(HTTPStatus.UNAUTHORIZED, "That is not the join code.")


def remove_unlisted_uploads(season: Season, store: Store) -> None:
    """Remove the files of uploads that were cut short, and so were never acknowledged."""
    for folder in season.uploads.glob("[0-9a-f]" * 16):
        if not store.upload(folder.name):
            remove_tree(folder)


def _names_in_ladder(season: Season) -> Collection[str]:
    record = LeagueRecord.read_if_any(season.ladder)
    return record.all_names if record else ()


def _file_name(given: str) -> str:
    """Return the name to keep an upload under. It tells the language, so little of it changes."""
    name = to_nfc(printable(re.split(r"[/\\]", given)[-1])).replace("\\", "_").strip()
    if not name.strip(".") or len(name.encode()) > _LONGEST_FILE_NAME:
        raise Refusal(HTTPStatus.BAD_REQUEST, "Give the file a short name, such as bot.py.")
    return name


def _write_durably(path: Path, content: BinaryIO) -> None:
    path.parent.mkdir()
    # An upload loses its permissions on the way, and a program needs them.
    is_program = content.read(4).startswith((b"#!", b"\x7fELF"))
    content.seek(0)
    with open(path, "xb") as file:
        shutil.copyfileobj(content, file)
        os.fchmod(file.fileno(), 0o755 if is_program else 0o644)
    for written in (path, path.parent, path.parent.parent):
        descriptor = os.open(written, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
