"""Runs or resumes a contest."""

import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from referee.base.files import new_output_folder, write_whole
from referee.base.text import quoted, slug, well_formed
from referee.bots.source import Source
from referee.contest.entries import frozen
from referee.contest.fold import ContestFold
from referee.contest.layout import build_output_path, position_of, redo_folder
from referee.contest.observer import Observer
from referee.contest.prepare import ContestRequest, Preparation
from referee.contest.products import CHECKSUMS_FILE, checksums, digest_of, standings_rows
from referee.contest.record import Record, read_record, runs
from referee.contest.result import ContestResult
from referee.errors import InputError
from referee.runner.dispatch import open_dispatcher
from referee.store.folder import STANDINGS_FILE, RunFolder
from referee.store.rows import Row
from referee.store.settings import is_run


def run_contest(
    request: ContestRequest,
    observer: Observer | None = None,
    on_update: Callable[[Path], None] | None = None,
) -> ContestResult:
    """`on_update` is given the run folder at the start, after each game, and at the end."""
    observer, on_update = observer or Observer(), on_update or (lambda _: None)
    ready = Preparation(request, observer)
    with _run_folder(request.out, ready.contest.name) as folder:
        stored = (
            _finish_moving_aside(folder, read_record(folder.out)) if is_run(folder.out) else None
        )
        if stored:
            fold = ready.resume(folder.out, stored, [_slim(row) for row in folder.recover()])
        else:
            fold = ready.begin(folder.out)
        sources = _keep_entries(ready, fold.record, folder.out)
        if not fold.finished:
            if stored and stored.digest and fold.record.rulings == stored.rulings:
                observer.warn(
                    "this contest had finished, but logs are missing or games have been added;"
                    f" they are played now, so the digest {stored.digest} will no longer hold"
                )
            fold.record = replace(fold.record, digest=None)
        if fold.record != stored:
            folder.write_run(fold.record.to_json())
        if fold.record.moving_aside or not stored:
            record = _finish_moving_aside(folder, fold.record)
            fold = ContestFold(folder.out, record, map(_slim, folder.recover()))
        observer.started(fold, fold.record.rulings[len(stored.rulings) if stored else 0 :])
        on_update(folder.out)
        if not fold.finished:
            _play(fold, folder, ready, sources, on_update)
        result = _concluded(fold, folder, observer)
        on_update(folder.out)
    return result


@contextmanager
def _run_folder(chosen: Path | None, name: str) -> Iterator[RunFolder]:
    """The locked folder. One that is made for a contest that never starts is not left behind."""
    made = chosen is None or not chosen.exists()
    out = chosen or new_output_folder(slug(name))
    folder = RunFolder(out)
    try:
        with folder:
            yield folder
    finally:
        if made:
            with suppress(OSError):
                out.rmdir()


def _slim(row: Row) -> Row:
    """Move times are most of a row, and play no part in the standings."""
    return row._replace(us=(), players=tuple(map(sys.intern, row.players)))


def _keep_entries(ready: Preparation, record: Record, out: Path) -> dict[str, Source]:
    """Freeze the entries into the folder, with the build output of those left out."""
    entries = ready.entries
    recorded = {name: digest for name, digest, *_ in record.entrants}
    for name, failure in entries.failures.items():
        if failure.output:
            write_whole(build_output_path(out, name), well_formed(failure.output))
    sources = {name: s for name, s in entries.sources.items() if s.digest == recorded[name]}
    return {name: s for name, s in frozen(sources, out).items() if name in entries.commands}


def _finish_moving_aside(folder: RunFolder, record: Record) -> Record:
    """Move what the last redo replaces out of games/. After a kill it is simply repeated."""
    if not (record.moving_aside and record.redos):
        return record
    destination = redo_folder(len(record.redos))
    for kind in ("games", "stderr"):
        for path in sorted((folder.out / kind).glob("*/*")):
            name = f"{path.parent.name}/{path.name}"
            if (position := position_of(name)) and position >= record.redos[-1].at:
                folder.move_aside(name, destination)
    for name in (STANDINGS_FILE, CHECKSUMS_FILE):
        if (folder.out / name).exists():
            (folder.out / destination).mkdir(parents=True, exist_ok=True)
            shutil.move(folder.out / name, folder.out / destination / name)
    record = replace(record, moving_aside=False)
    folder.write_run(record.to_json())
    return record


def _play(
    fold: ContestFold,
    folder: RunFolder,
    ready: Preparation,
    sources: Mapping[str, Source],
    on_update: Callable[[Path], None],
) -> None:
    request, observer, setup = ready.request, ready.observer, ready.setup()
    with open_dispatcher(
        folder,
        setup,
        sources,
        jobs=request.jobs,
        cluster=request.cluster,
        sandbox=ready.sandboxed,
        warn=observer.warn,
    ) as dispatcher:
        while not fold.finished:
            hashes = fold.record.hashes(fold.position)
            for series, numbers in fold.due():
                for name in series.players:
                    if setup.hashes.get(name, "") != hashes.get(name):
                        raise InputError(
                            f"{folder.log_path(series.game_id(numbers[0]))} is missing, and the"
                            f" program that {quoted(name)} played it with is no longer entered;"
                            f" put the log back, or --redo {series.place['stage']}"
                        )
                for run in runs(numbers):
                    dispatcher.add(series, run)
            observer.paired(fold)
            for row in dispatcher.results():
                fold.add(_slim(row))
                observer.played()
                on_update(folder.out)
            fold.catch_up()


def _concluded(fold: ContestFold, folder: RunFolder, observer: Observer) -> ContestResult:
    """A digest that is already recorded stays, so that resuming cannot bless an altered log."""
    if len(folder.played) > fold.games:
        observer.warn(
            f"{folder.out} holds logs that are not part of the contest; run referee verify"
        )
    sealed = fold.record.digest is not None
    if not sealed:
        listing = checksums(folder)
        write_whole(folder.out / CHECKSUMS_FILE, listing)
        fold.record = replace(fold.record, digest=digest_of(listing))
    result = fold.result()
    folder.write_standings(standings_rows(result))
    if not sealed:
        folder.write_run(fold.record.to_json())
    return result
