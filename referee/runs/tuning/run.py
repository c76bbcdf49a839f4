"""Runs or resumes a tuning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.base.text import quote
from referee.engine.bot_settings import BotFlags, BotSettings, read_params
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.errors import InputError
from referee.runs.chess_clock import with_chess_clock
from referee.runs.deals.published import check_unpublished
from referee.runs.driver import open_run, play_run, save_run
from referee.runs.matches.field import MatchField, make_field, set_size, table_for
from referee.runs.matches.rivals import (
    check_games,
    enter_as,
    entrants_of,
    find_rivals,
    rival_settings,
    settle_rivals,
)
from referee.runs.options import Observer, RunOptions
from referee.runs.prepare import build_and_try, with_origins, with_own_settings
from referee.runs.programs import Programs, Run
from referee.runs.resume import (
    changed_files,
    refuse_changes,
)
from referee.runs.sets import whole_sets
from referee.runs.tuning.parameter import Parameter, as_params
from referee.runs.tuning.record import MOST_GAMES, OWN_NAMES, SEARCHING, TUNED, TuningRecord
from referee.runs.tuning.result import TuningResult
from referee.runs.tuning.schedule import TuningSchedule

DEFAULT_GAMES = 4000
_FEWEST_CONFIRM_GAMES = 200
_OWN_FIELD = "field"  # the bot at its starting values, when nobody else is named to fill a table


@dataclass(frozen=True)
class TuningRequest:
    """What the user asks of a tuning, besides the options of every run."""

    game: str | Path
    bot: str | Path
    parameters: Sequence[Parameter]
    against: Sequence[str | Path] = ()
    table: int | None = None
    games: int | None = None
    confirm_games: int | None = None


def run_tuning(request: TuningRequest, options: RunOptions, observer: Observer) -> TuningResult:
    """Play a new tuning, or resume the one in the options' folder."""
    check_games("--confirm", request.confirm_games)
    if (request.games or 0) > MOST_GAMES:
        raise InputError(f"--games may be at most {MOST_GAMES:,}, not {request.games}")
    check_games("--games", request.games)
    game = find_game(request.game)
    options = with_chess_clock(game, options)
    with open_run(game, f"tuning-{game.name}", options, observer) as (run, folder):
        stored = TuningRecord.read_if_any(run.out)
        record, programs = _prepare(run, request, stored)
        schedule = TuningSchedule(run.out, record, folder.recover() if stored else ())
        save_run(folder, schedule, programs, stored)
        play_run(run, folder, schedule, programs, stored)
    return schedule.result()


def _prepare(
    run: Run, request: TuningRequest, stored: TuningRecord | None
) -> tuple[TuningRecord, Programs]:
    """Find and build the bots, and return the record to play by."""
    settings = rival_settings(run, TuningRecord.kind, stored)
    table = table_for(run.game, settings.options, request.table, len(request.against))
    named = find_rivals(run, [request.bot, *request.against], stored)
    bot, *others = named.sources
    field, originals = _name_entrants(bot, others, table)
    programs = enter_as(named, originals)
    flags = run.options.flags
    if not settings.edition.tunes_with_shared_params:
        flags = flags.unnamed_for([bot])
    own = _own_settings(request, flags, [bot, *others], originals, settings.limits)
    settings, stored = settle_rivals(run, settings, programs, own, stored, table)

    games = request.games or DEFAULT_GAMES
    confirm_games = request.confirm_games or max(games // 4, min(games, _FEWEST_CONFIRM_GAMES))
    record = TuningRecord(
        settings=settings,
        entrants=entrants_of(programs),
        bot=bot,
        parameters=tuple(request.parameters),
        games=whole_sets(games, set_size(field)),
        confirm_games=whole_sets(confirm_games, set_size(field)),
        fresh=run.options.fresh,
        field=field,
    )
    if stored:
        record = _resume(run, request, stored, record, programs)

    record = with_origins(with_own_settings(record, own), programs, stored)
    lows = as_params({each.key: each.low for each in request.parameters})
    highs = as_params({each.key: each.high for each in request.parameters})
    build_and_try(run, programs, record.playing, record, stored, table, {TUNED: [lows, highs]})
    programs.raise_failure(record.playing)
    return record, programs


def _name_entrants(
    bot: str, others: Sequence[str], table: int
) -> tuple[MatchField | None, dict[str, str]]:
    """Return any field, and for each entrant the name of the bot that it is a copy of."""
    for name in set(others).intersection(OWN_NAMES):
        raise InputError(f"tune takes the name {name}; write --against NAME=BOT to give another")
    originals = dict.fromkeys(OWN_NAMES, bot)
    if not others and table == 2:
        return None, originals
    field = make_field(others or [_OWN_FIELD], table, [bot, *others])
    return field, originals | (field.originals if others else dict.fromkeys(field.originals, bot))


def _own_settings(
    request: TuningRequest,
    flags: BotFlags,
    named: Sequence[str],
    originals: Mapping[str, str],
    limits: Limits,
) -> dict[str, BotSettings]:
    """Return each entrant's settings. Copies of the bot that are not tuned get the start values."""
    bot = named[0]
    given = flags.by_bot(named, limits)
    for key, *_ in request.parameters:
        if key in given[bot].params:
            raise InputError(f"{quote(key)} is both set and tuned; take it out of --set")
    start = as_params({each.key: each.start for each in request.parameters})
    at_start = given[bot]._replace(params=read_params({**given[bot].params, **start}))
    return {
        name: at_start if original == bot and name not in (TUNED, *SEARCHING) else given[original]
        for name, original in originals.items()
    }


def _resume(
    run: Run, request: TuningRequest, stored: TuningRecord, asked: TuningRecord, programs: Programs
) -> TuningRecord:
    """Return the stored record with any longer confirming match. Refuse any other change.

    The search may not grow, since its number of games shapes every round.
    """
    if request.games is None:
        asked = replace(asked, games=stored.games)
    changes = asked.key_changes(stored, "confirm_games")
    confirm_games = asked.confirm_games if request.confirm_games else stored.confirm_games
    if confirm_games < stored.confirm_games:
        changes.append(f"--confirm was {stored.confirm_games}, and may only grow")
    if asked.field == stored.field and asked.entrants[0].hash != stored.entrants[0].hash:
        changes.append(f"the program of the bot {quote(asked.bot)} has changed")
    else:
        changes += asked.bot_changes(stored)
    refuse_changes(run.out, changes, changed_files(run.out, programs, stored))
    if confirm_games != stored.confirm_games:
        check_unpublished(run.game, run.out, stored, stored.pools)
    return replace(stored, confirm_games=confirm_games)
