"""A run folder, opened to be written by one run at a time."""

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
from referee.runs.folder.derived_files import DerivedFiles
from referee.runs.folder.files import DRAFTS, RESULTS_FILE, VOUCHED_FILE, RunFiles
from referee.runs.folder.fresh_hashes import FreshHashes
from referee.runs.folder.own_files import PRIVATE_FILES, PRIVATE_FOLDERS, RUN_NAMES
from referee.runs.folder.rows import Row
from referee.runs.series import GameSet
from referee.runs.settings import RUN_FILE, is_run

STANDINGS_FILE = "standings.csv"
SET_ASIDE = "set-aside"
_STARTING = ".starting"


class RunFolder(RunFiles):
    """Holds the lock while open. Go through `recover` before adding games."""

    def __init__(self, out: Path) -> None:
        super().__init__(out)
        self.played = GameSet()
        self.fresh_hashes = FreshHashes()
        self._results: int | None = None
        self._made: list[Path] = []  # folders, made now so that they are private from the start
        prepare_folder(out)
        self._lock = os.open(out, os.O_RDONLY)
        try:
            self._claim()
        except BaseException:
            os.close(self._lock)
            raise
        self.derived = DerivedFiles(out)

    def _claim(self) -> None:
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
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
        """A new run takes no folder in which it could replace, or publish, somebody's files."""
        was_begun = (self.out / _STARTING).exists()
        for path in (self.out / name for name in (("games",) if was_begun else RUN_NAMES)):
            if any(path.iterdir()) if path.is_dir() else os.path.lexists(path):
                raise InputError(
                    f"{self.out} has {path.name} but no {RUN_FILE}, and a run would write its own"
                    f" {path}; give the run a folder of its own,"
                    f" such as --out {self.out / 'results'}"
                )

    def mark_as_starting(self) -> None:
        """Until there is a run.yaml, this tells the next command that what it finds is ours."""
        (self.out / _STARTING).touch()

    def write_run(self, data: Mapping[str, object]) -> None:
        """Replace run.yaml. It holds the seed, so it is on the disk before any game is."""
        draft = self.out / DRAFTS / RUN_FILE
        write_whole(draft, document(data), private=True)
        with open(draft, "rb") as file:
            os.fsync(file.fileno())
        draft.replace(self.out / RUN_FILE)
        (self.out / _STARTING).unlink(missing_ok=True)

    def write_csv(self, name: str, rows: Iterable[Iterable[object]], mark: str) -> None:
        self.derived.write(name, csv_text(rows, mark).encode())

    def write_lines(self, name: str, lines: Iterable[bytes]) -> None:
        draft = self.out / DRAFTS / name
        draft.parent.mkdir(exist_ok=True)
        with open(draft, "wb") as file:
            file.writelines(lines)
        draft.replace(self.out / name)

    def refresh(self) -> None:
        """Make results.jsonl and `played` match games/."""
        for _ in self.recover():
            pass

    def recover(self) -> Iterator[Row]:
        """Every game played so far. Once exhausted, results.jsonl and `played` match games/."""
        self._close_results()
        self.played = GameSet()
        draft = self.out / DRAFTS / RESULTS_FILE
        draft.parent.mkdir(exist_ok=True)
        with open(draft, "wb") as rebuilt:
            for row, line in self.rows_and_lines(self.played):
                rebuilt.write(line)
                yield row
        draft.replace(self.out / RESULTS_FILE)
        self._results = os.open(self.out / RESULTS_FILE, os.O_WRONLY | os.O_APPEND)

    def vouch_for_results(self) -> None:
        """Spare later readers the logs of the rows so far."""
        size = (self.out / RESULTS_FILE).stat().st_size
        write_whole(self.out / VOUCHED_FILE, f"{size} {self.results_checksum(size)}\n", self._draft)

    def append(self, lines: bytes) -> None:
        """Add the rows of games whose logs are in place."""
        assert self._results is not None
        write_all(self._results, lines)

    def discard(self, game_ids: Collection[str], keep_in: str | None = None) -> None:
        """Take out games that are not part of the run after all, to OUT/KEEP_IN if it is given."""
        logs = [self.log_path(game_id) for game_id in game_ids]
        unwanted = {self.out / "stderr" / game_id for game_id in game_ids}
        said = [
            path
            for folder in {path.parent for path in unwanted}
            for path in folder.glob("*.seat*.txt")
            if path.with_name(path.name.partition(".")[0]) in unwanted
        ]
        for path in (*said, *logs):
            if keep_in:
                self._move(path, keep_in)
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
                with suppress(OSError):  # it has been used
                    folder.rmdir()
        os.close(self._lock)
