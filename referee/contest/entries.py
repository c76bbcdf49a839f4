"""Finds who takes part in a contest: its entries, its baselines, and their names on the roster."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from referee.base.text import pick, quote
from referee.bots.copies.workspace import ThrowawayWorkspaces
from referee.bots.finding.finder import Finder
from referee.bots.toolchains import MissingKnownTool
from referee.contest.file import ContestFile
from referee.contest.formats.interface import Baseline
from referee.contest.from_league import expand_leagues
from referee.contest.record import ContestRecord
from referee.contest.roster.field import under_roster
from referee.contest.roster.matching import RosterReport
from referee.contest.roster.private import Identities, Origin, RosterRecord, read_origins
from referee.errors import InputError
from referee.runs.entries import Entries, find_entries, folders_of_run
from referee.runs.entry_lines import BotLine
from referee.runs.names import EntryOrigin, origins_from_hashes, read_names
from referee.runs.options import Observer
from referee.runs.programs import Programs, Run, build_bots

_SANDBOX_ADVICE = "If you trust every entry, the contest file can say `sandbox: false`."


class Entered(NamedTuple):
    """A contest file with the programs that it names."""

    contest: ContestFile  # its baselines have the names that they play under
    entries: Entries  # the baselines are among them
    sandbox: bool
    identities: Identities | None = None  # with a roster
    roster_report: RosterReport | None = None

    @property
    def has_aliases(self) -> bool:
        """Whether entrants play under aliases, so that their real names are private."""
        return bool(self.identities and self.identities.roster.has_aliases)

    @property
    def baselines(self) -> set[str]:
        """The names that the baselines play under."""
        return {each.bot for stage in self.contest.stages for each in stage.baselines}


def enter_bots(
    run: Run,
    contest: ContestFile,
    stored: RosterRecord | None,
    takes_latest: bool = False,
    owners: Mapping[str, Origin] = {},
) -> Entered:
    """Find every program that a contest file names, under the name that it will play by.

    With `takes_latest`, a league that the file lists gives its present bots, and not those that the
    run began with. `owners` says whose some entries are, so that the roster need not be searched.
    """
    finder, known = contest.finder(run.options.python), _known_names(run.out, stored)
    from_leagues = expand_leagues(contest, finder.python, known, takes_latest)
    contest = replace(contest, bots=from_leagues.lines)
    entries = _find(run, contest, stored, finder, known)
    entries.found |= from_leagues.found
    contest = _enter_baselines(run, contest, stored, finder, entries)
    sandbox = not entries.only_samples if contest.sandbox is None else contest.sandbox
    entered = Entered(contest, entries, sandbox)
    if roster := contest.roster:
        try_builds = partial(_failing_to_build, run, entered, roster)
        owners = {**from_leagues.owners, **owners}
        named = under_roster(roster, contest, entries, run.out, stored, try_builds, owners)
        entered = Entered(contest, named, sandbox, named.identities, named.roster_report)
    contest = from_leagues.without_leavers(contest, entered.entries.draws, entered.identities)
    entered = entered._replace(contest=contest)
    entered.entries.sandbox_advice = _SANDBOX_ADVICE
    if (roster or entered.entries.students) and not entered.has_aliases:
        cause = f"{roster} has no aliases" if roster else "there is no roster"
        run.observer.warn(
            f"{cause}, so real names will be published in the logs, the standings and the site;"
            " to keep them private, begin the contest with a roster that has a column `alias`"
        )
    return entered


def _find(
    run: Run,
    contest: ContestFile,
    stored: RosterRecord | None,
    finder: Finder,
    known: dict[str, EntryOrigin],
) -> Entries:
    """Find what the lines under `bots` give, under the names by which the run has `known` them."""
    folders = folders_of_run(run.out) if run.options.out else []
    return find_entries(
        contest.bots,
        contest.game.name,
        contest.path.parent,
        stored=stored,
        finder=finder,
        passed_over=[
            path for path in (contest.path, contest.roster, contest.about, *folders) if path
        ],
        sandbox=contest.sandbox is not False,
        known=known,
        progress=run.observer.finding,
    )


def _known_names(out: Path, stored: RosterRecord | None) -> dict[str, EntryOrigin]:
    """Return the entries that a stored contest knows, by their names without its roster."""
    if stored is None:
        return {}
    if known := read_names(out):
        return known
    origins = read_origins(out)
    return origins_from_hashes(
        (origins[e.name].entry if e.name in origins else e.name, e.hash) for e in stored.entrants
    )


def _failing_to_build(run: Run, entered: Entered, roster: Path, names: Collection[str]) -> set[str]:
    """Return those of these entries that do not build. A missing tool is no fault of theirs."""
    programs = Programs(
        sources=entered.entries.sources,
        private={*entered.entries.private, roster.absolute().parent},
        sandbox_advice=_SANDBOX_ADVICE,
    )
    with ThrowawayWorkspaces() as workspaces:
        unseen = replace(run, observer=Observer(), workspaces=workspaces)
        build_bots(unseen, programs, dict.fromkeys(names, entered.contest.limits), entered.sandbox)
    failures = programs.failures.items()
    return {name for name, why in failures if not isinstance(why, MissingKnownTool)}


def _enter_baselines(
    run: Run, contest: ContestFile, stored: RosterRecord | None, finder: Finder, entries: Entries
) -> ContestFile:
    """Add each benchmark's baselines to `entries`, and return the contest with their names."""
    if not any(stage.baselines for stage in contest.stages):
        return contest
    earlier = stored.stages if isinstance(stored, ContestRecord) else ()
    played_as = {each.name: each.bot for stage in earlier for each in stage.baselines}
    specs: dict[str, str] = {}
    stages = []
    for stage in contest.stages:
        entered: dict[str, Baseline] = {}
        for baseline in stage.baselines:
            line = BotLine(baseline.bot, baseline.name or None, baseline.place)
            alone = _find(run, replace(contest, bots=[line]), stored, finder, {})
            if len(alone.draws) != 1:
                raise line.error(f"a baseline is one bot, and {quote(line.spec)} is not")
            [name] = alone.draws
            if name in entered or specs.get(name, line.spec) != line.spec:
                raise line.error(
                    f"two baselines are called {quote(name)};"
                    " list one as {name: NAME, bot: BOT, mark: MARK}"
                )
            if name not in specs:
                specs[name] = line.spec
                played_as[name] = _enter_baseline(alone, name, played_as.get(name), entries)
            entered[name] = Baseline(played_as[name], name, baseline.mark)
        stages.append(stage.with_baselines(list(entered.values())))
    return replace(contest, stages=stages)


def _enter_baseline(alone: Entries, name: str, played_as: str | None, entries: Entries) -> str:
    if name in alone.failures:
        raise InputError(f"the baseline {quote(name)} cannot play. {alone.failures[name]}")
    source = alone.sources[name]
    # A glob passes over a baseline, as it does over an entry that has a line of its own.
    for other, entry in list(entries.sources.items()):
        if entries.draws[other] and entry.files.items() <= source.files.items():
            del entries.sources[other], entries.draws[other]
    bot = played_as or (f"{name} (yardstick)" if pick(name, entries.draws) else name)
    if clash := pick(bot, entries.draws):
        raise InputError(
            f"the entry {quote(clash)} has a baseline's name;"
            " give it another with a line such as {name: NAME, bot: BOT}"
        )
    entries.sources[bot], entries.draws[bot] = source.with_name(bot), None
    entries.only_samples &= alone.only_samples
    entries.private |= alone.private
    return bot
