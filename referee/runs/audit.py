"""Checks a run's folder as a whole, by following its schedule with logs in place of bots."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from referee.base.text import quote
from referee.engine.bot_settings import seat_settings
from referee.engine.logs.model import Log
from referee.engine.logs.read import load_log
from referee.engine.replay import game_of, judge, version_note
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.games.options import settle_options
from referee.games.sides import sides_of
from referee.runs.deals.pool import DealPool
from referee.runs.derived import Fingerprint, csv_faults, fingerprint, results_faults
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import row_of
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.folder.seal import CHECKSUMS_FILE, checksums, digest_of, with_plain_line_ends
from referee.runs.record import hash_of_seed
from referee.runs.schedule import Due, Schedule
from referee.runs.series import Series, game_number, series_folder
from referee.runs.settings import RUN_FILE

MOST_MISSING_NAMED = 20


class Audit:
    """`seed_hash` and `digest` are the figures that the organiser published."""

    def __init__(
        self,
        schedule_type: type[Schedule[Any]],
        out: Path,
        game: Game | None = None,
        seed_hash: str | None = None,
        digest: str | None = None,
    ) -> None:
        self._out, self._files = out, RunFiles(out)
        self._unread = set(self._files.names())  # first, since a league in play adds to its record
        self._record = schedule_type.read_record(out)
        self._game = self._record.settings.find_game(game)
        self._settings = self._record.settings.with_defaults(self._game)
        self._schedule = schedule_type(out, replace(self._record, settings=self._settings))
        self._earlier_hashes = {e.name: e.earlier_hash for e in self._record.entrants}
        self._own = self._record.own
        self._sound: dict[str, Fingerprint] = {}
        self._unsound: set[str] = set()
        self.version_notes: set[str] = set()
        self.logs = len(self._unread)
        run_file = out / RUN_FILE
        self.faults = [f"{run_file}: {fault}" for fault in self._schedule.record_faults()]
        if _differs(seed_hash, hash_of_seed(self._settings.seed)):
            self.faults.append(f"{run_file}: the seed is not the one whose hash was published")
        self._lost_pools = set(self._check_pools())
        self._follow_schedule()
        self._check_the_rest()
        self._check_digest(digest)
        if not self.faults:
            self.faults += results_faults(out, self._sound, whole=self._record.sealed)
            self.faults += csv_faults(out, self._schedule)
        self.notes = list(self._schedule.notes(sound=not self.faults))
        if not self._schedule.finished and (out / STANDINGS_FILE).exists():
            self.notes.append(f"{out / STANDINGS_FILE} is not checked, since games are wanting")

    def _check_pools(self) -> Iterator[DealPool]:
        """Those that are missing or altered."""
        for pool in dict.fromkeys(self._record.pools):
            try:
                pool.content()
            except InputError as error:
                self.faults.append(str(error))
                yield pool

    def _follow_schedule(self) -> None:
        """Read each game when it falls due, until the run ends or a game is wanting."""
        present: dict[str, set[int]] = defaultdict(set)
        for game_id in (name.removesuffix(".yaml") for name in self._unread):
            if (number := game_number(game_id)) is not None:
                present[series_folder(game_id)].add(number)
        schedule, read = self._schedule, -1
        while read < len(self._sound) and not schedule.finished:
            read, hashes = len(self._sound), schedule.hashes()
            for series, numbers, _, entrants in schedule.due():
                self._own |= {entrant.name: entrant.own for entrant in entrants}
                hashes |= {entrant.name: entrant.hash or "" for entrant in entrants}
                there = present[series.folder]
                for number in sorted(_common(there, numbers)):
                    there.remove(number)
                    self._read(series, number, hashes)
            schedule.catch_up()

    def _read(self, series: Series, number: int, hashes: Mapping[str, str]) -> None:
        game_id = series.game_id(number)
        if (name := f"{game_id}.yaml") not in self._unread:
            return
        self._unread.remove(name)
        log = self._judged(name)
        if log and (problem := self._misfit(log, series, number, hashes)):
            self.faults.append(f"{self._files.log_path(game_id)}: {problem}")
        elif log:
            row = row_of(game_id, log, 0)
            self._sound[game_id] = fingerprint(row)
            self._schedule.add(row)
            return
        self._unsound.add(game_id)

    def _judged(self, name: str) -> Log | None:
        file = str(self._out / "games" / name)
        try:
            log = load_log(file)
            judge(log, game_of(log, file, self._game), file)
        except (LogFault, InputError) as fault:
            self.faults.append(str(fault))
            return None
        if note := version_note(log, self._game):
            self.version_notes.add(note)
        return log

    def _misfit(self, log: Log, series: Series, number: int, hashes: Mapping[str, str]) -> str:
        """How a log differs from the game that the run scheduled in its place."""
        game, settings = self._game, self._settings
        seats, seed = series.seats(number), series.deal_seed(number)
        sides = sides_of(game, len(seats), series.options)
        names = [seats[side] for side in sides]
        params, own_limits = seat_settings(
            names, series.limits, self._own, series.params_of(number)
        )
        for what, logged, scheduled in (
            ("game", log.game, settings.game),
            ("players", log.names, names),
            ("options", settle_options(game.options, log.options), dict(series.options)),
            ("limits", log.limits, series.limits),
            ("the seats' own limits", log.own_limits, own_limits),
            ("parameters", log.params, params),
            ("place", dict(log.place), series.place_of(number)),
        ):
            if logged != scheduled:
                return (
                    f"it has {what} {quote(logged, 120)},"
                    f" and the run scheduled {quote(scheduled, 120)}"
                )
        for name, program in log.players:
            if not program or program not in (hashes.get(name), self._earlier_hashes[name]):
                return f"{quote(name)} is not the program that was entered"
        if series.deals and series.deals.pool in self._lost_pools:
            return ""
        if log.seed != seed or log.deal != series.deal(number, game):
            return "its deal does not follow from the run's seed"
        return ""

    def _check_the_rest(self) -> None:
        """The logs that were never due, and the games that have none."""
        schedule, kind = self._schedule, self._settings.kind
        later = []
        for name in sorted(self._unread):
            if schedule.depends_on_due(name.removesuffix(".yaml")):
                later.append(name)
                self._judged(name)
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
        listing = b"".join(checksums(self._files))
        if digest_of([listing]) != recorded:
            # A file manager's leavings may have been there when the digest was taken.
            cluttered = b"".join(checksums(self._files, clutter=True))
            listing = cluttered if digest_of([cluttered]) == recorded else listing
        if _differs(published, digest_of([listing])):
            self.faults.append(f"{self._out}: the logs are not those whose digest was published")
        if recorded is None:
            return
        path, stored = self._out / CHECKSUMS_FILE, listing
        with suppress(FileNotFoundError):
            stored = with_plain_line_ends(path.read_bytes())
        if digest_of([listing]) == recorded:
            if stored != listing:
                self.faults.append(f"{path}: these are not the checksums of the logs")
            return
        self.faults.append(f"{self._out}: the logs are not those whose digest was recorded")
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
