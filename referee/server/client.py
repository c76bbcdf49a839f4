"""Hands a bot in to a server, and waits for the verdict. It needs only the standard library."""

import io
import json
import os
import re
import secrets
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from referee.base.text import quote, well_formed
from referee.base.units import show_size
from referee.bots.file_kinds import is_left_out
from referee.errors import InputError, RunError

TOKEN_VARIABLE = "REFEREE_TOKEN"
_SECONDS_OF_SILENCE = 120
_SECONDS_TO_COME_BACK = 120  # for a server that is being restarted
_LONGEST_PAUSE = 3.0


@dataclass(frozen=True)
class Verdict:
    """What became of a bot that was handed in."""

    id: str
    name: str  # the entrant's
    status: str  # playing, replaced or refused
    reason: str | None
    output: str | None  # its compiler's, its stderr, or the check's warnings

    def to_json(self) -> dict[str, Any]:
        """Return what `submit --json` prints."""
        return asdict(self)


class Unreachable(RunError):
    """The server did not answer."""


def token_in(url: str) -> str:
    """Return the token in a private link, or else that in the environment, or else nothing."""
    return url.partition("#")[2].strip() or os.environ.get(TOKEN_VARIABLE, "").strip()


def submit_bot(
    url: str, bot: Path, token: str, on_news: Callable[[str], None] = lambda _: None
) -> Verdict:
    """Upload a file, an archive or a folder, and wait until it plays or is refused."""
    server = _Server(url, token)
    if not bot.exists():
        raise InputError(f"there is no file or folder {quote(bot, 200)}")
    entrant = server.ask("entrant", "name", "largest_upload")
    name, content = _pack(bot, entrant["largest_upload"])
    id = server.upload(name, content)
    on_news(f"{entrant['name']} has handed in {name}. It is stored, even if you stop waiting.")
    pause, heard_at, said = 0.1, time.monotonic(), None
    while True:
        time.sleep(pause := min(1.3 * pause, _LONGEST_PAUSE))
        try:
            found = server.ask(f"submissions/{id}", "status", "reason", "output")
        except Unreachable as error:
            if time.monotonic() - heard_at < _SECONDS_TO_COME_BACK:
                continue
            raise RunError(f"{error}\nThe upload is stored, and your page will show it.") from None
        if found["status"] != "queued":
            return Verdict(id, entrant["name"], **found)
        if found["reason"] != said:
            on_news(said := found["reason"])
        heard_at = time.monotonic()


class _Server:
    """A season's server, as one entrant sees it."""

    def __init__(self, url: str, token: str) -> None:
        # A private link will do for the address. No message repeats its secret parts.
        self._url = re.sub(r"/entrant/\w+/?$|/*$", "", re.split("[#?]", url.strip())[0], count=1)
        self._token = token.rpartition("#")[2].strip()
        if not re.fullmatch(r"https?://[!-~]+", self._url) or not _has_host(self._url):
            raise InputError(
                f"{quote(self._url, 200)} is not a server's address, such as https://example.org"
            )
        if not re.fullmatch(r"[!-~]+", self._token):
            raise InputError(f"give the token from your private link in {TOKEN_VARIABLE}")

    def upload(self, name: str, content: bytes) -> str:
        """Send a file, and return the id of the submission."""
        boundary = secrets.token_hex(16)
        plain = re.sub(r'["\\\r\n]', "_", well_formed(name))
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{plain}"'
        body = b"".join((head.encode(), b"\r\n\r\n", content, f"\r\n--{boundary}--\r\n".encode()))
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return str(self._send(Request(f"{self._url}/api/submissions", body, headers), "id")["id"])

    def ask(self, path: str, *fields: str) -> dict[str, Any]:
        """Return these fields of the answer to a request under /api/."""
        return self._send(Request(f"{self._url}/api/{path}"), *fields)

    def _send(self, request: Request, *fields: str) -> dict[str, Any]:
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with urlopen(request, timeout=_SECONDS_OF_SILENCE) as response:
                answer = json.load(response)
            return {field: answer[field] for field in fields}
        except HTTPError as error:
            raise self._explain(error, request) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"cannot reach {self._url}: {cause}") from None
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{self._url} does not answer as `referee serve` does") from None

    def _explain(self, error: HTTPError, request: Request) -> InputError | RunError:
        if error.url != request.full_url:
            other = error.url.partition("/api/")[0]
            return InputError(f"{self._url} leads on to {quote(other, 200)}; give that address")
        try:
            with error:
                message = str(json.load(error)["error"])
        except (OSError, ValueError, LookupError, TypeError):
            message = f"{self._url} answered {error.code} {error.reason}"
        kind = Unreachable if error.code >= 500 else InputError if error.code == 404 else RunError
        return kind(message)


def _has_host(url: str) -> bool:
    try:
        return bool(urlsplit(url).hostname) and urlsplit(url).port != 0
    except ValueError:
        return False


def _pack(bot: Path, most: int) -> tuple[str, bytes]:
    """Return the name and the bytes to upload. A folder becomes a zip."""
    too_large = RunError(f"{bot} is too large; the server takes {show_size(most)} at most")
    if not bot.is_dir():
        with open(bot, "rb") as file:
            if len(content := file.read(most + 1)) > most:
                raise too_large
        return bot.name, content
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in _files_in(bot):
            archive.write(path, well_formed(str(path.relative_to(bot))))
            if packed.tell() > most:
                raise too_large
    return f"{bot.resolve().name}.zip", packed.getvalue()


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files that are part of the bot in a folder."""
    for path in sorted(folder.iterdir()):
        if not is_left_out(path):
            yield from _files_in(path) if path.is_dir() else [path]
