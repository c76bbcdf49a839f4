"""What a finished run derives from its logs: their checksums and digest, and its CSV files."""

import os
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from referee.runs.schedule import Schedule
from referee.store.files import RunFiles
from referee.store.folder import RunFolder

CHECKSUMS_FILE = "games.sha256"


def checksums(files: RunFiles, clutter: bool = False) -> Iterator[bytes]:
    """A line for each file under games/, as `sha256sum` prints, whatever git did to line ends."""
    for name in files.names(clutter=clutter):
        content = files.content(name)
        digest = sha256(with_plain_line_ends(content) if name.endswith(".yaml") else content)
        yield os.fsencode(f"{digest.hexdigest()}  games/{name}\n")


def with_plain_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def digest_of(lines: Iterable[bytes]) -> str:
    digest = sha256()
    for line in lines:
        digest.update(line)
    return digest.hexdigest()


def seal(schedule: Schedule[Any], folder: RunFolder) -> None:
    """A digest that is already recorded stays, so that resuming cannot bless an altered log."""
    for name, rows in schedule.ready_files().items():
        folder.write_csv(name, rows, schedule.record.settings.edition.csv_mark)
    if schedule.finished and schedule.record.digest is None:
        folder.write_lines(CHECKSUMS_FILE, checksums(folder))
        with open(folder.out / CHECKSUMS_FILE, "rb") as lines:
            schedule.record = schedule.record.with_digest(digest_of(lines))
        folder.write_run(schedule.record.to_json())
