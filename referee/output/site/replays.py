"""Writes a site's replays, which are most of the work of a report.

An index remembers which replays a site has, so that the next report writes only those that are new
or changed.
"""

import json
import os
import time
from collections.abc import Container, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from referee.base.files import update_file, write_whole
from referee.base.textfile import decode_own_file
from referee.base.yaml_reader import read_bytes
from referee.engine.game_process import in_game_process
from referee.engine.logs.read import parse_log
from referee.engine.replay import game_of
from referee.engine.spread import OnProgress, Spread
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.games.catalog import module_file
from referee.output.site.render import Link
from referee.output.site.replay_page import render_replay
from referee.output.site.report import Meeting, replay_path
from referee.runs.folder.beside_logs import find_extras, run_review_path

# The index of written replays lies beside the site, since it is of no use to a reader.
INDEX_FILE = ".site-replays"


class ReplayJob(NamedTuple):
    """One replay to write. `log` is a path in the run folder, and the rest are in the site."""

    log: str
    path: str
    trail: tuple[Link, ...]
    neighbours: tuple[str | None, str | None]  # the previous and next replays' file names
    owner: str | None = None  # the entrant whose private bundle it is for

    @property
    def log_copy(self) -> str:
        """The path in the site of the log that the replay offers for download."""
        return f"{self.path.removesuffix('html')}yaml"


# A job that has been tried, with the reason if its log could not be replayed.
Outcome = tuple[ReplayJob, str | None]


def replay_jobs(
    meetings: Iterable[Meeting], among: Container[str] | None = None
) -> Iterator[ReplayJob]:
    """Yield a job for each game whose deal no unplayed game will use.

    With `among`, only the replays at those paths get a job, and link to each other.
    """
    for trail, games in meetings:
        rows = [game.row for game in games if not game.deal_in_use]
        if among is not None:
            rows = [row for row in rows if replay_path(row) in among]
        paths = [replay_path(row) for row in rows]
        beside = [None, *(path.rpartition("/")[2] for path in paths), None]
        for at, row in enumerate(rows):
            yield ReplayJob(row.log, paths[at], trail, (beside[at], beside[at + 2]))


def write_replays(
    jobs: Sequence[ReplayJob],
    game: Game,
    out: Path,
    site: Path,
    seconds: float | None = None,
    progress: OnProgress | None = None,
) -> Generator[Outcome, None, None]:
    """Write replays, and yield each outcome. With `seconds`, use one core and stop after that."""
    # The game's process may have been started in another folder, so the paths are absolute.
    write = partial(_write_replay, game, str(out), str(out.absolute()), str(site.absolute()))
    if seconds is None:
        with Spread(write, "writing replays", game, progress) as spread:
            yield from zip(jobs, spread.map(jobs), strict=True)
        return
    start = time.monotonic()
    for job in jobs:
        yield job, write(job)
        if time.monotonic() - start > seconds:
            return


@in_game_process
def _write_replay(game: Game, label: str, out: str, site: str, job: ReplayJob) -> str | None:
    """Write a replay and the copy of its log, or return why not. Messages call `out` `label`."""
    path, file = f"{out}/{job.log}", os.path.join(label, job.log)
    copy = job.log_copy.rpartition("/")[2]
    try:
        source = read_bytes(path, file)
        log = parse_log(decode_own_file(source), file)
        game, download = game_of(log, file, game), Link(copy, copy)
        extras = find_extras(Path(path), log, _review_of(job, out))
        if job.owner:
            place = "this bundle, on its first page"
            extras = extras._replace(stderr=dict.fromkeys(extras.stderr, place))
        page = render_replay(
            log, game, file, extras, download, None, None, job.trail, job.neighbours, job.owner
        )
    except (InputError, LogFault) as error:
        return str(error)
    update_file(f"{site}/{job.log_copy}", source)
    write_whole(f"{site}/{job.path}", page)
    return None


def _review_of(job: ReplayJob, out: str | Path) -> str:
    return run_review_path(out, job.log.removeprefix("games/").removesuffix(".yaml"))


def stamp_of(job: ReplayJob, out: Path) -> int:
    """Return a checksum that changes when a replay's log, review or links do."""
    try:
        log = os.stat(f"{out}/{job.log}")
    except OSError:
        return 0
    own = f"{log.st_mtime_ns} {log.st_size} {job.neighbours[0]!a} {job.neighbours[1]!a}"
    with suppress(OSError):
        own += f" {os.stat(_review_of(job, out)).st_mtime_ns}"
    return crc32(own.encode(), _trail_stamp(job.trail))


@lru_cache(maxsize=16)
def _trail_stamp(trail: tuple[Link, ...]) -> int:
    return crc32(ascii(trail).encode())


def read_index(out: Path, site: Path, game: Game, generation_script: str) -> dict[str, int]:
    """Return the stamps of the replays that the site has, by path.

    It is empty, so that all are written again, if the site or the code has changed since the index
    was written.
    """
    with suppress(OSError, ValueError, TypeError, AttributeError):
        version, stamps = json.loads((out / INDEX_FILE).read_bytes())
        files = {f"replays/{name}" for name in os.listdir(site / "replays")}
        if version == _index_version(game, generation_script):
            return {
                path: stamp
                for path, stamp in stamps.items()
                if path in files and f"{path[:-4]}yaml" in files
            }
    return {}


def drop_index(out: Path) -> None:
    """Delete the index before replays are written, so that a killed update leaves no false one."""
    (out / INDEX_FILE).unlink(missing_ok=True)


def write_index(out: Path, game: Game, generation_script: str, stamps: dict[str, int]) -> None:
    """Store the stamps of the site's replays for the next report."""
    write_whole(out / INDEX_FILE, json.dumps([_index_version(game, generation_script), stamps]))


def _index_version(game: Game, generation_script: str) -> list[object]:
    """Return what the index is valid for: this update of the site, and this code.

    It changes when the game's code or this package's is edited or installed again.
    """
    site_code, rules = Path(__file__).parent, module_file(game)
    code = [*site_code.glob("*.py"), *site_code.glob("templates/*"), rules]
    if "." in type(game).__module__ or rules.name == "__init__.py":
        code += rules.parent.glob("*.py")
    return [generation_script, str(rules), max(path.stat().st_mtime_ns for path in code)]
