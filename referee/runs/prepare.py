"""The shared steps by which a kind of run gets from what the user asked for to a record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from referee.base.seeds import seed_or_new
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import interpreter_at
from referee.engine.bot_settings import NO_SETTINGS, BotSettings, Params
from referee.engine.limits import Limits
from referee.engine.processes.cores import games_at_once
from referee.games.catalog import game_file
from referee.games.options import Options
from referee.games.outside import OutsideGame
from referee.runs.deals.files import read_or_reuse_pool, read_pool
from referee.runs.deals.pool import DealPool
from referee.runs.edition import CURRENT
from referee.runs.missing_files import refuse_incomplete_bots
from referee.runs.programs import Programs, Run, build_bots, try_params
from referee.runs.record import R, RunRecord, RunSettings


def asked_settings(
    run: Run,
    kind: str,
    stored: RunRecord | None,
    game_options: Options,
    limits: Limits,
    sandbox: bool,
) -> RunSettings:
    """Return the settings that a command asks for, as yet with no pool of deals or Python.

    A resume keeps the stored edition, and the stored seed unless it names another.
    """
    game, seed = run.game, run.options.seed
    games_at_once(run.options.jobs, limits.cores)  # refuses more cores than the machine has
    edition = stored.settings.edition if stored else CURRENT
    return RunSettings(
        edition=edition,
        kind=kind,
        game=game.name,
        rules=game.rules,
        options=dict(game_options),
        seed=stored.settings.seed if stored and seed is None else seed_or_new(seed),
        limits=limits,
        sandbox=sandbox,
        game_hash=edition.game_hash(game) if game_file(game) else None,
        program=game.kind if isinstance(game, OutsideGame) else None,
    )


def asked_deals(
    run: Run, stored: RunRecord | None, table: int, game_options: Options
) -> DealPool | None:
    """Read the pool of deals that the options name. A resume that names none keeps its own."""
    paths, warn = run.options.deals, run.observer.warn
    kept = stored.settings.deals if stored else None
    if not paths:
        if kept:
            kept.resume(warn)
        return kept
    read = partial(
        read_pool, paths, run.game, table, game_options, warn, progress=run.observer.reading
    )
    return read_or_reuse_pool(read, kept, warn)


def finder_for(stored: RunRecord | None, finder: Finder) -> Finder:
    """Return the rules that find a run's bots. A run of an older format keeps its old rules."""
    return stored.settings.edition.finder(finder) if stored else finder


def python_version(interpreters: Iterable[str]) -> str | None:
    """Return the version of the first Python that the user chose. An empty path is no choice."""
    chosen = next(filter(None, interpreters), None)
    return chosen and interpreter_at(chosen).version


def with_own_settings(record: R, own: Mapping[str, BotSettings]) -> R:
    """Return the record with these parameters and limits for the bots that they name."""
    entrants = [each.with_own(own.get(each.name, each.own)) for each in record.entrants]
    return replace(record, entrants=entrants)


def with_origins(record: R, programs: Programs, stored: RunRecord | None) -> R:
    """Return the record with where each program came from, for those that are new to the run."""
    known = stored.names_and_hashes if stored else set()
    entrants = [
        programs.describe(each)
        if each.hash
        and each.hash == programs.hash(each.name)
        and (each.name, each.hash) not in known
        else each
        for each in record.entrants
    ]
    return replace(record, entrants=entrants)


def build_and_try(
    run: Run,
    programs: Programs,
    names: Iterable[str],
    record: RunRecord,
    stored: RunRecord | None,
    table: int,
    more_params: Mapping[str, Sequence[Params]] = {},
) -> None:
    """Build these bots, and try each before it is rated. One that cannot play is a failure.

    `table` is the size of the first games. `more_params` has the extremes of what the run's series
    will add to a bot's own parameters.
    """
    settings, own = record.settings, record.own
    limits = {name: own.get(name, NO_SETTINGS).limits_over(settings.limits) for name in names}
    build_bots(run, programs, limits, settings.sandbox)
    # A bot that has joined the run plays on, even if an earlier release should have refused it.
    joined = {e.name: (e.hash, e.own) for e in stored.entrants if not e.left_out} if stored else {}
    conditions = dict.fromkeys((tuple(s.options.items()), s.limits) for s in record.all_settings)
    for name in limits:
        mine = own.get(name, NO_SETTINGS)
        param_sets = [{**mine.params, **more} for more in more_params.get(name, [{}])]
        is_proven = joined.get(name) == (programs.hash(name), mine)
        for options, shared in conditions:
            applied = mine.limits_over(shared)
            try_params(
                run, programs, name, dict(options), applied, *param_sets, is_proven=is_proven
            )
    refuse_incomplete_bots(run, programs, list(limits), record, stored, table)
