"""The files of a run's games. Any process may use them; only `RunFolder` holds the lock."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.errors import InputError
from referee.store.rows import Row, row_from_line, row_of
from referee.store.series import GameSet, game_number

RESULTS_FILE = "results.jsonl"
DRAFTS = ".drafts"


class Record(NamedTuple):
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

    def save(self, record: Record) -> None:
        for seat, said in record.stderr.items():
            write_whole(self.stderr_path(record.id, seat), said, self._draft)
        write_whole(f"{self._games}{record.id}.yaml", record.log, self._draft)

    def names(self) -> Iterator[str]:
        """Every file under games/, by its path there, in order."""
        for parent, subfolders, files in os.walk(self._games):
            subfolders.sort()
            prefix = os.path.join(parent, "").removeprefix(self._games)
            yield from (prefix + file for file in sorted(files))

    def rows(self) -> Iterator[Row]:
        """A row for each log, in no set order. Only logs that results.jsonl lacks are read."""
        return (row for row, _ in self.rows_and_lines(GameSet()))

    def rows_and_lines(self, seen: GameSet) -> Iterator[tuple[Row, bytes | None]]:
        """Each row, with its line in results.jsonl if it has one. `seen` collects their ids."""
        with suppress(FileNotFoundError), open(self.out / RESULTS_FILE, "rb") as results:
            for line in results:
                row = row_from_line(line) if line.endswith(b"\n") else None
                if row and self._size(row.id) == row.bytes and row.id not in seen:
                    seen.add(row.id)
                    yield row, line
        for name in self.names():
            game_id = name.removesuffix(".yaml")
            # A power cut can leave a log empty. That game counts as unplayed.
            if game_id not in seen and game_id != name and (size := self._size(game_id)):
                seen.add(game_id)
                yield self._read(game_id, size), None

    def _size(self, game_id: str) -> int | None:
        if game_number(game_id) is None:
            return None
        try:
            return os.stat(f"{self._games}{game_id}.yaml").st_size
        except (OSError, ValueError):
            return None

    def _read(self, game_id: str, size: int) -> Row:
        from referee.logs.read import load_log

        path = self.log_path(game_id)
        try:
            log = load_log(path)
            seats = range(len(log.players))
            by_seat = len(log.result.ranks) == len(log.result.scores) == len(seats)
            if not by_seat or any(turn.seat not in seats for turn in log.turns):
                raise InputError(f"{path}: its turns or result do not fit its players")
        except InputError as error:
            raise InputError(f"{error}. Move that log away to have its game played again") from None
        return row_of(game_id, log, size)
