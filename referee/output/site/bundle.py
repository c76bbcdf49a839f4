"""Entrants' private bundles: what the public site leaves out, and nothing of anyone else's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import make_private, prepare_folder, write_whole
from referee.base.text import pick, unknown
from referee.base.units import show_time
from referee.contest.roster.register import PRIVATE_FOLDER, Register, kept_register
from referee.engine.limits import Clock
from referee.engine.logs.model import Log, Turn
from referee.engine.logs.read import load_log
from referee.errors import InputError
from referee.games import Game
from referee.output.site.assets import shared_files
from referee.output.site.build import note_secrets_shown, read_outline
from referee.output.site.dossier import Appearance, dossiers_of
from referee.output.site.links import fresh_addresses, write_links
from referee.output.site.outline import INDEX, Addresses, Outline, distinct_slugs, replay_path
from referee.output.site.own_pages import check_own_page, clear_pages
from referee.output.site.render import Link, render
from referee.output.site.replays import Job, write_replays
from referee.runs.folder.files import RunFiles

_LAST_CHARACTERS = 2000
_MOST_QUOTED = 20


class Incident(NamedTuple):
    """A game in which the bot forfeited or wrote to stderr."""

    appearance: Appearance
    stderr: str | None  # the file's path in the bundle
    ending: str  # the end of that file, for the first few
    detail: str = ""  # of the forfeit
    timing: str = ""  # of a timeout


class Bundles(NamedTuple):
    pages: dict[str, Path]  # by entrant
    links: Path | None
    replays: int
    held_back: int  # games whose deal is still in use
    faults: list[str]

    @property
    def page(self) -> Path:
        return self.links or next(iter(self.pages.values()))

    def to_json(self) -> dict[str, Any]:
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
    """Write OUT/private/NAME for each of `entrants`, and everyone's at a secret address."""
    outline, register = read_outline(out, game, until), kept_register(out)
    writer, slugs = _BundleWriter(out, outline), distinct_slugs(outline.entrants)
    names = dict.fromkeys(_entrant_called(text, outline, register) for text in entrants)
    pages, links = {}, None
    prepare_folder(out / PRIVATE_FOLDER)
    make_private(out / PRIVATE_FOLDER)
    note_secrets_shown(out, outline)
    if all_entrants:
        everyone = [name for name in outline.entrants if name not in outline.baselines]
        folders = fresh_addresses(out, everyone)
        pages = {name: writer.write(name, folder) for name, folder in folders.items()}
        links = write_links(out, pages, register)
    pages |= {name: writer.write(name, out / PRIVATE_FOLDER / slugs[name]) for name in names}
    return Bundles(pages, links, writer.replays, len(writer.held_back), sorted(writer.faults))


def _entrant_called(text: str, outline: Outline, register: Register | None) -> str:
    names = outline.entrants
    wanted = register.entrant_called(text, names) if register else text
    if (name := wanted if wanted in names else pick(wanted, names)) is None:
        raise InputError(unknown("entrant", text, names))
    return name


class _BundleWriter:
    def __init__(self, out: Path, outline: Outline) -> None:
        self._out, self._outline = out, outline
        self._assets = shared_files(outline.game)
        self._dossiers = dossiers_of(outline)
        self._appearances: dict[str, list[Appearance]] = defaultdict(list)
        for meeting in outline.meetings():
            for played in meeting.games:
                for name in played.row.players:
                    self._appearances[name].append(Appearance(played, name, meeting.title))
        self.replays = 0
        self.held_back: set[str] = set()
        self.faults: set[str] = set()

    def write(self, name: str, folder: Path) -> Path:
        """Afresh. It needs nothing outside `folder`."""
        out, outline, appearances = self._out, self._outline, self._appearances[name]
        check_own_page(folder / INDEX)
        clear_pages(folder)
        prepare_folder(folder)
        # A bot's stderr may show its tiles, so it is held back with the log.
        free = [appearance for appearance in appearances if not appearance.game.deal_in_use]
        self.held_back.update(each.game.row.id for each in appearances if each.game.deal_in_use)
        incidents = _copy_stderr(free, RunFiles(out), folder)
        rows = [incident.appearance.game.row for incident in incidents]
        jobs = [Job(row.log, replay_path(row), (Link(name, INDEX),), (None, None)) for row in rows]
        outcomes = list(write_replays(jobs, outline.game, out, folder))
        replays = {job.path for job, fault in outcomes if fault is None}
        self.replays += len(replays)
        self.faults.update(fault for _, fault in outcomes if fault)
        for path, text in self._assets.items():
            write_whole(folder / path, text)
        if build_output := outline.build_output(name):
            write_whole(folder / "build-output.txt", build_output)
        page = render(
            "bundle.html",
            run=outline,
            name=name,
            dossier=self._dossiers[name],
            build_output=build_output,
            incidents=[
                _explained(incident, out) if replay_path(row) in replays else incident
                for incident, row in zip(incidents, rows, strict=True)
            ],
            held_back=len(appearances) - len(free),
            addresses=Addresses((), replays),
            root="",
            generation=None,
        )
        write_whole(folder / INDEX, page)
        return folder / INDEX


def _explained(incident: Incident, out: Path) -> Incident:
    appearance = incident.appearance
    if not appearance.forfeit:
        return incident
    log = load_log(out / appearance.game.row.log)
    turn = next((t for t in log.turns if t.forfeit and t.seat in appearance.seats), Turn(0))
    timing = _timing(log, turn) if turn.forfeit == "timeout" else ""
    return incident._replace(detail=turn.detail or "", timing=timing)


def _timing(log: Log, timeout: Turn) -> str:
    """A log has the time taken only in its words, and only if the answer came before the stop."""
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
    """The games worth a look, forfeits first."""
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
    """Partners' each under a heading. A seat that forfeited is last, since the end is quoted."""
    seats, parts = appearance.seats, []
    for seat in reversed(seats) if appearance.forfeit else seats:
        if (source := files.stderr_path(appearance.game.row.id, seat)).exists():
            heading = f"── seat {seat} ──\n" if len(seats) > 1 else ""
            parts.append(heading.encode() + source.read_bytes())
    return b"\n".join(parts)
