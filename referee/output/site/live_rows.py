"""Follows a run's results.jsonl, so that a live site reads only the games that are new."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from referee.runs.folder.files import RESULTS_FILE, RunFiles
from referee.runs.folder.rows import Row, is_line_of, row_from_line


class LiveRows:
    """The rows of a run that only gains games, as a league does."""

    def __init__(self, out: Path) -> None:
        self._files = RunFiles(out)
        self._rows: dict[str, Row] = {}
        self._size = self._checksum = 0  # of the part of results.jsonl that has been read

    def forget(self) -> None:
        """Have the next `read` look at every log again."""
        self._size = 0

    def read(self) -> list[Row]:
        """Return a row for each game. A log whose line is still to be written may be left out."""
        if not (self._size and self._read_new_lines()):
            self._size = self._checksum = 0
            with suppress(FileNotFoundError):
                self._take_lines()  # first, so that no line can come between the two readings
            self._rows = {row.id: row for row in self._files.rows()}
        return list(self._rows.values())

    def _read_new_lines(self) -> bool:
        """Add the rows at the end of the file. Return False if it has changed in any other way."""
        try:
            if self._files.results_checksum(self._size) != self._checksum:
                return False
            lines = self._take_lines().splitlines(keepends=True)
        except FileNotFoundError:
            return False
        for line in lines:
            row = row_from_line(line)
            if not (row and is_line_of(line, self._files.content(f"{row.id}.yaml"))):
                return False
            self._rows[row.id] = row
        return True

    def _take_lines(self) -> bytes:
        """Return the whole lines that have been added since the last call."""
        with open(self._files.out / RESULTS_FILE, "rb") as results:
            results.seek(self._size)
            added = results.read()
        added = added[: added.rfind(b"\n") + 1]
        self._size, self._checksum = self._size + len(added), crc32(added, self._checksum)
        return added
