"""Opens a run folder for writing, which only one command may do at a time."""

import fcntl
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from referee.base.csv_writer import csv_text
from referee.base.files import make_private, prepare_folder, write_all, write_whole
from referee.base.yaml_writer import document
from referee.errors import InputError
from referee.runs.folder.files import (
    CHECKED_FILE,
    DRAFTS,
    RESULTS_FILE,
    RUNNER_FILE,
    GameIds,
    RunFiles,
)
from referee.runs.folder.own_files import PRIVATE_FILES, PRIVATE_FOLDERS, RUN_NAMES, DerivedFiles
from referee.runs.folder.rows import Row
from referee.runs.record import RUN_FILE, is_run

STANDINGS_FILE = "standings.csv"
SET_ASIDE = "set-aside"  # the folder for games that no longer count
_STARTING = ".starting"
_HASH_SIZE = 32
_MOST_HASH_BYTES = 1 << 20  # some 30,000 logs
_NO_HASH = bytes(_HASH_SIZE)


class RunFolder(RunFiles):
    """A run folder that is locked for writing. Use it in a `with` statement.

    Call `recover` or `refresh` before adding games. If another command has the lock, that is an
    error, unless this one `waits`.
    """

    def __init__(self, out: Path, waits: bool = False) -> None:
        super().__init__(out)
        self.played = GameIds()
        self.hash_cache = HashCache()
        self._results: int | None = None
        self._made: list[Path] = []  # made early so as to be private, and removed if unused
        prepare_folder(out)
        self._lock = os.open(out, os.O_RDONLY)
        try:
            self._claim(waits)
        except BaseException:
            os.close(self._lock)
            raise
        self.derived = DerivedFiles(out)

    def _claim(self, waits: bool) -> None:
        """Take the lock, check that the folder may be used, and make its secret parts private."""
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
        except BlockingIOError:
            raise InputError(
                f"another run is using {self.out}; wait for it to end, or choose another --out"
            ) from None
        if not is_run(self.out):
            self._check_unused()
        for name in PRIVATE_FILES:
            make_private(self.out / name)
        for folder in (self.out / name for name in (*PRIVATE_FOLDERS, DRAFTS)):
            if not os.path.lexists(folder):
                folder.mkdir(0o700)
                self._made.append(folder)
            make_private(folder)

    def _check_unused(self) -> None:
        """Refuse a new run in a folder where it could replace or publish somebody's files."""
        was_begun = (self.out / _STARTING).exists()
        for path in (self.out / name for name in (("games",) if was_begun else RUN_NAMES)):
            if any(path.iterdir()) if path.is_dir() else os.path.lexists(path):
                raise InputError(
                    f"{self.out} has {path.name} but no {RUN_FILE}, and a run would write its own"
                    f" {path}; give the run a folder of its own,"
                    f" such as --out {self.out / 'results'}"
                )

    def mark_as_starting(self) -> None:
        """Leave a mark that the files here are referee's own, though there is no run.yaml yet.

        A start that is cut short can then be made again in the same folder.
        """
        (self.out / _STARTING).touch()

    def write_run(self, data: Mapping[str, object]) -> None:
        """Replace run.yaml, and sync it: it holds the seed, so it must reach the disk first."""
        draft = self.out / DRAFTS / RUN_FILE
        write_whole(draft, document(data), private=True)
        with open(draft, "rb") as file:
            os.fsync(file.fileno())
        draft.replace(self.out / RUN_FILE)
        (self.out / _STARTING).unlink(missing_ok=True)

    def write_csv(self, name: str, rows: Iterable[Iterable[object]], mark: str) -> None:
        """Write a CSV file, unless a person has edited it. `mark` goes before non-ASCII text."""
        self.derived.write(name, csv_text(rows, mark).encode())

    def write_lines(self, name: str, lines: Iterable[bytes]) -> None:
        """Replace a file in the folder with these lines, all at once."""
        draft = self.out / DRAFTS / name
        draft.parent.mkdir(exist_ok=True)
        with open(draft, "wb") as file:
            file.writelines(lines)
        draft.replace(self.out / name)

    def refresh(self) -> None:
        """Make results.jsonl and `played` match the logs in games/."""
        for _ in self.recover():
            pass

    def recover(self) -> Iterator[Row]:
        """Yield the row of every game played so far, while rebuilding results.jsonl and `played`.

        The rebuilt file takes effect only when the iterator is exhausted.
        """
        self._close_results()
        self.played = GameIds()
        draft = self.out / DRAFTS / RESULTS_FILE
        draft.parent.mkdir(exist_ok=True)
        with open(draft, "wb") as rebuilt:
            for row, line in self.rows_and_lines(self.played):
                rebuilt.write(line)
                yield row
        draft.replace(self.out / RESULTS_FILE)
        self._results = os.open(self.out / RESULTS_FILE, os.O_WRONLY | os.O_APPEND)

    def mark_results_checked(self) -> None:
        """Record that results.jsonl agrees with its logs, so later readers need not read them."""
        size = (self.out / RESULTS_FILE).stat().st_size
        write_whole(self.out / CHECKED_FILE, f"{size} {self.results_checksum(size)}\n", self._draft)

    def append(self, lines: bytes) -> None:
        """Add lines to results.jsonl, for games whose logs are already saved."""
        assert self._results is not None
        write_all(self._results, lines)

    def discard(self, game_ids: Collection[str], keep_in: str | None = None) -> None:
        """Delete the files of these games, or move them under OUT/`keep_in` if given."""
        logs = [self.log_path(game_id) for game_id in game_ids]
        unwanted = {self.out / "stderr" / game_id for game_id in game_ids}
        stderr_files = [
            path
            for folder in {path.parent for path in unwanted}
            for path in folder.glob("*.seat*.txt")
            if path.with_name(path.name.partition(".")[0]) in unwanted
        ]
        stems = {log.with_suffix("") for log in logs}
        runner_files = [
            path
            for folder in {log.parent for log in logs}
            for path in folder.iterdir()
            if RUNNER_FILE.match(path.name) and folder / path.name.partition(".")[0] in stems
        ]
        for path in (*stderr_files, *runner_files, *logs):
            if keep_in:
                self._move(path, keep_in)
            elif path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
            if path.parent.parent != self.out:
                with suppress(OSError):
                    path.parent.rmdir()
        self.refresh()

    def move_aside(self, folder: str, destination: str) -> None:
        """Move games/FOLDER and its stderr under OUT/DESTINATION. It is safe to repeat."""
        for kind in ("stderr", "games"):
            if (source := self.out / kind / folder).exists():
                self._move(source, destination)

    def _move(self, path: Path, destination: str) -> None:
        target = self.out / destination / path.relative_to(self.out)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)

    def _close_results(self) -> None:
        if self._results is not None:
            os.close(self._results)
            self._results = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_results()
        shutil.rmtree(self.out / DRAFTS, ignore_errors=True)
        for folder in self._made:
            if folder.name != "games" or not is_run(self.out):
                with suppress(OSError):  # it is not empty
                    folder.rmdir()
        os.close(self._lock)


class HashCache:
    """Remembers the SHA-256 of logs just written, so that sealing need not read them back.

    Its memory is bounded, and it ignores new logs once it is full.
    """

    def __init__(self) -> None:
        self._blocks: dict[str, bytearray] = {}  # keyed by the id without its last two digits
        self._room = _MOST_HASH_BYTES // (100 * _HASH_SIZE)

    def add(self, game_id: str, digest: bytes) -> None:
        """Remember the hash of a game's log."""
        start, at = game_id[:-2], _HASH_SIZE * int(game_id[-2:])
        if start not in self._blocks:
            if len(self._blocks) == self._room:
                return
            self._blocks[start] = bytearray(100 * _HASH_SIZE)
        self._blocks[start][at : at + _HASH_SIZE] = digest

    def of_file(self, name: str) -> str | None:
        """Return the hash, in hex, of a file under games/, or None if it is not remembered."""
        block, last_digits = self._blocks.get(name[:-7]), name[-7:-5]
        if block is None or not name.endswith(".yaml") or not last_digits.isdecimal():
            return None
        at = _HASH_SIZE * int(last_digits)
        digest = block[at : at + _HASH_SIZE]
        return None if digest == _NO_HASH else digest.hex()
