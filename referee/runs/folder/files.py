"""The files of a run's games. Any process may use them; only `RunFolder` holds the lock."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from referee.base.files import read_whole, write_new, write_whole
from referee.base.junk import is_junk
from referee.errors import InputError
from referee.runs.folder.rows import Row, is_line_of, row_from_line, row_of
from referee.runs.series import GameSet, game_number

RESULTS_FILE = "results.jsonl"
# The length and checksum of a start of results.jsonl that is known to agree with its logs.
VOUCHED_FILE = ".results.checked"
# At the end of that start, whose logs a power cut may have damaged. It is some 10,000 games.
_RECENT_BYTES = 3_000_000
DRAFTS = ".drafts"


class GameFiles(NamedTuple):
    """A finished game, ready to be kept."""

    id: str
    log: bytes
    stderr: Mapping[int, bytes]  # by seat


class RunFiles:
    def __init__(self, out: Path) -> None:
        self.out = out
        self._games = os.path.join(out.absolute(), "games", "")
        self._stderr = out.absolute() / "stderr"
        self._draft = os.path.join(out.absolute(), DRAFTS, str(os.getpid()))

    def log_path(self, game_id: str) -> Path:
        return self.out / "games" / f"{game_id}.yaml"

    def stderr_path(self, game_id: str, seat: int) -> Path:
        """There is no such file if the bot wrote nothing to stderr."""
        return self._stderr / f"{game_id}.seat{seat}.txt"

    def save(self, game: GameFiles) -> None:
        for seat, said in game.stderr.items():
            write_whole(self.stderr_path(game.id, seat), said, self._draft)
        write_new(f"{self._games}{game.id}.yaml", game.log, self._draft)

    def names(self, folder: str = "", clutter: bool = False) -> Iterator[str]:
        """Every file under games/, by its path there, in the byte order of those paths."""
        try:
            with os.scandir(self._games + folder) as entries:
                names = [e.name + "/" * e.is_dir(follow_symlinks=False) for e in entries]
        except FileNotFoundError:
            return
        for name in sorted(names, key=os.fsencode):
            if name.endswith("/"):
                yield from self.names(folder + name, clutter)
            elif clutter or not is_junk(name):
                yield folder + name

    def ids(self) -> Iterator[str]:
        """The games that have a file."""
        for name in self.names():
            if name.endswith(".yaml") and game_number(name[:-5]) is not None:
                yield name[:-5]

    def content(self, name: str) -> bytes:
        """A file under games/, or nothing if it is not there."""
        try:
            return read_whole(self._games + name)
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
            return b""

    def rows(self) -> Iterator[Row]:
        """A row for each log, in no set order."""
        return (row for row, _ in self.rows_and_lines(GameSet()))

    def rows_and_lines(self, seen: GameSet) -> Iterator[tuple[Row, bytes]]:
        """Each row, with its line for results.jsonl. `seen` collects their ids.

        Only logs for which that file has no sound line are parsed. For a line that is vouched for,
        and not recent, it is enough that the log is there.
        """
        vouched = self._vouched_bytes()
        listed = dict.fromkeys(self.ids()) if vouched else {}
        with suppress(FileNotFoundError), open(self.out / RESULTS_FILE, "rb") as results:
            for line in results:
                row, vouched = row_from_line(line), vouched - len(line)
                if row and vouched >= _RECENT_BYTES and row.id in listed:
                    del listed[row.id]
                elif not row or row.id in seen or not self._agrees(row, line):
                    continue
                seen.add(row.id)
                yield row, line
        for game_id in listed or self.ids():
            # A power cut can leave a log empty, or full of zeros. That game counts as unplayed.
            if game_id not in seen and (text := self.content(f"{game_id}.yaml")).strip(b"\0"):
                row = self._read(game_id, len(text))
                seen.add(game_id)
                yield row, row.line(text)

    def _agrees(self, row: Row, line: bytes) -> bool:
        return game_number(row.id) is not None and is_line_of(line, self.content(f"{row.id}.yaml"))

    def _vouched_bytes(self) -> int:
        with suppress(FileNotFoundError, ValueError):
            size, checksum = map(int, (self.out / VOUCHED_FILE).read_bytes().split())
            if self.results_checksum(size) == checksum:
                return size
        return 0

    def results_checksum(self, size: int) -> int:
        """Of the first `size` bytes of results.jsonl."""
        checksum = 0
        with open(self.out / RESULTS_FILE, "rb") as results:
            while size > 0 and (block := results.read(min(size, 1 << 20))):
                checksum, size = crc32(block, checksum), size - len(block)
        return checksum

    def _read(self, game_id: str, size: int) -> Row:
        from referee.engine.logs.read import load_log

        path = self.log_path(game_id)
        try:
            log = load_log(path)
            if not log.fits_its_players:
                raise InputError(f"{path}: its turns or result do not fit its players")
        except InputError as error:
            raise InputError(f"{error}. Move that log away to have its game played again") from None
        return row_of(game_id, log, size)
