"""Creates or opens a league, changes its bots, and plays more games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from referee.base.text import plural, quote
from referee.bots.copies.workspace import Workspaces
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import find_python
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.errors import BuildError, InputError
from referee.games import Game
from referee.games.catalog import check_player_count
from referee.games.options import settle_options
from referee.games.sides import table_sizes
from referee.runs.about import AboutSources, AboutTerms, keep_about, read_page
from referee.runs.chess_clock import with_chess_clock
from referee.runs.driver import open_run, play_run, save_run
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import SET_ASIDE, RunFolder
from referee.runs.leagues.changes import change_bots, restore_active_bots
from referee.runs.leagues.new_bots import NewBots, brings_uploads, find_new_bots
from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.leagues.turns import EndOfTurn, asking_for_turn, is_busy, let_others_in
from referee.runs.missing_files import play_test_games
from referee.runs.options import Observer, RunOptions
from referee.runs.prepare import (
    asked_deals,
    asked_settings,
    build_and_try,
    python_version,
    with_origins,
)
from referee.runs.programs import Run
from referee.runs.record import RUN_FILE, is_run
from referee.runs.resume import check_settings, differences, recognise_bots, refuse_changes
from referee.runs.sets import whole_sets

DEFAULT_GAMES = 1000


class ContestTerms(NamedTuple):
    """What a contest file gives a league, besides what a run's options can hold."""

    name: str
    limits: Limits
    about: AboutTerms
    find_bots: Callable[[Run, LeagueRecord | None], NewBots]


@dataclass(frozen=True)
class LeagueRequest:
    """What the user asks of a league. Whatever is left out is as the league was made."""

    game: str | Path | Game
    bots: Sequence[str | Path] = ()
    games: int | None = None
    table: int | None = None
    retire: Sequence[str] = ()
    contest: ContestTerms | None = None
    has_enough: Callable[[LeagueSchedule], bool] | None = None  # to stop before `games` are played


def run_league(request: LeagueRequest, options: RunOptions, observer: Observer) -> LeagueResult:
    """Make or change the league in the options' folder, and play the games asked for."""
    if (out := options.out) is None:
        raise InputError("a league needs a folder; name one with --out")
    games = DEFAULT_GAMES if request.games is None else request.games
    if not 0 <= games < 10**15:
        raise InputError(f"--games must be 0 or more, and within reason, not {request.games}")
    if not request.game:
        raise InputError("name the league's game, or give a contest file with --contest")
    game = find_game(request.game)

    # This much takes no lock, so that a mistake, or a look at the table, interrupts nobody's play.
    text, stored = _record_text(out), LeagueRecord.read_if_any(out)
    if not request.contest:
        move_ms = stored.settings.limits.move_ms if stored else Limits.move_ms
        chosen = {} if move_ms == Limits.move_ms else {"move_time": f"{move_ms}ms"}
        options = with_chess_clock(game, options, under=chosen)
    run = Run(game, options, observer, Workspaces(), out)
    asked, bots = _read_request(run, request, stored)
    about = read_page(request.contest.about, observer.warn) if request.contest else None
    if stored and not games and _changes_nothing(run, request, stored, asked, bots):
        if about:
            keep_about(run, stored, bots, about)
        return LeagueSchedule.read(out).result()

    stop = EndOfTurn(out, options.stop)
    with ExitStack() as turn:
        waits = stored is not None and is_busy(out)
        if waits:
            observer.waiting()
        with asking_for_turn(out) if waits else nullcontext():
            opened = open_run(game, "league", replace(options, stop=stop), observer, waits)
            run, folder = turn.enter_context(opened)
        latest = stored if _record_text(out) == text else LeagueRecord.read_if_any(out)
        if latest != stored:
            asked, bots = _read_request(replace(run, observer=Observer()), request, latest)
        schedule = _play(run, folder, request, latest, asked, bots, games, about)
    while stop.gave_way and not schedule.finished:
        schedule, stop = _play_rest(game, options, observer, schedule)
    return schedule.result()


def _record_text(out: Path) -> bytes:
    """Return a league's run.yaml unparsed, to tell cheaply whether it has changed."""
    return (out / RUN_FILE).read_bytes() if is_run(out) else b""


def _play_rest(
    game: Game, options: RunOptions, observer: Observer, stopped: LeagueSchedule
) -> tuple[LeagueSchedule, EndOfTurn]:
    """Wait while other commands have their turns, and then play the games that were still due."""
    out, request = stopped.out, LeagueRequest(game.name, has_enough=stopped.has_enough)
    stop = EndOfTurn(out, options.stop)
    # The changes that this command asked for have been made, and may since have been undone.
    options = RunOptions(
        out=out, jobs=options.jobs, cluster=options.cluster, stop=stop, on_update=options.on_update
    )
    observer.waiting()
    let_others_in(out)
    with open_run(game, "league", options, observer, waits=True) as (run, folder):
        stored = LeagueRecord.read(out)
        asked, bots = _read_request(run, request, stored)
        games = max(stopped.wanted - stopped.games, stored.table)
        return _play(run, folder, request, stored, asked, bots, games), stop


def _play(
    run: Run,
    folder: RunFolder,
    request: LeagueRequest,
    stored: LeagueRecord | None,
    asked: LeagueRecord,
    bots: NewBots,
    games: int,
    about: AboutSources | None = None,
) -> LeagueSchedule:
    """Make the changes to a league whose folder is locked, and play this many games."""
    record = _prepare(run, request, stored, asked, bots, plays=games > 0)
    schedule = _schedule(run, request, record, stored, folder.recover() if stored else (), games)
    save_run(folder, schedule, bots, stored)
    keep_about(run, schedule.record, bots, about)
    if schedule.leftovers:
        folder.discard(schedule.leftovers, keep_in=f"{SET_ASIDE}/dropped")
    play_run(run, folder, schedule, bots, stored, until=lambda: not games)
    return schedule


def _read_request(
    run: Run, request: LeagueRequest, stored: LeagueRecord | None
) -> tuple[LeagueRecord, NewBots]:
    """Return the league that is asked for, as yet with no bots or deals, and the bots named."""
    game, options, contest = run.game, run.options, request.contest
    if stored is None and not request.bots and not contest:
        raise InputError(f"there is no league in {run.out}; name some bots to start one")
    if stored and stored.settings.game != game.name:
        raise InputError(f"{run.out} is a league of {stored.settings.game}, not {game.name}")
    earlier_options = stored.settings.options if stored else {}
    game_options = settle_options(game.options, {**earlier_options, **options.game_options})
    usual = stored.table if stored else min(table_sizes(game, game_options), default=2)
    table = max(usual, 2) if request.table is None else request.table
    check_player_count(game, table, game_options)
    interpreter = find_python(options.python) or (stored.interpreter if stored else "")
    if contest:
        limits, bots = contest.limits, contest.find_bots(run, stored)
        has_uploads = not bots.only_samples
        # What the file says now counts, and not what the league remembers.
        wanted = True if has_uploads and options.sandbox is None else options.sandbox
        sandbox, no_sandbox = _choose_sandbox(wanted, has_uploads, stored)
    else:
        limits = options.flags.shared(stored.settings.limits if stored else Limits())
        has_uploads = any(brings_uploads(spec, game.name) for spec in request.bots)
        sandbox, no_sandbox = _choose_sandbox(options.sandbox, has_uploads, stored)
        bots = find_new_bots(run, request.bots, stored, Finder(interpreter), sandbox, has_uploads)
    asked = LeagueRecord(
        settings=asked_settings(run, LeagueRecord.kind, stored, game_options, limits, sandbox),
        entrants=[],
        name=contest.name if contest else stored.name if stored else "",
        table=table,
        fresh=options.fresh or bool(stored and stored.fresh),
        no_sandbox=no_sandbox,
        interpreter=interpreter,
    )
    return asked, bots


def _choose_sandbox(
    asked: bool | None, has_uploads: bool, stored: LeagueRecord | None
) -> tuple[bool, bool]:
    """Return whether to use the sandbox, and whether the user has let uploads play without it."""
    has_uploads |= bool(stored and set(stored.playing).difference(stored.reserved))
    if asked is not None:
        return asked, has_uploads and not asked
    if stored and stored.no_sandbox:
        return False, True
    return has_uploads or bool(stored and stored.settings.sandbox), False


def _changes_nothing(
    run: Run, request: LeagueRequest, stored: LeagueRecord, asked: LeagueRecord, bots: NewBots
) -> bool:
    """Return whether a command that plays no games would leave the record as it is."""
    options, was = run.options, stored.settings.with_defaults(run.game)
    if options.deals or bots.failures:
        return False
    python = python_version([asked.interpreter]) if options.python else was.python
    settings = replace(asked.settings, deals=was.deals, python=python)
    if options.sandbox is None:  # any change waits for the next game
        settings = replace(settings, sandbox=was.sandbox)
    if settings != was:
        return False
    return change_bots(run, _with_choices(run, stored, asked), bots, request.retire) == stored


def _with_choices(run: Run, stored: LeagueRecord, asked: LeagueRecord) -> LeagueRecord:
    """Return the stored record with the choices that any command may change. Refuse the rest."""
    was, now = ({"table": each.table, "fresh": each.fresh} for each in (stored, asked))
    refuse_changes(run.out, list(differences(was, now)))
    return replace(
        stored, name=asked.name, interpreter=asked.interpreter, no_sandbox=asked.no_sandbox
    )


def _prepare(
    run: Run,
    request: LeagueRequest,
    stored: LeagueRecord | None,
    asked: LeagueRecord,
    bots: NewBots,
    plays: bool,
) -> LeagueRecord:
    """Build the bots, and return the record with all the new ones that work."""
    settings = replace(
        asked.settings,
        deals=asked_deals(run, stored, asked.table, asked.settings.options),
        python=python_version([asked.interpreter]),
    )
    before = replace(asked, settings=settings)
    if stored:
        before = replace(stored, settings=replace(stored.settings, sandbox=settings.sandbox))
        # A change to a bot's own settings is not refused, since it makes a new version.
        before = check_settings(run, before, settings, own={})
        before = recognise_bots(run, bots, _with_choices(run, before, asked))

    # When a new version turns out to be broken, the last good one is built in its place.
    broken = dict(bots.failures)
    while True:
        _pass_over(run, bots, broken, before)
        record = change_bots(run, before, bots, request.retire)
        restore_active_bots(run, record, bots)
        record = with_origins(record, bots, stored)
        new = [name for name in record.playing if not before.has_version(record.entry_of(name))]
        unbuilt = [name for name in (record.playing if plays else new) if name not in bots.commands]
        build_and_try(run, bots, unbuilt, record, stored, record.table)
        if not (broken := _find_broken(run, bots, new, record, before)):
            return record


def _find_broken(
    run: Run, bots: NewBots, new: Sequence[str], record: LeagueRecord, before: LeagueRecord
) -> dict[str, BuildError]:
    """Return the `new` versions that cannot play. It is an error if an older one cannot."""
    for name in record.playing:
        if name not in new and (failure := bots.failures.get(name)):
            advice = f"To go on without it, add --retire {quote(name, 200)}."
            raise InputError(f"{failure}\n{advice}")
    broken = {name: bots.failures[name] for name in new if name in bots.failures}
    # An upload that builds may still be broken, and must not replace a version that works.
    replacing = [name for name in new if name not in broken and name in before.playing]
    tested = play_test_games(run, bots, replacing if bots.are_uploads else [], record, record.table)
    for name, game in tested.items():
        if game.forfeit and not game.moved:
            cause = f"{name}: it made no move in a test game ({game.forfeit})"
            broken[name] = BuildError(cause, f"{game.detail}\n{game.stderr}".strip())
    return broken


def _pass_over(
    run: Run, bots: NewBots, broken: Mapping[str, BuildError], before: LeagueRecord
) -> None:
    """Go on without broken uploads. A broken bot of the user's own is an error."""
    for name, failure in broken.items():
        if not bots.are_uploads:
            raise failure
        bots.pass_over(name, failure)
        outcome = "keeps its last good version" if name in before.playing else "is left out"
        run.observer.warn(f"{name} {outcome}: {bots.refused[name]}")


def _schedule(
    run: Run,
    request: LeagueRequest,
    record: LeagueRecord,
    stored: LeagueRecord | None,
    rows: Iterable[Row],
    games: int,
) -> LeagueSchedule:
    """Return the league's schedule, with this many more games wanted."""
    if games and len(record.active) < record.table:
        raise InputError(
            f"a table takes {record.table} bots, and the league would have"
            f" {len(record.active)} in play; name more, or add --games 0"
        )
    schedule = LeagueSchedule(run.out, record, rows)
    if not games:
        return schedule
    if lost := schedule.drop_unplayed(was_stopped=not record.sealed):
        run.observer.warn(
            f"logs of {plural(lost, 'set')} are lost; those of bots in play are played again"
        )
    # The versions that this command replaces are measured, and their successors not yet.
    measured = sorted({*(stored.active if stored else ()), *record.active})
    anchor = schedule.fit().anchor_among(measured, record.anchor)
    schedule.record = replace(schedule.record, anchor=anchor)
    schedule.wanted = schedule.games + whole_sets(games, record.table)
    schedule.has_enough = request.has_enough
    schedule.catch_up()
    return schedule
