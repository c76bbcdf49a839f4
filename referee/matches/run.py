"""Runs, resumes and reads back a match."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.base.files import new_output_folder
from referee.base.limits import Limits
from referee.base.seeds import seed_or_new
from referee.bots.build import build, open_sandbox
from referee.bots.source import Source
from referee.bots.spec import load_seats
from referee.catalog import check_player_count, find_game, reference_to
from referee.errors import InputError
from referee.formats.sets import whole_sets
from referee.games.options import settle_options
from referee.logs.model import Player
from referee.matches.fold import MatchFold
from referee.matches.record import MatchRecord, SprtSettings, read_record
from referee.matches.result import MatchResult
from referee.processes.cores import games_at_once
from referee.runner.dispatch import check_cluster, open_dispatcher
from referee.runner.jobs import Setup, hashes_of
from referee.store.files import RunFiles
from referee.store.folder import RunFolder
from referee.store.rows import Row
from referee.store.series import game_number
from referee.store.settings import is_run, refuse_changes, run_settings

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class MatchRequest:
    game: str | Path
    bots: Sequence[str | Path]
    games: int | None = None
    sprt: SprtSettings | None = None
    seed: str | int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    out: Path | None = None
    fresh: bool = False
    sandbox: bool = False
    jobs: int | None = None
    cluster: str | None = None


class Observer:
    """Is told how a match is going. This one ignores it."""

    def started(self, out: Path, fold: MatchFold) -> None:
        """The folder is chosen, and the games that it held are folded in."""

    def played(self, fold: MatchFold) -> None:
        """Called after every game."""

    def warn(self, message: str) -> None:
        """Something went wrong that the match can go on without."""


def run_match(request: MatchRequest, observer: Observer | None = None) -> MatchResult:
    observer = observer or Observer()
    record, setup, sources = _prepared(request)
    out = request.out or new_output_folder(f"match-{record.settings.game}")
    with RunFolder(out) as folder:
        if is_run(out):
            record = _resumed(record, read_record(out), request, folder)
        folder.write_run(record.to_json())
        fold = _folded(record, folder.recover(), out)
        observer.started(out, fold)
        if not fold.done:
            with open_dispatcher(
                folder,
                setup,
                sources,
                jobs=request.jobs,
                cluster=request.cluster,
                sandbox=request.sandbox,
                warn=observer.warn,
            ) as dispatcher:
                dispatcher.add(record.series, range(fold.games, record.games or sys.maxsize))
                for row in dispatcher.results():
                    fold.add(row)
                    observer.played(fold)
                    if fold.done:
                        break
        if fold.verdict:
            folder.discard(list(_ids_from(fold.games, folder)), seats=2)
            for _ in folder.recover():
                pass
        fold.record = replace(record, finished=True)
        result = fold.result(out)
        folder.write_standings(_standings(result, fold.double_forfeits))
        folder.write_run(fold.record.to_json())
    return result


def read_match(out: Path) -> tuple[MatchResult, list[Row]]:
    """A match as it stands, finished or not, with the games that count so far, in order."""
    rows = sorted(RunFiles(out).rows(), key=lambda row: row.number)
    result = _folded(read_record(out), rows, out).result(out)
    return result, rows[: result.games]


def _prepared(request: MatchRequest) -> tuple[MatchRecord, Setup, dict[str, Source]]:
    if len(request.bots) != 2:
        raise InputError(
            f"a match is between two bots, not {len(request.bots)}; for more, run a tournament"
        )
    if request.games is not None and not 0 < request.games < 10**15:
        raise InputError(f"--games must be 1 or more, and within reason, not {request.games}")
    if request.sprt:
        request.sprt.start()
    games_at_once(request.jobs, request.limits.cores)
    check_cluster(request.cluster)
    game, limits = find_game(request.game), request.limits
    check_player_count(game, 2)
    options = settle_options(game.options, request.options)
    sources = _sources(request, game.name)
    box = open_sandbox([request.out] if request.out else []) if request.sandbox else None
    commands = {name: build(source, limits.memory_mb, box) for name, source in sources.items()}
    setup = Setup(
        reference_to(game), options, limits, hashes_of(sources), commands, not request.fresh
    )
    games = request.games or (None if request.sprt else DEFAULT_GAMES)
    record = MatchRecord(
        run_settings("match", game, options, seed_or_new(request.seed), limits, request.sandbox),
        tuple(Player(*pair) for pair in setup.hashes.items()),
        games and whole_sets(games, 2),
        request.sprt,
        request.fresh,
    )
    # The hashes stay those of a local run, so that a resume may add or drop --cluster.
    return record, setup, _sources(request, game.name, movable=True) if request.cluster else sources


def _sources(request: MatchRequest, game: str, movable: bool = False) -> dict[str, Source]:
    seats = load_seats(request.bots, game, alone=request.sandbox, movable=movable)
    if None in seats.values():
        raise InputError("a person can only take a seat in `referee play`")
    return {name: source for name, source in seats.items() if source}


def _resumed(
    asked: MatchRecord, stored: MatchRecord, request: MatchRequest, files: RunFiles
) -> MatchRecord:
    asked = replace(asked, settings=replace(asked.settings, edition=stored.settings.edition))
    if request.seed is None:
        asked = replace(asked, settings=replace(asked.settings, seed=stored.settings.seed))
    if request.games is None and not asked.sprt:
        asked = replace(asked, games=stored.games)
    changes = asked.changes_from(stored)
    shorter = asked.games and asked.games < (stored.games or sys.maxsize)
    if asked.games and shorter and any(_ids_from(asked.games, files)):
        changes.append(f"it has more games already than --games {asked.games}")
    refuse_changes(files.out, changes)
    return asked


def _folded(record: MatchRecord, rows: Iterable[Row], out: Path) -> MatchFold:
    fold, series = MatchFold(record), record.series
    for row in rows:
        number = row.number
        if row.id != series.game_id(number) or tuple(row.players) != series.seats(number):
            raise InputError(f"{out / row.log} is not a game of this match; move it away")
        fold.add(row)
    return fold


def _ids_from(first: int, files: RunFiles) -> Iterator[str]:
    """The games in the folder from number `first` on."""
    ids = (name.removesuffix(".yaml") for name in files.names())
    return (game_id for game_id in ids if (game_number(game_id) or 0) >= first)


def _standings(result: MatchResult, double_forfeits: int) -> list[Sequence[object]]:
    first, second = result.players
    sides = [(first, result.wins, result.losses), (second, result.losses, result.wins)]
    drawn = result.draws - double_forfeits
    return [("rank", "name", "points", "wins", "draws", "losses", "forfeits")] + [
        (
            1 + (won < lost),
            name,
            won + drawn / 2,
            won,
            drawn,
            lost + double_forfeits,
            result.forfeits[name],
        )
        for name, won, lost in sorted(sides, key=lambda side: -side[1])
    ]
