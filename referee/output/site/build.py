"""Builds the static site of a run, once or again and again while it runs."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast

from referee.base.files import prepare_folder, write_whole
from referee.errors import InputError
from referee.games import Game
from referee.output.site.assets import shared_files
from referee.output.site.outline import FOLDERS, INDEX, Addresses, Outline, match_path
from referee.output.site.own_pages import NEWS_FILE, check_own_page, check_own_site, is_made
from referee.output.site.pulse import PULSE_FILE
from referee.output.site.render import render
from referee.output.site.replay_index import drop_index, read_index, stamp_of, write_index
from referee.output.site.replays import Job, jobs_for, write_replays
from referee.runs.deals.published import note_published
from referee.runs.settings import run_kind

# By kind of run.
OUTLINES = {
    "match": ("match_outline", "MatchOutline"),
    "contest": ("contest_outline", "ContestOutline"),
    "league": ("league_outline", "LeagueOutline"),
    "tuning": ("tuning_outline", "TuningOutline"),
}
SITE_FOLDER = "site"

# Told how many replays are done, and of how many.
Progress = Callable[[int, int], None]


class Built(NamedTuple):
    page: Path  # the first
    replays: int
    held_back: int  # games whose deal is still in use
    faults: list[str]  # one for each log that could not be replayed


def read_outline(out: Path, game: Game | None, until: str | None = None) -> Outline:
    module, name = OUTLINES[kind := run_kind(out, OUTLINES)]
    if until is not None and kind != "contest":
        raise InputError(f"--until is for a contest, and {out} holds a {kind}")
    outline = getattr(import_module(f"referee.output.site.{module}"), name)
    return cast(Outline, outline(out, game) if until is None else outline(out, game, until))


def build_site(
    out: Path, game: Game | None = None, progress: Progress | None = None, until: str | None = None
) -> Built:
    """Bring OUT/site up to date. `game` is needed only if the run's game is a file."""
    return Site(out, game, until).update(progress=progress)


class Watcher:
    """Keeps OUT/site current during a run, for a small share of one core."""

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
    """Remembers what it has written, so that an update does only what is new."""

    def __init__(self, out: Path, game: Game | None, until: str | None = None) -> None:
        self.folder = out / SITE_FOLDER
        check_own_site(self.folder)
        self._out, self._game, self._until = out, game, until
        self._files: set[str] | None = None
        self._assets: dict[str, str] = {}
        self._replays: dict[str, int] = {}  # the stamp of each that is written
        self._faults: dict[str, str] = {}
        self._settled: set[str] = set()
        self._shown: object = None
        self._news = ""

    def update(
        self, watched: bool = False, seconds: float | None = None, progress: Progress | None = None
    ) -> Built:
        """Pages of a `watched` run reload themselves. Replays past `seconds` wait for next time."""
        outline = read_outline(self._out, self._game, self._until)
        game = outline.game
        if (news := self._news_on_disk()) != self._news or not news:
            self._start_over(game, news)
        drop_index(self._out)
        jobs = {job.path: job for job in jobs_for(outline.meetings())}
        self._replays = {path: stamp for path, stamp in self._replays.items() if path in jobs}
        note_secrets_shown(self._out, outline)
        tried = self._replays.keys() | self._faults
        # The latest games come first, since they are the ones being talked about.
        new = [job for path, job in reversed(jobs.items()) if path not in tried]
        caught_up = self._write_replays(new, game, seconds, progress) == len(new)
        while outdated := self._outdated(outline, jobs):
            written = len(self._replays)
            self._write_replays(outdated, game)
            if len(self._replays) == written:
                break
        live = watched and not (outline.digest and caught_up)
        state = outline.games, outline.finished, outline.digest, len(self._replays), live
        if state != self._shown:
            self._shown = state
            generation = time.time_ns() // 1_000_000
            pages = self._write_pages(outline, generation if live else None)
            copies = (jobs[path].log_copy for path in self._replays)
            for pool in outline.pools:
                pool.keep(self.folder)
            pages += (pool.file for pool in outline.pools)
            self._remove_all_but({NEWS_FILE, *self._assets, *pages, *self._replays, *copies})
            # An open page that reloaded into an unwatched one would stop following the run.
            self._news = f"refereeGeneration({generation if watched or outline.finished else 0});\n"
            write_whole(self.folder / NEWS_FILE, self._news)
        write_index(self._out, game, self._news, self._replays)
        faults = sorted(self._faults.values())
        return Built(self.folder / INDEX, len(self._replays), outline.games - len(jobs), faults)

    def _outdated(self, outline: Outline, jobs: dict[str, Job]) -> list[Job]:
        """A replay links to those beside it, which may have just come, or not be there."""
        has_all = len(self._replays) == len(jobs)
        linked = jobs.values() if has_all else jobs_for(outline.meetings(), among=self._replays)
        return [job for job in linked if stamp_of(job, self._out) != self._replays[job.path]]

    def _news_on_disk(self) -> str:
        with suppress(FileNotFoundError):
            return (self.folder / NEWS_FILE).read_text("utf-8", "replace")
        return ""

    def _start_over(self, game: Game, news: str) -> None:
        """Trust only what is on disk: this is the first update, or a `report` came in between."""
        prepare_folder(self.folder)
        self._assets = {PULSE_FILE: ""} | shared_files(game)  # the mark of a site comes first
        for path, text in self._assets.items():
            write_whole(self.folder / path, text)
        self._replays = read_index(self._out, self.folder, game, news)
        self._files, self._settled, self._shown = None, set(), None

    def _write_replays(
        self,
        jobs: list[Job],
        game: Game,
        seconds: float | None = None,
        progress: Progress | None = None,
    ) -> int:
        """Returns how many of the jobs there was time for."""
        done = 0
        for job, fault in write_replays(jobs, game, self._out, self.folder, seconds):
            done += 1
            if fault is None:
                self._replays[job.path] = stamp_of(job, self._out)
            else:
                self._replays.pop(job.path, None)
                self._faults[job.path] = fault
            if progress:
                progress(done, len(jobs))
        return done

    def _write_pages(self, outline: Outline, generation: int | None) -> list[str]:
        """Pages that can still change reload themselves once there is a later `generation`."""
        addresses = Addresses(outline.entrants, self._replays)
        shared: dict[str, Any] = {
            "run": outline,
            "addresses": addresses,
            "match_path": match_path,
            "news": NEWS_FILE,
        }
        pages = list(outline.pages())
        # The first page goes last, so that whatever it links to is there.
        for page in reversed(pages):
            if page.path in self._settled:
                continue
            if settled := page.final_with is not None and self._replays.keys() >= page.final_with:
                self._settled.add(page.path)
            text = render(
                page.template,
                here=page.path,
                root="../" * page.path.count("/"),
                generation=None if settled else generation,
                **shared,
                **page.values,
            )
            if page.path not in (self._files or ()):
                check_own_page(self.folder / page.path)
            write_whole(os.path.join(self.folder, page.path), text)
        return [page.path for page in pages]

    def _remove_all_but(self, files: set[str]) -> None:
        """Take down what the run no longer has. Files that somebody has added stay."""
        if self._files is None:
            self._files = set()
            for folder in FOLDERS:
                with suppress(FileNotFoundError), os.scandir(self.folder / folder) as entries:
                    self._files.update(f"{folder}/{e.name}" for e in entries if not e.is_dir())
        gone = [self.folder / path for path in self._files - files if is_made(self.folder, path)]
        for file in gone:
            file.unlink(missing_ok=True)
        for parent in {file.parent for file in gone}:
            with suppress(OSError):  # it is not empty
                parent.rmdir()
        self._files = files


def note_secrets_shown(out: Path, outline: Outline) -> None:
    """Record it, if pages made from this outline give away any deal of a pool."""
    games = (game for meeting in outline.meetings() for game in meeting.games)
    shown = (game.series.deals and not game.deal_in_use for game in games)
    if outline.game.hidden_information and (outline.pools or any(shown)):
        note_published(out)
