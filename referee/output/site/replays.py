"""Writes a site's replays, which are most of its work, on every core when there are many."""

import os
import time
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.engine.game_process import find_game
from referee.engine.logs.read import load_log
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.engine.replay import game_of
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.games.catalog import reference_to
from referee.output.site.outline import Meeting, replay_path
from referee.output.site.render import Link
from referee.output.site.replay_page import render_replay

_BATCH = 50


class Job(NamedTuple):
    """`log` is a path in the run folder, and `path` and `trail` are paths in the site."""

    log: str
    path: str
    trail: tuple[Link, ...]
    neighbours: tuple[str | None, str | None]

    @property
    def log_copy(self) -> str:
        return f"{self.path.removesuffix('html')}yaml"


# A job that has been tried, and why its log could not be replayed.
Outcome = tuple[Job, str | None]


def jobs_for(meetings: Iterable[Meeting], among: Container[str] | None = None) -> Iterator[Job]:
    """A job for each game whose deal no unplayed game will use, or for those `among` some paths."""
    for trail, games in meetings:
        rows = [game.row for game in games if not game.deal_in_use]
        if among is not None:
            rows = [row for row in rows if replay_path(row) in among]
        paths = [replay_path(row) for row in rows]
        beside = [None, *map(os.path.basename, paths), None]
        for at, row in enumerate(rows):
            yield Job(row.log, paths[at], trail, (beside[at], beside[at + 2]))


def write_replays(
    jobs: Sequence[Job], game: Game, out: Path, site: Path, seconds: float | None = None
) -> Iterator[Outcome]:
    """Do every job, or only as many as one core can in `seconds`."""
    cores = games_at_once(None, 1)
    if seconds is None and cores > 1 and len(jobs) > 4 * _BATCH:
        pool: Workers[Sequence[Job], list[Outcome]] = Workers(
            _serve, reference_to(game), out, site, describe=lambda _: "writing replays"
        )
        batches = (jobs[at : at + _BATCH] for at in range(0, len(jobs), _BATCH))
        for _, outcomes in pool.run_all(batches, cores):
            yield from outcomes
        return
    start = time.monotonic()
    for job in jobs:
        yield _write(job, game, out, site)
        if seconds is not None and time.monotonic() - start > seconds:
            return


def _write(job: Job, game: Game, out: Path, site: Path) -> Outcome:
    file, copy = os.path.join(out, job.log), os.path.basename(job.log_copy)
    try:
        log = load_log(file)
        game, download = game_of(log, file, game), Link(copy, copy)
        page = render_replay(log, game, file, download, trail=job.trail, neighbours=job.neighbours)
    except (InputError, LogFault) as error:
        return job, str(error)
    with open(file, "rb") as source:
        write_whole(os.path.join(site, job.log_copy), source.read())
    write_whole(os.path.join(site, job.path), page)
    return job, None


def _serve(channel: Channel, game_reference: str, out: Path, site: Path) -> None:
    game = find_game(game_reference)
    for batch in channel:
        channel.send([_write(job, game, out, site) for job in batch])
