"""One entrant's private bundle: what the public site leaves out, and nothing of anyone else's."""

import shutil
from pathlib import Path
from typing import NamedTuple

from referee.base.files import prepare_folder, write_whole
from referee.base.text import pick, unknown
from referee.errors import InputError
from referee.games import Game
from referee.store.files import RunFiles
from referee.viewer.assets import LINKED_POLICY, shared_files
from referee.viewer.dossier import Appearance, dossiers
from referee.viewer.outline import INDEX, Addresses, distinct_slugs, replay_path
from referee.viewer.render import Link, render
from referee.viewer.replays import Job, write_replays
from referee.viewer.site import Built, read_outline

PRIVATE_FOLDER = "private"
_LAST_CHARACTERS = 2000
_MOST_QUOTED = 20


class Incident(NamedTuple):
    """A game in which the bot forfeited or wrote to stderr."""

    appearance: Appearance
    stderr: str | None  # the file's path in the bundle
    ending: str  # the end of that file, for the first few


def build_bundle(
    out: Path, entrant: str, game: Game | None = None, until: str | None = None
) -> Built:
    """Write OUT/private/NAME afresh. It needs nothing outside itself."""
    outline = read_outline(out, game, until)
    game = outline.game
    name = entrant if entrant in outline.entrants else pick(entrant, outline.entrants)
    if name is None:
        raise InputError(unknown("entrant", entrant, outline.entrants))
    folder = out / PRIVATE_FOLDER / distinct_slugs(outline.entrants)[name]
    shutil.rmtree(folder, ignore_errors=True)
    prepare_folder(folder)
    appearances = [
        Appearance(played, name, meeting.title)
        for meeting in outline.meetings()
        for played in meeting.games
        if name in played.row.players
    ]
    # A bot's stderr may show its tiles, so it is held back with the log.
    free = [appearance for appearance in appearances if not appearance.game.deal_in_use]
    incidents = _copy_stderr(free, RunFiles(out), folder)
    rows = [incident.appearance.game.row for incident in incidents]
    jobs = [Job(row.log, replay_path(row), (Link(name, INDEX),), (None, None)) for row in rows]
    outcomes = list(write_replays(jobs, game, out, folder))
    replays = {job.path for job, fault in outcomes if fault is None}
    for path, text in shared_files(game).items():
        write_whole(folder / path, text)
    if build_output := outline.build_output(name):
        write_whole(folder / "build-output.txt", build_output)
    held_back = len(appearances) - len(free)
    page = render(
        "bundle.html",
        run=outline,
        name=name,
        dossier=dossiers(outline.entrants, outline.meetings())[name],
        build_output=build_output,
        incidents=incidents,
        held_back=held_back,
        addresses=Addresses((), replays),
        policy=LINKED_POLICY,
        root="",
        embedded=None,
        edition=None,
    )
    write_whole(folder / INDEX, page)
    return Built(folder / INDEX, len(replays), held_back, [fault for _, fault in outcomes if fault])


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
