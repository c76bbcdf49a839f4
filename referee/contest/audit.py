"""Checks a contest's folder as a whole, by running it again with logs in place of bots."""

import csv
import io
import os
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from referee.base.csvtext import csv_text
from referee.base.text import quoted
from referee.contest.fold import ContestFold, Due
from referee.contest.layout import match_folder, position_of
from referee.contest.products import (
    CHECKSUMS_FILE,
    RANKING_COLUMNS,
    checksums,
    digest_of,
    ranking_rows,
)
from referee.contest.record import hash_of_seed, in_drawn_order, read_record
from referee.engine.replay import game_of, judge
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.logs.model import Log
from referee.logs.read import load_log
from referee.store.audit import check_scheduled
from referee.store.files import RESULTS_FILE, RunFiles
from referee.store.folder import STANDINGS_FILE
from referee.store.rows import Row, row_from_line, row_of
from referee.store.settings import RUN_FILE

MOST_MISSING_NAMED = 20


def audit_contest(
    out: Path, given: Game | None = None, seed_hash: str | None = None, digest: str | None = None
) -> tuple[int, list[str], list[str]]:
    """How many logs there are, a message for each fault, and what else a reader should know.

    `seed_hash` and `digest` are the figures that the organiser published.
    """
    audit = _Audit(out, given)
    audit.check_seed(seed_hash)
    audit.follow_schedule()
    audit.check_digest(digest)
    if not audit.faults:
        audit.check_derived_files()
    return audit.logs, audit.faults, list(audit.notes())


class _Audit:
    def __init__(self, out: Path, given: Game | None) -> None:
        self.out, self.files, self.record = out, RunFiles(out), read_record(out)
        if self.record.moving_aside:
            raise InputError(f"{out}: a redo was interrupted; resume the contest, and verify then")
        self.game = self.record.settings.find_game(given)
        self.fold = ContestFold(out, self.record)
        self.unread = set(self.files.names())
        self.logs = len(self.unread)
        self.rows: dict[str, Row] = {}
        self.unsound: set[str] = set()
        self.faults: list[str] = []
        self.digest = ""

    def check_seed(self, published: str | None) -> None:
        record, file = self.record, self.out / RUN_FILE
        actual = hash_of_seed(record.settings.seed)
        if actual != record.seed_hash:
            self.faults.append(f"{file}: the seed is not the one whose hash was recorded")
        if published is not None and published.strip().lower() != actual:
            self.faults.append(f"{file}: the seed is not the one whose hash was published")
        if in_drawn_order(record.entrants, record.settings.seed) != list(record.entrants):
            self.faults.append(f"{file}: the entries are not in the order that the seed draws")

    def follow_schedule(self) -> None:
        """Read each game when it falls due, until the contest ends or a game is wanting."""
        fold, read = self.fold, -1
        while read < len(self.rows) and not fold.finished:
            read, hashes = len(self.rows), self.record.hashes(fold.position)
            for due in fold.due():
                self._read(due, hashes)
            fold.catch_up()
        waiting = {due.series.folder for due in fold.due()}
        later = []
        for name in sorted(self.unread):
            position = position_of(name)
            unreached = position and position > fold.position and not fold.finished
            # A match that lacks a game may have gone on to extra sets.
            extra_set = fold.stages[-1].settings.is_knockout and match_folder(name) in waiting
            if unreached or extra_set:
                later.append(name)
                self._judged(name)
            else:
                file = self.out / "games" / name
                self.faults.append(f"{file}: the contest schedules no such game")
        if self.record.digest or later:
            why = "a finished contest" if self.record.digest else f"before games/{later[0]}"
            self._report_missing(why)

    def _read(self, due: Due, hashes: dict[str, str]) -> None:
        series, settings = due.series, self.record.settings
        entered = {name: hashes.get(name, "") for name in series.players}
        for number in due.numbers:
            game_id = series.game_id(number)
            if (name := f"{game_id}.yaml") not in self.unread:
                continue
            self.unread.remove(name)
            file = str(self.files.log_path(game_id))
            try:
                if log := self._judged(name):
                    check_scheduled(log, file, self.game, settings, series, number, entered)
                    row = self.rows[game_id] = _bare(row_of(game_id, log, 0))
                    self.fold.add(row)
            except LogFault as fault:
                self.faults.append(str(fault))
            if game_id not in self.rows:
                self.unsound.add(game_id)

    def _judged(self, name: str) -> Log | None:
        file = str(self.out / "games" / name)
        try:
            log = load_log(file)
            judge(log, game_of(log, file, self.game), file)
        except (LogFault, InputError) as fault:
            self.faults.append(str(fault))
            return None
        return log

    def _report_missing(self, where: str) -> None:
        ids = [series.game_id(number) for series, numbers in self.fold.due() for number in numbers]
        missing = [game_id for game_id in ids if game_id not in self.unsound]
        for game_id in missing[:MOST_MISSING_NAMED]:
            self.faults.append(f"{self.files.log_path(game_id)} is missing from {where}")
        if rest := missing[MOST_MISSING_NAMED:]:
            self.faults.append(f"{self.out}: {len(rest):,} more of that round's games are missing")

    def check_digest(self, published: str | None) -> None:
        listing = checksums(self.files)
        self.digest = digest_of(listing)
        if published is not None and published.strip().lower() != self.digest:
            self.faults.append(f"{self.out}: the logs are not those whose digest was published")
        if self.record.digest in (None, self.digest):
            return
        self.faults.append(f"{self.out}: the logs are not those whose digest was recorded")
        path = self.out / CHECKSUMS_FILE
        if path.is_file() and digest_of(recorded := path.read_bytes()) == self.record.digest:
            was, now = _by_name(recorded), _by_name(listing)
            changed = (name for name in now if was.get(name, now[name]) != now[name])
            self.faults += (f"{self.out / name} has changed since the contest" for name in changed)

    def check_derived_files(self) -> None:
        """They may be missing or behind, but must not contradict the logs."""
        if (path := self.out / RESULTS_FILE).is_file():
            with open(path, "rb") as lines:
                for number, line in enumerate(lines, 1):
                    row = row_from_line(line)
                    true = row and self.rows.get(row.id)
                    # While a contest runs, a line may be for a log that came after the audit began.
                    if row and (true or self.record.digest) and _bare(row) != true:
                        fault = "it differs from" if true else "there is no"
                        self.faults.append(
                            f"{path}, line {number}: {fault} {row.log};"
                            f" delete {RESULTS_FILE}, and a resume will rebuild it"
                        )
        if self.record.digest and (path := self.out / STANDINGS_FILE).is_file():
            expected = _table(csv_text(ranking_rows(self.fold.result())))
            found = _table(path.read_text("utf-8-sig", "replace"))
            if found != expected:
                same = next(i for i, (a, b) in enumerate(zip_longest(found, expected)) if a != b)
                true_line = ",".join(expected[same]) if same < len(expected) else "nothing more"
                self.faults.append(
                    f"{path}, line {same + 1}: the logs give {quoted(true_line, 200)}"
                )

    def notes(self) -> Iterator[str]:
        record, fold = self.record, self.fold
        yield f"{record.name}: seed hash {hash_of_seed(record.settings.seed)}"
        if record.digest:
            yield f"{record.name}: digest    {self.digest}"
        for ruling in record.rulings:
            yield f"{record.name}: {record.ruling_in_words(ruling)}"
        if not fold.finished:
            place = record.describe(fold.position)
            yield f"{record.name}: " + (
                f"pairings could be followed only as far as {place}"
                if self.faults
                else f"not finished; it has reached {place}"
            )


def _bare(row: Row) -> Row:
    return row._replace(us=(), bytes=0, deal=0, moves=0)


def _by_name(listing: bytes) -> dict[str, bytes]:
    return {os.fsdecode(line[66:]): line[:64] for line in listing.splitlines()}


def _table(text: str) -> list[list[str]]:
    try:
        return [row[: len(RANKING_COLUMNS)] for row in csv.reader(io.StringIO(text)) if row]
    except csv.Error:
        return []
