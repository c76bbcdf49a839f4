"""Writes entrants' private bundles, which hold what the public site leaves out.

A bundle has one entrant's build output, stderr and forfeits, and nothing private of anyone else.
With --all-entrants each is put at a secret address, which nothing published gives away.
"""

import hmac
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.csv_writer import csv_text
from referee.base.files import make_private, prepare_folder, write_whole
from referee.base.text import pick, unknown
from referee.base.units import show_time
from referee.contest.edition import for_contest
from referee.contest.roster.private import PRIVATE_FOLDER, Identities, read_identities
from referee.engine.limits import Clock
from referee.engine.logs.model import Log, Turn
from referee.engine.logs.read import load_log
from referee.errors import InputError
from referee.games import Game
from referee.output.site.assets import shared_files
from referee.output.site.bot_pages import Appearance, summarise_run
from referee.output.site.build import note_secrets_shown, read_report
from referee.output.site.own_pages import check_own_page, clear_pages
from referee.output.site.render import Link, render
from referee.output.site.replays import ReplayJob, write_replays
from referee.output.site.report import INDEX, Addresses, Report, distinct_slugs, replay_path
from referee.runs.folder.files import RunFiles
from referee.runs.folder.own_files import check_replaceable

_LAST_CHARACTERS = 2000
_MOST_QUOTED = 20
# These lie beside the entrants' own folders, which can never have such names.
_LINKED_FOLDER = "all_entrants"
_SECRET_FILE = "links.secret"
_LINKS_FILE = "links.csv"


class Incident(NamedTuple):
    """A game in which the bot forfeited or wrote to stderr."""

    appearance: Appearance
    stderr: str | None  # the file's path in the bundle
    ending: str  # the end of that file, for the first few incidents
    detail: str = ""  # what the log says of the forfeit
    timing: str = ""  # for a timeout, the time taken and allowed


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
) -> Bundles:
    """Write OUT/private/NAME for each of `entrants`.

    With `all_entrants`, also write everyone's bundle at a secret address, and list those in
    links.csv.
    """
    report = read_report(out, game, until)
    identities = read_identities(out, for_contest(report.settings.edition))
    writer, slugs = _BundleWriter(out, report), distinct_slugs(report.entrants)
    names = dict.fromkeys(_find_entrant(text, report, identities) for text in entrants)
    pages, links = {}, None
    prepare_folder(out / PRIVATE_FOLDER)
    make_private(out / PRIVATE_FOLDER)
    note_secrets_shown(out, report)
    if all_entrants:
        everyone = [name for name in report.entrants if name not in report.baselines]
        folders = _prepare_secret_folders(out, everyone)
        pages = {name: writer.write(name, folder) for name, folder in folders.items()}
        links = _write_links(out, pages, identities)
    pages |= {name: writer.write(name, out / PRIVATE_FOLDER / slugs[name]) for name in names}
    return Bundles(pages, links, writer.replays, len(writer.held_back), sorted(writer.faults))


def write_bundle(out: Path, name: str, folder: Path, game: Game | None) -> Path:
    """Temporary."""
    return _BundleWriter(out, read_report(out, game)).write(name, folder)


def secret_folder(out: Path, name: str) -> Path | None:
    """Return the folder in which --all-entrants has written an entrant's pages, if it has."""
    if not (out / PRIVATE_FOLDER / _SECRET_FILE).is_file():
        return None
    secret = _load_secret(out / PRIVATE_FOLDER)
    folder = (
        out
        / PRIVATE_FOLDER
        / _LINKED_FOLDER
        / hmac.new(secret, name.encode(), "sha256").hexdigest()[:32]
    )
    return folder if (folder / INDEX).is_file() else None


def _find_entrant(text: str, report: Report, identities: Identities | None) -> str:
    """Return the entrant that `text` names, by its own name or by a person on the roster."""
    names = report.entrants
    wanted = identities.find_entrant(text, names) if identities else text
    if (name := wanted if wanted in names else pick(wanted, names)) is None:
        raise InputError(unknown("entrant", text, names))
    return name


class _BundleWriter:
    """Writes the bundles of one run, and counts their replays and faults."""

    def __init__(self, out: Path, report: Report) -> None:
        self._out, self._report = out, report
        self._assets = shared_files(report.game)
        self._summaries = summarise_run(report)
        self._appearances: dict[str, list[Appearance]] = defaultdict(list)
        for meeting in report.meetings():
            for played in meeting.games:
                for name in played.row.players:
                    self._appearances[name].append(Appearance(played, name, meeting.title))
        self.replays = 0
        self.held_back: set[str] = set()
        self.faults: set[str] = set()

    def write(self, name: str, folder: Path) -> Path:
        """Write a bundle anew, and return its page. It links to nothing outside `folder`."""
        out, report, appearances = self._out, self._report, self._appearances[name]
        check_own_page(folder / INDEX)
        clear_pages(folder)
        prepare_folder(folder)
        # A bot's stderr may show its tiles, so it is held back with the log.
        free = [appearance for appearance in appearances if not appearance.game.deal_in_use]
        self.held_back.update(each.game.row.id for each in appearances if each.game.deal_in_use)
        incidents = _copy_stderr(free, RunFiles(out), folder)
        rows = [incident.appearance.game.row for incident in incidents]
        jobs = [
            ReplayJob(row.log, replay_path(row), (Link(name, INDEX),), (None, None), owner=name)
            for row in rows
        ]
        outcomes = list(write_replays(jobs, report.game, out, folder))
        replays = {job.path for job, fault in outcomes if fault is None}
        self.replays += len(replays)
        self.faults.update(fault for _, fault in outcomes if fault)
        for path, text in self._assets.items():
            write_whole(folder / path, text)
        if build_output := report.build_output(name):
            write_whole(folder / "build-output.txt", build_output)
        page = render(
            "bundle.html",
            run=report,
            name=name,
            summary=self._summaries[name],
            build_output=build_output,
            incidents=[
                _explain_forfeit(incident, out) if replay_path(row) in replays else incident
                for incident, row in zip(incidents, rows, strict=True)
            ],
            held_back=len(appearances) - len(free),
            addresses=Addresses((), replays),
            root="",
            generation=None,
        )
        write_whole(folder / INDEX, page)
        return folder / INDEX


def _explain_forfeit(incident: Incident, out: Path) -> Incident:
    """Add what the log says of the incident's forfeit, if it has one."""
    appearance = incident.appearance
    if not appearance.forfeit:
        return incident
    log = load_log(out / appearance.game.row.log)
    turn = next((t for t in log.turns if t.forfeit and t.seat in appearance.seats), Turn(0))
    timing = _describe_timeout(log, turn) if turn.forfeit == "timeout" else ""
    return incident._replace(detail=turn.detail or "", timing=timing)


def _describe_timeout(log: Log, timeout: Turn) -> str:
    """Say how long a bot took and how long it was allowed.

    A log has the time taken only in the forfeit's detail, and only if the answer came before the
    bot was stopped.
    """
    clock = Clock(log.limits_of(timeout.seat))
    for turn in log.turns:
        if turn.seat == timeout.seat and not turn.forfeit:
            clock.charge_move(turn.us or 0)
    allowed_ms = clock.limits.start_ms if timeout.at else (clock.move_us + clock.bank_us) / 1000
    allowed, task = show_time(allowed_ms), "Starting" if timeout.at else "The move"
    if answered := re.search(r"answered after ([\d.]+ m?s)", timeout.detail or ""):
        return f"{task} took {answered[1]}, and {allowed} was allowed."
    return f"{task} took more than the {allowed} allowed, and was stopped there."


def _copy_stderr(appearances: list[Appearance], files: RunFiles, folder: Path) -> list[Incident]:
    """Copy a bot's stderr files into its bundle, and return its incidents, forfeits first."""
    incidents: list[Incident] = []
    for appearance in sorted(appearances, key=lambda appearance: not appearance.forfeit):
        game_id = appearance.game.row.id
        if said := _stderr_of(appearance, files):
            path = f"stderr/{game_id.replace('/', '-')}.txt"
            write_whole(folder / path, said)
            quoted = said.decode(errors="replace") if len(incidents) < _MOST_QUOTED else ""
            incidents.append(Incident(appearance, path, quoted[-_LAST_CHARACTERS:]))
        elif appearance.forfeit:
            incidents.append(Incident(appearance, None, ""))
    return incidents


def _stderr_of(appearance: Appearance, files: RunFiles) -> bytes:
    """Return what a bot wrote to stderr in one game.

    If it had several seats, each gets a heading. One that forfeited goes last, since the page
    quotes the end.
    """
    seats, parts = appearance.seats, []
    for seat in reversed(seats) if appearance.forfeit else seats:
        if (source := files.stderr_path(appearance.game.row.id, seat)).exists():
            heading = f"── seat {seat} ──\n" if len(seats) > 1 else ""
            parts.append(heading.encode() + source.read_bytes())
    return b"\n".join(parts)


def _prepare_secret_folders(out: Path, names: Iterable[str]) -> dict[str, Path]:
    """Remove the bundles of an earlier report, and return each entrant's secret folder.

    A folder's name comes from a stored secret and the entrant's name, so links stay valid.
    """
    top, secret = out / PRIVATE_FOLDER / _LINKED_FOLDER, _load_secret(out / PRIVATE_FOLDER)
    advice = "delete it, and run the same command again"
    check_replaceable(out / PRIVATE_FOLDER / _LINKS_FILE, "name,path(,people,email)?\n", advice)
    for earlier in top.glob("[0-9a-f]" * 32):
        clear_pages(earlier)
    # Without an index page, many servers would list the secret addresses.
    if not (top / INDEX).exists():
        write_whole(top / INDEX, render("private_index.html"))
    return {
        name: top / hmac.new(secret, name.encode(), "sha256").hexdigest()[:32] for name in names
    }


def _load_secret(folder: Path) -> bytes:
    """Read the secret that the addresses come from, making one if there is none."""
    path = folder / _SECRET_FILE
    if not (path.is_file() and path.read_bytes().strip()):
        write_whole(path, secrets.token_hex(32) + "\n", private=True)
    return path.read_bytes().strip()


def _write_links(out: Path, pages: Mapping[str, Path], identities: Identities | None) -> Path:
    """Write links.csv, with each bundle's path. With a roster, it says whom to send each to."""
    folder = out / PRIVATE_FOLDER
    emails: dict[str, list[str]] = defaultdict(list)
    for person, name in identities.entrant_of.items() if identities else ():
        emails[name] += [id for id in person.ids if "@" in id][:1]
    rows = [["name", "path", *(["people", "email"] if identities else [])]]
    for name in sorted(pages, key=str.casefold):
        whom = [identities.real_name(name), "; ".join(emails[name])] if identities else []
        rows.append([name, str(pages[name].relative_to(folder)), *whom])
    write_whole(folder / _LINKS_FILE, csv_text(rows), private=True)
    return folder / _LINKS_FILE
