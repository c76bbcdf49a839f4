"""The steps that a match and a tuning share, since both compare two rivals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import find_python
from referee.bots.source import Source
from referee.bots.spec import load_seats, without_people
from referee.engine.bot_settings import BotSettings
from referee.errors import InputError
from referee.games.options import settle_options
from referee.runs.prepare import asked_deals, asked_settings, finder_for, python_version
from referee.runs.programs import Programs, Run, check_own_params
from referee.runs.record import Entrant, R, RunRecord, RunSettings
from referee.runs.resume import check_settings, keep_versions, recognise_bots


def check_games(flag: str, games: int | None) -> None:
    """Refuse a number of games that is too small or too large."""
    if games is not None and not 0 < games < 10**15:
        raise InputError(f"{flag} must be 1 or more, and within reason, not {games}")


def rival_settings(run: Run, kind: str, stored: RunRecord | None) -> RunSettings:
    """Return the settings that the options ask for, over the game's and the limits' defaults."""
    options = run.options
    game_options = settle_options(run.game.options, options.game_options)
    limits = options.flags.shared()
    return asked_settings(run, kind, stored, game_options, limits, bool(options.sandbox))


def find_rivals(run: Run, specs: Sequence[str | Path], stored: RunRecord | None) -> Programs:
    """Find the bots that the user named, each under a name of its own."""

    def find(finder: Finder) -> dict[str, Source]:
        alone = bool(run.options.sandbox)
        return without_people(load_seats(specs, run.game.name, alone=alone, finder=finder))

    finder = finder_for(stored, Finder(find_python(run.options.python)))
    programs = Programs(sources=find(finder))
    # An older run's hashes stay those of a local run, so that a resume may add or drop --cluster.
    if run.options.cluster and not finder.movable:
        movable = find(finder.for_moving()).items()
        programs.movable = {name: bot for name, bot in movable if bot.digest != programs.hash(name)}
    return programs


def enter_as(named: Programs, originals: Mapping[str, str]) -> Programs:
    """Return a program for each entrant, given which of the `named` bots each is a copy of."""

    def copy(sources: Mapping[str, Source]) -> dict[str, Source]:
        found = ((name, sources.get(original)) for name, original in originals.items())
        return {name: source.with_name(name) for name, source in found if source}

    return Programs(sources=copy(named.sources), movable=copy(named.movable))


def settle_rivals(
    run: Run,
    settings: RunSettings,
    programs: Programs,
    own: Mapping[str, BotSettings],
    stored: R | None,
    table: int,
) -> tuple[RunSettings, R | None]:
    """Complete the settings with their deals and Python, and check them against a stored run.

    Return the settings and the stored record. On a resume, each bot that has not been edited is
    put back in `programs` as the run began with it.
    """
    check_own_params(programs, own)
    settings = replace(
        settings,
        deals=asked_deals(run, stored, table, settings.options),
        python=python_version(source.python for source in programs.sources.values()),
    )
    if stored:
        stored = check_settings(run, stored, settings, own)
        keep_versions(run, programs, stored)
        stored = recognise_bots(run, programs, stored)
    return settings, stored


def entrants_of(programs: Programs) -> list[Entrant]:
    """Return an entrant for each program, with its name and hash."""
    return [Entrant(name, source.digest) for name, source in programs.sources.items()]
