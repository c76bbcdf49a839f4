"""Checks a run's folder as a whole, by following its schedule with logs in place of bots."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from referee.checks.audit_log import LogAuditor, LogFinding, LogJob, Scheduled
from referee.contest.audit import notes_on, record_faults, spoiled_game_faults
from referee.contest.record import ContestRecord
from referee.contest.schedule import ContestSchedule
from referee.engine.spread import OnProgress, Spread
from referee.errors import InputError
from referee.games import Game
from referee.runs.deals.pool import DealPool
from referee.runs.derived import Fingerprint, csv_faults, results_faults
from referee.runs.folder.files import RunFiles
from referee.runs.folder.run_folder import STANDINGS_FILE, HashCache
from referee.runs.folder.seal import CHECKSUMS_FILE, checksums, digest_of, with_plain_line_ends
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.matches.schedule import MatchSchedule
from referee.runs.record import RUN_FILE, Entrant, hash_of_seed, run_kind
from referee.runs.schedule import Due, Schedule
from referee.runs.series import consecutive_ranges, game_number, series_folder
from referee.runs.tuning.schedule import TuningSchedule

MOST_MISSING_NAMED = 20
_GAMES_PER_CUT = 50  # that share one copy of a series, with only their deals
# The schedule of every kind of run, by the `kind` in run.yaml.
SCHEDULES: dict[str, type[Schedule[Any]]] = {
    each.record_type.kind: each
    for each in (MatchSchedule, ContestSchedule, LeagueSchedule, TuningSchedule)
}


class Audit:
    """The `faults` of the run in `out`, and `notes` on it.

    `seed_hash` and `digest` are any figures that its organiser published.
    """

    def __init__(
        self,
        out: Path,
        game: Game | None = None,
        seed_hash: str | None = None,
        digest: str | None = None,
        *,
        progress: OnProgress | None = None,
    ) -> None:
        self._out, self._files = out, RunFiles(out)
        self._unread = set(self._files.names())  # first, since a league in play adds to its record
        schedule_type = SCHEDULES[run_kind(out, SCHEDULES)]
        self._record = schedule_type.record_type.read(out)
        self._game = self._record.settings.find_game(game)
        self._settings = self._record.settings.with_defaults(self._game)
        self._schedule = schedule_type(out, replace(self._record, settings=self._settings))
        self._entrants = {entrant.name: entrant for entrant in self._record.entrants}
        self._sound: dict[str, Fingerprint] = {}
        self._unsound: set[str] = set()
        self._log_hashes = HashCache()
        self.version_notes: set[str] = set()
        self.logs = len(self._unread)
        run_file = out / RUN_FILE
        self.faults: list[str] = []
        self.notes: list[str] = []
        if isinstance(self._record, ContestRecord):
            self.faults += (f"{run_file}: {fault}" for fault in record_faults(out, self._record))
        if _differs(seed_hash, hash_of_seed(self._settings.seed)):
            self.faults.append(f"{run_file}: the seed is not the one whose hash was published")
        self._lost_pools = set(self._check_pools())
        auditor = LogAuditor(str(out / "games"), self._game, self._settings.game)
        task = f"judging {out}"
        with Spread(auditor.check, task, self._game, progress, total=self.logs) as spread:
            self._follow_schedule(spread)
            self._check_the_rest(spread)
        if isinstance(self._schedule, ContestSchedule):
            self.faults += spoiled_game_faults(self._schedule)
        self._check_digest(digest)
        if not self.faults:
            self.faults += results_faults(out, self._sound, whole=self._record.sealed)
            self.faults += csv_faults(out, self._schedule)
        if isinstance(self._schedule, ContestSchedule):
            self.notes += notes_on(self._schedule, is_sound=not self.faults)
        if not self._schedule.finished and (out / STANDINGS_FILE).exists():
            self.notes.append(
                f"{out / STANDINGS_FILE} is not checked, because some logs are missing or faulty"
            )

    def sound_logs(self) -> list[Path]:
        """Return the logs in which it found no fault."""
        return list(map(self._files.log_path, self._sound))

    def _check_pools(self) -> Iterator[DealPool]:
        """Yield each pool of deals that is missing or altered, and note the fault."""
        for pool in dict.fromkeys(self._record.pools):
            try:
                pool.content()
            except InputError as error:
                self.faults.append(str(error))
                yield pool

    def _follow_schedule(self, spread: Spread[LogJob, LogFinding]) -> None:
        """Read each game when it falls due, until the run ends or a game is missing."""
        present: dict[str, set[int]] = defaultdict(set)
        for game_id in (name.removesuffix(".yaml") for name in self._unread):
            if (number := game_number(game_id)) is not None:
                present[series_folder(game_id)].add(number)
        schedule, read = self._schedule, -1
        while read < len(self._sound) and not schedule.finished:
            read = len(self._sound)
            jobs = [job for due in schedule.due() for job in self._jobs(due, present)]
            for (name, _, _), finding in zip(jobs, spread.map(jobs), strict=True):
                self._note(finding)
                if finding.sound:
                    row, fingerprint, digest = finding.sound
                    self._log_hashes.add(row.id, digest)
                    self._sound[row.id] = fingerprint
                    schedule.add(row)
                else:
                    self._unsound.add(name.removesuffix(".yaml"))
            schedule.catch_up()

    def _jobs(self, due: Due, present: dict[str, set[int]]) -> Iterator[LogJob]:
        """Yield a job for each of these games that has a log, and take it from those `present`."""
        series, there = due.series, present[due.series.folder]
        if not (numbers := set(_common(there, due.numbers))):
            return
        there -= numbers
        players = {name: due.entrants.get(name, self._entrants[name]) for name in series.players}
        own = {name: entrant.own for name, entrant in players.items()}
        hashes = {name: self._hashes(entrant) for name, entrant in players.items()}
        has_deals = not (series.deals and series.deals.pool in self._lost_pools)
        series = series if has_deals else series._replace(deals=None)
        for stretch in consecutive_ranges(numbers):
            for at in range(0, len(stretch), _GAMES_PER_CUT):
                part = stretch[at : at + _GAMES_PER_CUT]
                scheduled = Scheduled(series.cut_to(part), own, hashes, has_deals)
                for number in part:
                    if (name := f"{series.game_id(number)}.yaml") in self._unread:
                        self._unread.remove(name)
                        yield name, number, scheduled

    def _hashes(self, entrant: Entrant) -> set[str | None]:
        """Return the programs with which an entrant may have played the games that are due."""
        hashes = {entrant.hash, entrant.earlier_hash}
        if isinstance(schedule := self._schedule, ContestSchedule):
            hashes |= schedule.record.hashes_before_regrades(entrant.name, schedule.position.stage)
        return hashes

    def _note(self, finding: LogFinding) -> None:
        if finding.fault:
            self.faults.append(finding.fault)
        if finding.version_note:
            self.version_notes.add(finding.version_note)

    def _check_the_rest(self, spread: Spread[LogJob, LogFinding]) -> None:
        """Check the logs that were never due, and the games that have no log."""
        schedule, kind = self._schedule, self._settings.kind
        unread = sorted(self._unread)
        later = [name for name in unread if schedule.depends_on_due(name.removesuffix(".yaml"))]
        jobs = [(name, 0, None) for name in later]
        findings = dict(zip(later, spread.map(jobs), strict=True))
        for name in unread:
            if name in findings:
                self._note(findings[name])
            else:
                path = self._out / "games" / name
                self.faults.append(f"{path}: the {kind} schedules no such game")
        if self._record.sealed and schedule.finished:
            for game_id in schedule.uncounted(self._sound):
                path = self._files.log_path(game_id)
                self.faults.append(f"{path} comes after the {kind}'s last game")
        elif self._record.sealed or (later and not schedule.reopened):
            where = f"a finished {kind}" if self._record.sealed else f"before games/{later[0]}"
            missing = (game_id for due in schedule.due() for game_id in self._missing(due))
            for game_id in islice(missing, MOST_MISSING_NAMED):
                self.faults.append(f"{self._files.log_path(game_id)} is missing from {where}")
            if next(missing, None):
                self.faults.append(f"{self._out}: more games than these are missing")

    def _missing(self, due: Due) -> Iterator[str]:
        for game_id in map(due.series.game_id, due.numbers):
            if game_id not in self._sound:
                if game_id not in self._unsound:
                    yield game_id
                if due.open_ended:
                    return

    def _check_digest(self, published: str | None) -> None:
        recorded = self._record.digest
        if recorded is None and published is None:
            return
        listing = b"".join(checksums(self._files, fresh=self._log_hashes))
        if digest_of([listing]) != recorded:
            # A file manager's leavings may have been there when the digest was taken.
            cluttered = b"".join(checksums(self._files, clutter=True))
            listing = cluttered if digest_of([cluttered]) == recorded else listing
        if _differs(published, digest_of([listing])):
            self.faults.append(f"{self._out}: the logs do not match the digest that was published")
        if recorded is None:
            return
        path, stored = self._out / CHECKSUMS_FILE, listing
        with suppress(FileNotFoundError):
            stored = with_plain_line_ends(path.read_bytes())
        if digest_of([listing]) == recorded:
            if stored != listing:
                self.faults.append(f"{path}: these are not the checksums of the logs")
            return
        self.faults.append(f"{self._out}: the logs do not match the digest that the run recorded")
        if digest_of([stored]) == recorded:
            was, now = _by_name(stored), _by_name(listing)
            changed = (name for name in now if was.get(name, now[name]) != now[name])
            kind = self._settings.kind
            self.faults += (f"{self._out / name} has changed since the {kind}" for name in changed)


def _common(present: set[int], due: Sequence[int]) -> Iterable[int]:
    if isinstance(due, range) and due.stop - due.start > len(present):
        return (number for number in present if number in due)
    return present.intersection(due)


def _differs(published: str | None, actual: str) -> bool:
    return published is not None and published.strip().lower() != actual


def _by_name(listing: bytes) -> dict[str, bytes]:
    return {os.fsdecode(line[66:]): line[:64] for line in listing.splitlines()}
