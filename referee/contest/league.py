"""Makes a league of a contest file: its game, conditions, bots, roster and aliases."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from referee.contest.about import about_terms
from referee.contest.changes import asked_absences
from referee.contest.entries import enter_bots
from referee.contest.file import ContestFile
from referee.contest.from_league import run_folder_of
from referee.contest.roster.field import RosterEntries
from referee.contest.roster.private import Origin
from referee.contest.run import read_contest_with
from referee.engine.game_process import find_game
from referee.engine.limits import Limits, merge_limits
from referee.errors import InputError
from referee.games.options import Options
from referee.runs.leagues.new_bots import NewBots
from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.run import ContestTerms, LeagueRequest, run_league
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run


@dataclass(kw_only=True)
class RosterBots(RosterEntries, NewBots):
    """A league's new bots, under their owners' names or aliases."""

    def mark(self, record: LeagueRecord) -> LeagueRecord:
        return replace(record, has_roster=True, salted=self.secret is not None)


def run_contest_league(
    path: Path, request: LeagueRequest, options: RunOptions, observer: Observer
) -> LeagueResult:
    """Make or change a league as the contest file at `path` says, and play the games asked for."""
    if request.bots or request.retire:
        raise InputError(
            f"with --contest, {path} says who plays; list a bot there under `bots`,"
            " or under `withdrawn` to retire it"
        )
    contest, with_file = read_contest_with(path, options, needs_bots=False)
    if request.game and (game := find_game(request.game)).name != contest.game.name:
        raise InputError(f"{path} is a contest of {contest.game.name}, not of {game.name}")
    # The file's seed is not taken, since the league's run.yaml would give away the contest's deals.
    return play_contest_league(contest, request, replace(with_file, seed=options.seed), observer)


def play_contest_league(
    contest: ContestFile,
    request: LeagueRequest,
    options: RunOptions,
    observer: Observer,
    owners: Mapping[str, Origin] = {},
    only_adds: bool = False,
) -> LeagueResult:
    """Make or change a league by a contest file that has been read.

    `owners` has the entrants whose names and people are settled. A bot that the file does not list
    is retired, unless this `only_adds`.
    """

    def find_bots(run: Run, stored: LeagueRecord | None) -> NewBots:
        if only_adds:  # the roster's warnings were given when the whole file was read
            run = replace(run, observer=Observer())
        bots = _find_bots(run, contest, stored, owners)
        if stored and not only_adds:
            bots.withdrawn.update(name for name in stored.playing if name not in bots.draws)
        return bots

    game_options, limits = _first_conditions(contest)
    request = replace(
        request,
        game=contest.game,
        table=contest.stages[0].table if request.table is None else request.table,
        contest=ContestTerms(contest.name, limits, about_terms(contest), find_bots),
    )
    options = replace(
        options,
        game_options=game_options,
        sandbox=contest.sandbox,
        python=contest.finder(options.python).python or None,
    )
    return run_league(request, options, observer)


def _first_conditions(contest: ContestFile) -> tuple[Options, Limits]:
    """Return the options and limits of a contest's first stage, by which its league plays."""
    first = contest.stage_keys[0]
    return {**contest.options, **first.options}, merge_limits(contest.limits, first.limits)


def _find_bots(
    run: Run, contest: ContestFile, stored: LeagueRecord | None, owners: Mapping[str, Origin]
) -> NewBots:
    """Find the file's entries as a contest would, without its baselines and absentees."""
    if stored and stored.has_roster and not contest.roster:
        raise InputError(f"the league in {run.out} has a roster, and {contest.path} names none")
    # The same file may enter this league's bots in its final.
    folders = ((line, run_folder_of(line, contest)) for line in contest.bots)
    lines = [
        line for line, folder in folders if not folder or folder.resolve() != run.out.resolve()
    ]
    entered = enter_bots(run, replace(contest, bots=lines, stages=()), stored, True, owners)
    if report := entered.roster_report:
        # Those who have a place in a season may hand in later, and so are not absent.
        for warning in replace(report, absent=[] if owners else report.absent).warnings():
            run.observer.warn(warning)
    kind = RosterBots if isinstance(entered.entries, RosterEntries) else NewBots
    bots = kind(**vars(entered.entries), are_uploads=True, are_listed=True)
    names = {*bots.draws, *owners, *(stored.all_names if stored else ())}
    for _, name in asked_absences(contest, names, entered.identities):
        bots.withdraw(name)
    return bots
