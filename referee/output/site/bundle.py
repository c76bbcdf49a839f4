"""Writes entrants' private bundles, which hold what the public site leaves out.

A bundle has one entrant's standing, games, build output and stderr, and nothing private of anyone
else. With --all-entrants each is put at a secret address, which nothing published gives away.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import make_private, prepare_folder, write_whole
from referee.base.text import pick, unknown
from referee.contest.edition import for_contest
from referee.contest.roster.owners import PeopleIndex
from referee.contest.roster.people import read_roster
from referee.contest.roster.private import PRIVATE_FOLDER, ROSTER_FILE, Identities, read_identities
from referee.engine.spread import OnProgress
from referee.errors import InputError
from referee.games import Game
from referee.output.site.assets import shared_files
from referee.output.site.bot_pages import Appearance
from referee.output.site.build import note_secrets_shown, read_report
from referee.output.site.entrant_views import EntrantView, EntrantViews, LeagueViews, views_of
from referee.output.site.incidents import copy_incidents
from referee.output.site.league import LeagueReport
from referee.output.site.own_pages import check_own_page, clear_pages
from referee.output.site.private_links import (
    Absentees,
    find_absentees,
    prepare_secret_folders,
    write_links,
)
from referee.output.site.render import Link, render
from referee.output.site.replays import ReplayJob, write_replays
from referee.output.site.report import INDEX, Addresses, Report, distinct_slugs, replay_path
from referee.runs.leagues.result import LeagueRating

_BUILD_OUTPUT = "build-output.txt"


class _Size(NamedTuple):
    """How much a bundle holds. None is no limit."""

    games: int  # the latest are listed, and as many of the latest losses
    incidents: int | None = None  # forfeits, and as many other games with stderr
    seconds: float | None = None  # for writing replays


_WHOLE = _Size(100)
_ON_DEMAND = _Size(20, 20, 2.0)


class Bundles(NamedTuple):
    """What `build_bundles` produced. `links` is links.csv, if all entrants were asked for."""

    pages: dict[str, Path]  # by entrant
    links: Path | None
    replays: int
    held_back: int  # games whose deal is still in use
    faults: list[str]

    @property
    def page(self) -> Path:
        """The file to show first: links.csv if there is one, or else the first bundle's page."""
        return self.links or next(iter(self.pages.values()))

    def to_json(self) -> dict[str, Any]:
        """Return what `report --json` prints."""
        pages = {name: str(page) for name, page in self.pages.items()}
        links = self.links and str(self.links)
        return {"page": str(self.page), **self._asdict(), "pages": pages, "links": links}


def build_bundles(
    out: Path,
    entrants: Sequence[str],
    all_entrants: bool = False,
    game: Game | None = None,
    until: str | None = None,
    progress: OnProgress | None = None,
) -> Bundles:
    """Write OUT/private/NAME for each of `entrants`.

    With `all_entrants`, also write everyone's bundle at a secret address, and list those in
    links.csv. Somebody on the roster who has no entry gets a page that says so.
    """
    report = read_report(out, game, until)
    views, identities = views_of(report), _read_roster(out, report)
    absentees = find_absentees(identities, views.names)
    writer, slugs = _BundleWriter(out, views, _WHOLE), distinct_slugs([*views.names, *absentees])
    names = dict.fromkeys(_find_entrant(text, views, identities, absentees) for text in entrants)
    pages, links = {}, None
    prepare_folder(out / PRIVATE_FOLDER)
    make_private(out / PRIVATE_FOLDER)
    note_secrets_shown(out, report)
    if all_entrants:
        everyone = [name for name in slugs if name not in report.baselines]
        folders = prepare_secret_folders(out, everyone)
        for name, folder in folders.items():
            pages[name] = writer.write(name, folder)
            if progress:
                progress(len(pages), len(folders))
        links = write_links(out, pages, identities, absentees)
    pages |= {name: writer.write(name, out / PRIVATE_FOLDER / slugs[name]) for name in names}
    return Bundles(pages, links, writer.replays, len(writer.held_back), sorted(writer.faults))


def write_entrant_pages(
    out: Path,
    name: str,
    folder: Path,
    game: Game | None = None,
    until: str | None = None,
    ratings: Iterable[LeagueRating] | None = None,
) -> Path:
    """Bring one entrant's bundle in `folder` up to date, and return its first page.

    This is for a reader who is waiting, so it lists only the latest games of each kind, and spends
    a bounded time on their replays. The run may be playing, and the folder may be being served.
    `name` must be exact, and one that the run does not know is told that it has no entry.

    Given a league's `ratings`, it reads only this entrant's games. Otherwise it reads the whole
    run, since a rank depends on every game.
    """
    if ratings is None:
        views = views_of(read_report(out, game, until))
    else:
        views = LeagueViews(LeagueReport(out, game, only=name), ratings)
    note_secrets_shown(out, views.report)
    return _BundleWriter(out, views, _ON_DEMAND).write(name, folder)


def _read_roster(out: Path, report: Report) -> Identities | None:
    """Read a run's roster with each person's entrant. A league may have no entrant yet."""
    edition = for_contest(report.settings.edition)
    if not report.entrants and (out / ROSTER_FILE).is_file():
        return Identities(read_roster(out / ROSTER_FILE, edition.roster_titles), {})
    return read_identities(out, edition)


def _find_entrant(
    text: str, views: EntrantViews, identities: Identities | None, absentees: Absentees
) -> str:
    """Return the entrant or absentee that `text` names, by its own name or by a person's."""
    names = list(dict.fromkeys([*views.names, *views.report.entrants, *absentees]))
    if identities and text not in names and not pick(text, names):
        people = set(PeopleIndex(identities.roster).find(text))
        for name, own in absentees.items():
            if people and people.issubset(own):
                return name
    wanted = identities.find_entrant(text, names) if identities else text
    if (found := wanted if wanted in names else pick(wanted, names)) is None:
        raise InputError(unknown("entrant", text, names))
    return found if found in absentees else views.owner_of(found)


class _BundleWriter:
    """Writes the bundles of one run, and counts their replays and faults."""

    def __init__(self, out: Path, views: EntrantViews, size: _Size) -> None:
        self._out, self._views, self._size = out, views, size
        self._assets = shared_files(views.report.game)
        self.replays = 0
        self.held_back: set[str] = set()
        self.faults: set[str] = set()

    def write(self, name: str, folder: Path) -> Path:
        """Write a bundle, and return its page. It links to nothing outside `folder`."""
        views, size = self._views, self._size
        is_known = name in views.names
        view = views.view(name) if is_known else EntrantView("absent_bundle.html")
        check_own_page(folder / INDEX)
        prepare_folder(folder)
        games = view.appearances
        losses = [each for each in games if each.result == "loss"]
        held_back = [each.game.row.id for each in games if each.game.deal_in_use]
        self.held_back.update(held_back)
        incidents = copy_incidents(games, self._out, folder, size.incidents)
        forfeits = [each.appearance for each in incidents.listed if each.appearance.forfeit]
        with_stderr = [each.appearance for each in incidents.listed if each.stderr]
        # If time runs out, the games that are likeliest to be looked at have their replays.
        shown = (
            *forfeits[:3],
            *games[: size.games],
            *losses[: size.games],
            *forfeits,
            *with_stderr,
        )
        replays = self._write_replays(name, shown, folder)
        files = dict(self._assets)
        if build_output := views.report.build_output(name) if is_known else "":
            files[_BUILD_OUTPUT] = build_output
        files[INDEX] = render(
            view.template,
            run=views.report,
            name=name,
            summary=view.summary,
            build_output=build_output,
            incidents=incidents,
            games=games,
            losses=losses,
            most=size.games,
            held_back=len(held_back),
            addresses=Addresses((), {job.path for job in replays}),
            root="",
            generation=None,
            **view.values,
        )
        for path, text in files.items():
            write_whole(folder / path, text)
        stderr = (each.stderr for each in incidents.listed if each.stderr)
        linked = (path for job in replays for path in (job.path, job.log_copy))
        clear_pages(folder, keep={*files, *stderr, *linked})
        return folder / INDEX

    def _write_replays(
        self, name: str, appearances: Iterable[Appearance], folder: Path
    ) -> list[ReplayJob]:
        """Write the replays of those games that are not held back, and return the ones written."""
        rows = {
            each.game.row.id: each.game.row for each in appearances if not each.game.deal_in_use
        }
        jobs = [
            ReplayJob(row.log, replay_path(row), (Link(name, INDEX),), (None, None), owner=name)
            for row in rows.values()
        ]
        game = self._views.report.game
        outcomes = list(write_replays(jobs, game, self._out, folder, self._size.seconds))
        written = [job for job, fault in outcomes if fault is None]
        self.replays += len(written)
        self.faults.update(fault for _, fault in outcomes if fault)
        return written
