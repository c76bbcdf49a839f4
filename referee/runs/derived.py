"""Compares the files that a run derives with what its logs give. Any of them may be absent."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.csv_writer import csv_text
from referee.base.text import plural, quote
from referee.runs.folder.files import RESULTS_FILE
from referee.runs.folder.rows import Row, row_from_line
from referee.runs.folder.run_folder import RunFolder
from referee.runs.schedule import Schedule

_MOST_LINES_NAMED = 20
_NO_ROW: list[str] = []


class Fingerprint(NamedTuple):
    """A row in little memory. It leaves out the log's size, which line ends change."""

    fields: bytes
    checksums: tuple[int, int]


def fingerprint(row: Row) -> Fingerprint:
    """Return what is needed to recognise a row again."""
    bare = row._replace(bytes=0, deal=0, moves=0)
    return Fingerprint(blake2b(bare.line(b""), digest_size=8).digest(), (row.deal, row.moves))


def results_faults(out: Path, games: Mapping[str, Fingerprint], whole: bool) -> list[str]:
    """Return the ways in which results.jsonl differs from the logs of these games.

    Unless the file should be `whole`, it may have fewer games or more, since play may be going on.
    """
    path = out / RESULTS_FILE
    if not path.is_file():
        return []
    problems, unlisted = [], set(games)
    with open(path, "rb") as lines:
        for number, line in enumerate(lines, 1):
            row = row_from_line(line)
            if row and row.id in games and not _agrees(fingerprint(row), games[row.id]):
                problems.append(f"{path}, line {number}: it differs from {row.log}")
            elif whole and row and row.id not in unlisted:
                fault = "it repeats" if row.id in games else "there is no"
                problems.append(f"{path}, line {number}: {fault} {row.log}")
            elif whole and not row and line.strip():
                problems.append(f"{path}, line {number}: it is damaged")
            unlisted.discard(row.id if row else "")
    if whole and unlisted and not problems:
        problems.append(f"{path}: it lacks {plural(len(unlisted), 'game')}")
    advice = f"; delete {RESULTS_FILE}, and a resume will rebuild it"
    return [problem + advice for problem in problems[:_MOST_LINES_NAMED]]


def _agrees(listed: Fingerprint, true: Fingerprint) -> bool:
    return listed.fields == true.fields and listed.checksums in (true.checksums, (0, 0))


def check_unedited(folder: RunFolder, schedule: Schedule[Any]) -> None:
    """Refuse to go on if that would replace a CSV file that somebody has changed or put there."""
    out, derived = folder.out, folder.derived
    names = [name for name in schedule.csv_names if (out / name).exists()]
    if names and not derived.has_hashes:  # as in a run of an older release
        stored = schedule.read(out)
        edited = {name for name, _ in _csv_differences(out, stored)}
        # If a finished run has lost logs, its files cannot be worked out to compare.
        expected = names if stored.record.sealed else stored.csv_files()
        for name in set(names).intersection(expected) - edited:
            derived.adopt(name)
    for name in names:
        derived.check(name)


def csv_faults(out: Path, schedule: Schedule[Any]) -> Iterator[str]:
    """Yield a message for each CSV file that is not as the logs give it."""
    return (fault for _, fault in _csv_differences(out, schedule))


def _csv_differences(out: Path, schedule: Schedule[Any]) -> Iterator[tuple[str, str]]:
    """Yield the name of each file that differs from the logs, and a message that says where."""
    for name, (rows, tolerances) in schedule.csv_files().items():
        if not (path := out / name).is_file():
            continue
        expected = _cells(csv_text(rows))
        found = _cells(path.read_text("utf-8", "replace"))
        for number, (true, row) in enumerate(zip_longest(expected, found, fillvalue=_NO_ROW), 1):
            by_column = dict(zip(expected[0], true, strict=False))
            slack = tolerances(by_column, len(expected)) if true and number > 1 else {}
            if len(row) != len(true) or not all(
                _is_close(cell, by_column[column], slack.get(column, 0))
                for column, cell in zip(expected[0], row, strict=False)
            ):
                true_line = ",".join(true) or "nothing more"
                yield name, f"{path}, line {number}: the logs give {quote(true_line, 200)}"
                break


def _cells(text: str) -> list[list[str]]:
    try:
        return [row for row in csv.reader(io.StringIO(text.removeprefix("\ufeff"))) if row]
    except csv.Error:
        return []


def _is_close(cell: str, true: str, slack: float) -> bool:
    with suppress(ValueError):
        return cell == true or abs(float(cell) - float(true)) <= slack
    return False
