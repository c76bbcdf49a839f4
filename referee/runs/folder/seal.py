"""Seals a finished run, by writing its CSV files and the checksums and digest of its logs."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any

from referee.runs.folder.files import RunFiles
from referee.runs.folder.own_files import GRADEBOOK_FILE
from referee.runs.folder.run_folder import HashCache, RunFolder
from referee.runs.schedule import Schedule

CHECKSUMS_FILE = "games.sha256"
_BEFORE_NAME = 64 + len("  games/")


def checksums(
    files: RunFiles,
    clutter: bool = False,
    known: Mapping[str, bytes] = {},
    fresh: HashCache | None = None,
) -> Iterator[bytes]:
    """Yield a line for each file under games/, as `sha256sum` prints it. CRLF counts as LF."""
    for name in files.names(clutter=clutter):
        if name in known:
            yield known[name]
            continue
        if not (digest := fresh and fresh.of_file(name)):
            content = files.content(name)
            is_log = name.endswith(".yaml")
            digest = sha256(with_plain_line_ends(content) if is_log else content).hexdigest()
        yield os.fsencode(f"{digest}  games/{name}\n")


def with_plain_line_ends(content: bytes) -> bytes:
    """Return the content with LF for CRLF, since git may have changed its line ends."""
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def digest_of(lines: Iterable[bytes]) -> str:
    """Return the SHA-256 of a list of checksums."""
    digest = sha256()
    for line in lines:
        digest.update(line)
    return digest.hexdigest()


def seal(schedule: Schedule[Any], folder: RunFolder) -> None:
    """Write the CSV files that are ready, and if the run is finished, record its digest.

    A digest that is already recorded stays, so that a resume cannot approve an altered log.
    """
    _write_csv_files(schedule, folder)
    if schedule.finished and schedule.record.digest is None:
        known = _kept_checksums(folder) if schedule.grows else {}
        folder.write_lines(CHECKSUMS_FILE, checksums(folder, known=known, fresh=folder.hash_cache))
        with open(folder.out / CHECKSUMS_FILE, "rb") as lines:
            schedule.record = schedule.record.with_digest(digest_of(lines))
        folder.write_run(schedule.record.to_json())
        if schedule.grows:
            folder.mark_results_checked()


def unseal(schedule: Schedule[Any], folder: RunFolder, digest: str | None) -> None:
    """Remove the files that more games will outdate.

    A run that grows keeps the checksums of the logs that it has. That saves reading them again,
    and means that a log which was altered is still noticed.
    """
    for name in schedule.csv_names:
        folder.derived.remove(name)
    _write_csv_files(schedule, folder)
    known = _kept_checksums(folder) if schedule.grows else {}
    if not known or digest not in (None, digest_of(known.values())):
        (folder.out / CHECKSUMS_FILE).unlink(missing_ok=True)
        return
    kept = [line for name, line in known.items() if name.removesuffix(".yaml") in folder.played]
    if len(kept) < len(known):
        folder.write_lines(CHECKSUMS_FILE, kept)


def _write_csv_files(schedule: Schedule[Any], folder: RunFolder) -> None:
    for name, file in schedule.csv_files().items():
        # Canvas's importer would take a byte-order mark for part of the first title.
        mark = "" if name == GRADEBOOK_FILE else schedule.record.settings.edition.csv_mark
        folder.write_csv(name, file.rows, mark)


def _kept_checksums(folder: RunFolder) -> dict[str, bytes]:
    try:
        listing = with_plain_line_ends((folder.out / CHECKSUMS_FILE).read_bytes())
    except FileNotFoundError:
        return {}
    names = (line[_BEFORE_NAME:] for line in os.fsdecode(listing).split("\n"))
    return dict(zip(names, io.BytesIO(listing), strict=False))
