"""Remembers the CSV files that a run has written, so that one which a person edited is kept."""

import json
from hashlib import sha256
from pathlib import Path

from referee.base.files import write_whole
from referee.runs.folder.own_files import PRIVATE_FILES, not_ours_error

_HASHES_FILE = ".derived"


class DerivedFiles:
    """The files in `out` that are worked out from its logs."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._hashes: dict[str, list[str]] = {}
        try:
            self._hashes = dict(json.loads((out / _HASHES_FILE).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self.has_hashes = False
        else:
            self.has_hashes = True

    def adopt(self, name: str) -> None:
        """Take a file as it is now for the run's own."""
        self._remember(name, self._content(name))

    def check(self, name: str) -> None:
        """Refuse if the file is there, and is not as the run wrote it."""
        content = self._content(name)
        if content.strip(b"\0") and _hash(content) not in self._hashes.get(name, ()):
            raise not_ours_error(self._out / name, "delete it, and run the same command again")

    def write(self, name: str, content: bytes) -> None:
        self.check(name)
        # First, and with the old content too, so that a kill leaves a file that is recognised.
        self._remember(name, self._content(name), content)
        write_whole(self._out / name, content, private=name in PRIVATE_FILES)

    def remove(self, name: str) -> None:
        self.check(name)
        (self._out / name).unlink(missing_ok=True)

    def _content(self, name: str) -> bytes:
        path = self._out / name
        return path.read_bytes() if path.exists() else b""

    def _remember(self, name: str, *contents: bytes) -> None:
        self._hashes[name] = list(map(_hash, contents))
        write_whole(self._out / _HASHES_FILE, json.dumps(self._hashes), private=True)


def _hash(content: bytes) -> str:
    """Line ends do not count, since git may change them."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()
