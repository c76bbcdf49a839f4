"""Reads and saves the files of a run's games: logs, stderr, and the rows in results.jsonl.

The logs are the record of a run. results.jsonl is a cache that saves parsing them.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from referee.base.files import read_whole, write_new, write_whole
from referee.base.junk import is_junk
from referee.engine.logs.model import Log
from referee.errors import InputError
from referee.runs.folder.rows import Row, is_line_of, row_from_line, row_of
from referee.runs.series import game_number

RESULTS_FILE = "results.jsonl"
# Holds the length and checksum of the first part of results.jsonl, which agrees with its logs.
CHECKED_FILE = ".results.checked"
# The end of that part, some 10,000 games, is checked anyway: a power cut may have damaged its logs.
_RECENT_BYTES = 3_000_000
DRAFTS = ".drafts"  # the folder where files are written before they are renamed into place
RUNNER_FILE = re.compile(r"[0-9]{6,}\.(replay|files)")  # how such a name begins
_BITS = {f"{place:03d}": 1 << place for place in range(1000)}


class GameIds:
    """A set of game ids at one bit each, so that a long run is resumed in little memory."""

    def __init__(self) -> None:
        self._masks: dict[str, int] = {}  # keyed by the id without its last three digits

    def add(self, game_id: str) -> None:
        """Add an id, which must end in three digits."""
        start = game_id[:-3]
        self._masks[start] = self._masks.get(start, 0) | _BITS[game_id[-3:]]

    def __contains__(self, game_id: str) -> bool:
        return bool(self._masks.get(game_id[:-3], 0) & _BITS.get(game_id[-3:], 0))

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self._masks.values())


class GameFiles(NamedTuple):
    """A finished game's log and stderr, ready to be saved."""

    id: str
    log: bytes
    stderr: Mapping[int, bytes]  # by seat
    runner_files: Mapping[str, bytes] | None = None  # as in `Log`


class RunFiles:
    """Access to the games in a run folder. It takes no lock, so any process may use it."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self._games = os.path.join(out.absolute(), "games", "")
        self._stderr = out.absolute() / "stderr"
        self._draft = os.path.join(out.absolute(), DRAFTS, str(os.getpid()))

    def log_path(self, game_id: str) -> Path:
        """Return the path of a game's log."""
        return self.out / "games" / f"{game_id}.yaml"

    def stderr_path(self, game_id: str, seat: int) -> Path:
        """Return the path of a seat's stderr. The file is missing if the bot wrote nothing."""
        return self._stderr / f"{game_id}.seat{seat}.txt"

    def save(self, game: GameFiles) -> None:
        """Write a game's files. The log goes last, since a game with a log counts as played."""
        for seat, output in game.stderr.items():
            write_whole(self.stderr_path(game.id, seat), output, self._draft)
        for name, content in game.runner_files.items() if game.runner_files else ():
            write_whole(f"{self._games}{game.id}.{name}", content, self._draft)
        write_new(f"{self._games}{game.id}.yaml", game.log, self._draft)

    def names(self, folder: str = "", clutter: bool = False) -> Iterator[str]:
        """Yield the path under games/ of every file there, in byte order.

        A runner's own files are left out. So are files such as .DS_Store, unless `clutter` is true.
        """
        try:
            with os.scandir(self._games + folder) as entries:
                names = [e.name + "/" * e.is_dir(follow_symlinks=False) for e in entries]
        except FileNotFoundError:
            return
        for name in sorted(names, key=os.fsencode):
            if RUNNER_FILE.match(name):
                continue
            if name.endswith("/"):
                yield from self.names(folder + name, clutter)
            elif clutter or not is_junk(name):
                yield folder + name

    def ids(self, folders: Collection[str] | None = None) -> Iterator[str]:
        """Yield the id of each game that has a log file, in these `folders` if any are given."""
        tops = [""] if folders is None else [f"{folder}/" for folder in folders]
        for name in chain.from_iterable(map(self.names, tops)):
            if name.endswith(".yaml") and game_number(name[:-5]) is not None:
                yield name[:-5]

    def content(self, name: str) -> bytes:
        """Read a file under games/. A missing file reads as empty."""
        return _content(self._games + name)

    def rows(self, folders: Collection[str] | None = None) -> Iterator[Row]:
        """Iterate over a row for each log, in no particular order.

        Given some `folders` directly under games/, it spends almost no time on the other logs.
        """
        return (row for row, _ in self.rows_and_lines(GameIds(), folders))

    def rows_and_lines(
        self, seen: GameIds, folders: Collection[str] | None = None
    ) -> Iterator[tuple[Row, bytes]]:
        """Yield a row for each log, with its line for results.jsonl, and add its id to `seen`.

        A line of results.jsonl is used if its checksum fits its log, and any other log is parsed.
        For the older lines that `CHECKED_FILE` covers, it is enough that the log exists.
        """
        checked = self._checked_bytes() if folders is None else 0
        starts = {f'{{"id":"{folder}'.encode() for folder in folders or ()}
        listed = dict.fromkeys(self.ids()) if checked else {}
        with suppress(FileNotFoundError), open(self.out / RESULTS_FILE, "rb") as results:
            for line in results:
                if folders is not None and line[: line.find(b"/")] not in starts:
                    continue
                row, checked = row_from_line(line), checked - len(line)
                if row and checked >= _RECENT_BYTES and row.id in listed:
                    del listed[row.id]
                elif not row or row.id in seen or not self._agrees(row, line):
                    continue
                seen.add(row.id)
                yield row, line
        for game_id in listed or self.ids(folders):
            if game_id not in seen and (log := read_run_log(str(self.log_path(game_id)))):
                text = self.content(f"{game_id}.yaml")
                row = row_of(game_id, log, len(text))
                seen.add(game_id)
                yield row, row.line(text)

    def _agrees(self, row: Row, line: bytes) -> bool:
        """Whether a line of results.jsonl was made from the log that is there now."""
        return game_number(row.id) is not None and is_line_of(line, self.content(f"{row.id}.yaml"))

    def _checked_bytes(self) -> int:
        """Return how much of results.jsonl is marked as checked, or 0 if that part has changed."""
        with suppress(FileNotFoundError, ValueError):
            size, checksum = map(int, (self.out / CHECKED_FILE).read_bytes().split())
            if self.results_checksum(size) == checksum:
                return size
        return 0

    def results_checksum(self, size: int) -> int:
        """Return the CRC-32 of the first `size` bytes of results.jsonl."""
        checksum = 0
        with open(self.out / RESULTS_FILE, "rb") as results:
            while size > 0 and (block := results.read(min(size, 1 << 20))):
                checksum, size = crc32(block, checksum), size - len(block)
        return checksum


def read_run_log(path: str) -> Log | None:
    """Read one of a run's logs, or return None if its game counts as unplayed."""
    from referee.engine.logs.read import load_log

    # A power cut can leave a log empty, or full of zeros.
    if not _content(path).strip(b"\0"):
        return None
    try:
        log = load_log(path)
        if not log.fits_its_players:
            raise InputError(f"{path}: its turns or result do not fit its players")
    except InputError as error:
        raise InputError(f"{error}. Move that log away to have its game played again") from None
    return log


def _content(path: str) -> bytes:
    try:
        return read_whole(path)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
        return b""
