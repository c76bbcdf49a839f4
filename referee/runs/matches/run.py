"""Runs or resumes a match."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import check_player_count
from referee.games.options import Options
from referee.runs.chess_clock import with_chess_clock
from referee.runs.deals.published import check_unpublished
from referee.runs.driver import open_run, play_run, save_run
from referee.runs.folder.files import RunFiles
from referee.runs.matches.field import make_field, set_size, table_for
from referee.runs.matches.record import MatchRecord, SprtSettings
from referee.runs.matches.result import MatchResult
from referee.runs.matches.rivals import (
    check_games,
    enter_as,
    entrants_of,
    find_rivals,
    rival_settings,
    settle_rivals,
)
from referee.runs.matches.schedule import MatchSchedule, games_from
from referee.runs.options import Observer, RunOptions
from referee.runs.prepare import build_and_try, with_origins, with_own_settings
from referee.runs.programs import Programs, Run
from referee.runs.resume import (
    changed_files,
    refuse_changes,
)
from referee.runs.sets import whole_sets
from referee.stats.sprt import NORMALIZED

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class MatchRequest:
    """What the user asks of a match, besides the options of every run."""

    game: str | Path
    bots: Sequence[str | Path]
    field: Sequence[str | Path] = ()
    table: int | None = None
    games: int | None = None
    sprt: SprtSettings | None = None


def run_match(request: MatchRequest, options: RunOptions, observer: Observer) -> MatchResult:
    """Play a new match, or resume the one in the options' folder."""
    _check_request(request, options)
    game = find_game(request.game)
    options = with_chess_clock(game, options)
    with open_run(game, f"match-{game.name}", options, observer) as (run, folder):
        stored = MatchRecord.read_if_any(run.out)
        record, programs = _prepare(run, request, stored)
        schedule = MatchSchedule(run.out, record, folder.recover() if stored else ())
        save_run(folder, schedule, programs, stored)
        play_run(run, folder, schedule, programs, stored)
    return schedule.result()


def _prepare(
    run: Run, request: MatchRequest, stored: MatchRecord | None
) -> tuple[MatchRecord, Programs]:
    """Find and build the bots, and return the record to play by."""
    settings = rival_settings(run, MatchRecord.kind, stored)
    table = _table_size(run.game, request, settings.options)
    named = find_rivals(run, [*request.bots, *request.field], stored)
    first, second, *others = named.sources
    field = make_field(others, table, named.sources) if others else None
    originals = {first: first, second: second} | (field.originals if field else {})
    programs = enter_as(named, originals)
    given = run.options.flags.by_bot(named.sources, settings.limits)
    own = {name: given[original] for name, original in originals.items()}
    settings, stored = settle_rivals(run, settings, programs, own, stored, table)

    games = request.games or (None if request.sprt else DEFAULT_GAMES)
    record = MatchRecord(
        settings=settings,
        entrants=entrants_of(programs),
        games=games and whole_sets(games, set_size(field)),
        field=field,
        sprt=request.sprt,
        fresh=run.options.fresh,
    )
    if stored:
        record = _resume(run, request, stored, record, programs)
    elif order := record.series.deals:
        order.pool.check_ahead(order.seed, (record.games or sys.maxsize) // set_size(field))

    record = with_origins(with_own_settings(record, own), programs, stored)
    build_and_try(run, programs, record.playing, record, stored, table)
    programs.raise_failure(record.playing)
    return record, programs


def _resume(
    run: Run, request: MatchRequest, stored: MatchRecord, asked: MatchRecord, programs: Programs
) -> MatchRecord:
    """Return the stored record with the number of games asked for. Refuse any other change."""
    games = stored.games if request.games is None and not asked.sprt else asked.games
    changes = [*asked.key_changes(stored, "games", "finished"), *asked.bot_changes(stored)]
    most = stored.games or sys.maxsize
    if games and games < most and games_from(games, RunFiles(run.out).ids()):
        changes.append(f"it has more games already than --games {games}")
    refuse_changes(run.out, changes, changed_files(run.out, programs, stored))
    if games != stored.games:
        check_unpublished(run.game, run.out, stored, stored.pools)
    return replace(stored, games=games)


def _check_request(request: MatchRequest, options: RunOptions) -> None:
    if len(request.bots) != 2:
        advice = "for more, run a tournament"
        if options.deals and len(request.bots) > 2:
            advice = "if a glob follows --deals, put it in quotes"
        elif len(request.bots) > 2:
            advice += ", or put --field before each of the others"
        raise InputError(f"a match is between two bots, not {len(request.bots)}; {advice}")
    if request.sprt:
        request.sprt.start()  # refuses bounds that make no test
        if request.field and request.sprt.model == NORMALIZED:
            raise InputError(
                "normalised Elo needs two bots that meet; drop --sprt-model or --field"
            )
    check_games("--games", request.games)


def _table_size(game: Game, request: MatchRequest, game_options: Options) -> int:
    if request.field:
        return table_for(game, game_options, request.table, len(request.field))
    if request.table not in (None, 2):
        raise InputError("--table needs other bots to fill it; name each with --field BOT")
    try:
        check_player_count(game, 2, game_options)
    except InputError as error:
        raise InputError(f"{error}; to compare two bots among others, add --field BOT") from None
    return 2
