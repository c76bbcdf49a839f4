"""Writes the static site of a run, either once or repeatedly while the run is played."""

import os
import time
from contextlib import closing, suppress
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from referee.base.files import prepare_folder, update_file, write_whole
from referee.engine.spread import OnProgress
from referee.errors import InputError
from referee.games import Game
from referee.output.site.assets import shared_files
from referee.output.site.heartbeat import HEARTBEAT_FILE
from referee.output.site.live_rows import LiveRows
from referee.output.site.own_pages import (
    GENERATION_FILE,
    check_own_page,
    check_own_site,
    is_site_file,
)
from referee.output.site.render import render
from referee.output.site.replays import (
    ReplayJob,
    drop_index,
    read_index,
    replay_jobs,
    stamp_of,
    write_index,
    write_replays,
)
from referee.output.site.report import FOLDERS, INDEX, Addresses, Report, match_path
from referee.output.site.rules import RulesPage, last_change
from referee.runs.deals.published import note_published
from referee.runs.record import run_kind

# The module in this package, and the class in it, that report on each kind of run.
REPORTS = {
    "match": ("match", "MatchReport"),
    "contest": ("contest", "ContestReport"),
    "league": ("league", "LeagueReport"),
    "tuning": ("tuning", "TuningReport"),
}
SITE_FOLDER = "site"
# How many replays a timed update compares with their logs, besides those whose links have changed.
_LOOKED_AT_IN_TURN = 1000


class BuiltSite(NamedTuple):
    """What an update of a site produced."""

    page: Path  # the site's first page
    replays: int
    held_back: int  # games whose deal is still in use
    faults: list[str]  # one for each log that could not be replayed


def read_report(
    out: Path, game: Game | None, until: str | None = None, rows: LiveRows | None = None
) -> Report:
    """Read the run in `out` as the report for its kind.

    Only a contest takes `until`. A league gets its games from `rows`, if that is given.
    """
    module, name = REPORTS[kind := run_kind(out, REPORTS)]
    if until is not None and kind != "contest":
        raise InputError(f"--until is for a contest, and {out} holds a {kind}")
    report = getattr(import_module(f"referee.output.site.{module}"), name)
    if rows and kind == "league":
        return cast(Report, report(out, game, read_rows=rows.read))
    return cast(Report, report(out, game) if until is None else report(out, game, until))


def build_site(
    out: Path,
    game: Game | None = None,
    progress: OnProgress | None = None,
    until: str | None = None,
) -> BuiltSite:
    """Bring OUT/site up to date. `game` is needed only if the run's game is a file."""
    return Site(out, game, until).update(progress=progress)


class Watcher:
    """Keeps OUT/site up to date during a run, using a small share of one core."""

    LEAST_PAUSE = 2.0
    PAUSE_PER_SECOND_SPENT = 8
    SECONDS_FOR_REPLAYS = 0.3

    def __init__(self, out: Path, game: Game, until: str | None = None) -> None:
        self._site = Site(out, game, until)
        self._due = 0.0
        self.index = self._site.folder / INDEX

    def refresh(self, force: bool = False) -> None:
        """Update the site if it is time to. With `force`, do it now and leave nothing for later."""
        start = time.monotonic()
        if force or start >= self._due:
            self._site.update(watched=True, seconds=None if force else self.SECONDS_FOR_REPLAYS)
            end = time.monotonic()
            self._due = end + max(self.LEAST_PAUSE, self.PAUSE_PER_SECOND_SPENT * (end - start))


class Site:
    """The folder OUT/site. It remembers what it has written, so an update does only what is new."""

    def __init__(self, out: Path, game: Game | None, until: str | None = None) -> None:
        self.folder = out / SITE_FOLDER
        self.is_behind = False  # the last update had no time for some replays
        check_own_site(self.folder)
        self._out, self._game, self._until = out, game, until
        self._rules = RulesPage(out, self.folder)
        self._files: set[str] | None = None  # the site's paths, once they are known
        self._assets: dict[str, str] = {}
        self._replays: dict[str, int] = {}  # the stamp of each written replay, by its path
        self._faults: dict[str, str] = {}  # why a replay could not be written, by its path
        self._stamped: dict[str, ReplayJob] = {}  # replays as they were when last compared
        self._turn = 0  # how far the timed updates have got in comparing them all
        self._rows = LiveRows(out)
        self._final_pages: dict[str, object] = {}  # the version of each that cannot change
        self._last_state: object = None  # of the run, when the pages were last written
        self._generation_script = ""  # what this object last wrote to GENERATION_FILE

    def update(
        self,
        watched: bool = False,
        seconds: float | None = None,
        progress: OnProgress | None = None,
    ) -> BuiltSite:
        """Read the run again, and write the replays and pages that have changed.

        The pages of a `watched` run reload themselves. With `seconds`, the new replays that do not
        fit in that time are left for the next update, and old logs are looked at only in turn.
        """
        if seconds is None:
            self._rows.forget()
            self._stamped = {}
        report = read_report(self._out, self._game, self._until, self._rows)
        game = report.game
        on_disk = self._read_generation_script()
        if not on_disk or on_disk != self._generation_script:
            self._start_over(game, on_disk)
        drop_index(self._out)
        jobs = {job.path: job for job in replay_jobs(report.meetings())}
        for path in self._replays.keys() - jobs.keys():
            del self._replays[path]
        note_secrets_shown(self._out, report)
        # The latest games come first, since they are the ones being talked about.
        new = [job for path, job in reversed(jobs.items()) if path not in self._replays]
        new = [job for job in new if job.path not in self._faults]
        self.is_behind = self._write_replays(new, game, seconds, progress) < len(new)
        # A replay that fails is dropped, which outdates its neighbours' links in turn.
        while outdated := self._find_outdated(report, jobs):
            written = len(self._replays)
            self._write_replays(outdated, game, None, progress)
            if len(self._replays) == written:
                break
        live = watched and (self.is_behind or not report.digest)
        state = report.games, report.finished, report.record, len(self._replays), live
        if self._rules.update(report):
            self._last_state = None
        if state != self._last_state:
            self._last_state = state
            self._publish(report, jobs, watched, live, progress)
        write_index(self._out, game, self._generation_script, self._replays)
        faults = sorted(self._faults.values())
        return BuiltSite(self.folder / INDEX, len(self._replays), report.games - len(jobs), faults)

    def _publish(
        self,
        report: Report,
        jobs: dict[str, ReplayJob],
        watched: bool,
        live: bool,
        progress: OnProgress | None,
    ) -> None:
        """Write the pages, remove stale files, and tell open pages to reload.

        The pages of a `live` site are written to expect another update.
        """
        generation = time.time_ns() // 1_000_000
        pages = self._write_pages(report, generation if live else None, progress)
        copies = (jobs[path].log_copy for path in self._replays)
        for pool in report.pools:
            pool.keep(self.folder)
        pages += (pool.file for pool in report.pools)
        self._remove_all_but({GENERATION_FILE, *self._assets, *pages, *self._replays, *copies})
        # A plain report of an unfinished run announces 0, which reloads nothing. An open page that
        # reloaded into one of its pages would stop following the run.
        announced = generation if watched or report.finished else 0
        self._generation_script = f"refereeGeneration({announced});\n"
        write_whole(self.folder / GENERATION_FILE, self._generation_script)

    def _find_outdated(self, report: Report, jobs: dict[str, ReplayJob]) -> list[ReplayJob]:
        """Return the written replays whose log or links have changed since.

        A replay links to the previous and the next, which may have just been written or dropped.
        """
        has_all = len(self._replays) == len(jobs)
        linked = jobs.values() if has_all else replay_jobs(report.meetings(), among=self._replays)
        stamped, self._stamped = self._stamped, {job.path: job for job in linked}
        start = self._turn if self._turn < len(stamped) else 0
        self._turn = start + _LOOKED_AT_IN_TURN
        in_turn = set(islice(stamped, start, self._turn))
        return [
            job
            for path, job in self._stamped.items()
            if (path in in_turn or stamped.get(path) != job)
            and stamp_of(job, self._out) != self._replays[path]
        ]

    def _read_generation_script(self) -> str:
        with suppress(FileNotFoundError):
            return (self.folder / GENERATION_FILE).read_text("utf-8", "replace")
        return ""

    def _start_over(self, game: Game, generation_script: str) -> None:
        """Forget what was written, and go by what is on disk.

        This is for the first update, and for one after something else has changed the site.
        """
        prepare_folder(self.folder)
        # The heartbeat file comes first, since it marks the folder as a site.
        self._assets = {HEARTBEAT_FILE: ""} | shared_files(game)
        for path, text in self._assets.items():
            write_whole(self.folder / path, text)
        self._replays = read_index(self._out, self.folder, game, generation_script)
        self._files, self._final_pages, self._last_state, self._stamped = None, {}, None, {}

    def _write_replays(
        self,
        jobs: list[ReplayJob],
        game: Game,
        seconds: float | None = None,
        progress: OnProgress | None = None,
    ) -> int:
        """Write replays, note the outcome of each, and return how many there was time for."""
        done = 0
        outcomes = write_replays(jobs, game, self._out, self.folder, seconds, progress)
        with closing(outcomes):  # so that Ctrl-C ends its workers at once
            for job, fault in outcomes:
                done += 1
                if fault is None:
                    self._replays[job.path] = stamp_of(job, self._out)
                    self._stamped[job.path] = job
                else:
                    self._replays.pop(job.path, None)
                    self._faults[job.path] = fault
        return done

    def _write_pages(
        self, report: Report, generation: int | None, progress: OnProgress | None
    ) -> list[str]:
        """Write each page that may have changed, and return the paths of all pages.

        With a `generation`, a page that can still change reloads itself once there is a later one.
        """
        addresses = Addresses(report.entrants, self._replays)
        shared: dict[str, Any] = {
            "run": report,
            "addresses": addresses,
            "match_path": match_path,
            "generation_file": GENERATION_FILE,
            "heartbeat_file": HEARTBEAT_FILE,
        }
        pages, updated = [*report.pages(), *self._rules.pages], last_change(self._out)
        # The first page goes last, so that whatever it links to is there.
        for done, page in enumerate(reversed(pages)):
            if progress:
                progress(done, len(pages))
            is_final = page.final_with is not None and self._replays.keys() >= page.final_with
            if is_final and self._final_pages.get(page.path) == page.version:
                continue
            self._final_pages[page.path] = page.version if is_final else None
            text = render(
                page.template,
                here=page.path,
                root="../" * page.path.count("/"),
                generation=None if is_final else generation,
                updated=updated if page.final_with is None else None,
                **shared,
                **page.values,
            )
            if page.path not in (self._files or ()):
                check_own_page(self.folder / page.path)
            update_file(os.path.join(self.folder, page.path), text.encode())
        return [page.path for page in pages]

    def _remove_all_but(self, files: set[str]) -> None:
        """Remove the site's files that are not in `files`. Files that somebody added stay."""
        if self._files is None:
            self._files = set()
            for folder in FOLDERS:
                with suppress(FileNotFoundError), os.scandir(self.folder / folder) as entries:
                    self._files.update(f"{folder}/{e.name}" for e in entries if not e.is_dir())
        gone = [
            self.folder / path for path in self._files - files if is_site_file(self.folder, path)
        ]
        for file in gone:
            file.unlink(missing_ok=True)
        for parent in {file.parent for file in gone}:
            with suppress(OSError):  # it is not empty
                parent.rmdir()
        self._files = files


def note_secrets_shown(out: Path, report: Report) -> None:
    """Mark the run's pool of deals as published, if this report's pages reveal any of it."""
    games = (game for meeting in report.meetings() for game in meeting.games)
    shown = (game.series.deals and not game.deal_in_use for game in games)
    if report.game.hidden_information and (report.pools or any(shown)):
        note_published(out)
