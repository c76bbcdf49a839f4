"""Opens a season's folder for a server, and brings it into line with the contest file."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from referee.base.files import make_private, prepare_folder, write_whole
from referee.base.junk import is_junk
from referee.base.text import quote
from referee.contest.file import ContestFile
from referee.contest.roster.people import read_roster
from referee.engine.processes.sandbox import python_folders
from referee.errors import InputError
from referee.runs.leagues.record import LeagueRecord
from referee.server.entrants import entrants_of_roster, write_links
from referee.server.intake import remove_unlisted_uploads
from referee.server.season import Season, deadline_of
from referee.server.store import Entrant, Store


@contextmanager
def locked_store(season: Season) -> Iterator[Store]:
    """Make or open a season's folder, and keep any other server out of it."""
    out = season.out
    for shared in (Path("/usr"), *python_folders()):
        if out.resolve().is_relative_to(shared.resolve()):
            raise InputError(f"sandboxed bots can read {shared}; choose an --out outside it")
    prepare_folder(out)
    lock = os.open(out, os.O_RDONLY)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another command is using {out}; stop it first") from None
        if not season.database.exists():
            _check_unused(season)
        season.private.mkdir(0o700, exist_ok=True)
        make_private(season.private)
        with closing(Store(season.database)) as store:
            season.uploads.mkdir(exist_ok=True)
            remove_unlisted_uploads(season, store)
            yield store
    finally:
        os.close(lock)


def _check_unused(season: Season) -> None:
    """Refuse a new season in a folder where it could replace or publish somebody's files."""
    for folder in (season.ladder, season.final, season.private):
        if os.path.lexists(folder) and (
            not folder.is_dir() or any(not is_junk(path.name) for path in folder.iterdir())
        ):
            raise InputError(
                f"{season.out} has {folder.name} but is not a season's folder;"
                " give the season a folder of its own with --out"
            )


def existing_store(season: Season) -> Store:
    """Open the database of a season that has been served, and may be being served now."""
    if not season.database.exists():
        raise InputError(f"there is no season in {season.out}")
    return Store(season.database)


def plan_entrants(season: Season, store: Store, contest: ContestFile) -> list[Entrant]:
    """Return the entrants as the roster now has them. This changes nothing."""
    stored = store.entrants()
    if not contest.roster:
        return stored
    record = LeagueRecord.read_if_any(season.ladder)
    have_uploads = [entrant for entrant in stored if store.uploads_by(entrant)]
    in_use = {*(each.name for each in have_uploads), *(record.all_names if record else ())}
    entrants = entrants_of_roster(read_roster(contest.roster), stored, in_use)
    kept = {entrant.number for entrant in entrants}
    for entrant in have_uploads:
        if entrant.number not in kept:
            raise InputError(
                f"{contest.roster} no longer has the entrant {quote(entrant.name)}, who has handed"
                " in; put them back, and to take them out of play list them under `withdrawn`"
            )
    return entrants


def check_deadline(season: Season, store: Store, contest: ContestFile) -> None:
    """Refuse to move the deadline once the final has begun."""
    if season.final_has_begun and deadline_of(contest) != store.deadline:
        was = datetime.fromtimestamp(store.deadline or 0).astimezone().isoformat()
        raise InputError(
            f"the final in {season.final} has begun, so the deadline cannot move; put back {was}"
            if store.deadline
            else f"{season.final} holds a contest, and the season has no deadline; move it away"
        )


def save_settings(
    season: Season, store: Store, contest: ContestFile, entrants: list[Entrant]
) -> None:
    """Store the deadline, the roster and its entrants, and write links.csv."""
    with store.alone():
        store.set_deadline(deadline_of(contest))
        now = {entrant.number: entrant for entrant in store.entrants()}
        for entrant in entrants:
            # Its link may have been replaced since the plan was made.
            store.save_entrant(entrant._replace(token=now.pop(entrant.number, entrant).token))
        for entrant in now.values():
            store.remove_entrant(entrant)
        if contest.roster:
            write_whole(season.roster, contest.roster.read_bytes(), private=True)
        write_links(season, store.entrants())
