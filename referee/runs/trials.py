"""Tries the bots that play apart from their originals, so that none is rated for a file it lacks.

A bot in the sandbox, on a cluster or from a glob gets only its own files. The original is never
run instead, because it may be a stranger's.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from referee.base.bot_settings import NO_SETTINGS
from referee.base.seeds import Dice
from referee.base.text import quoted
from referee.bots.build import build
from referee.bots.named_files import named_paths
from referee.bots.source import Source
from referee.bots.workspace import TrialWorkspaces
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.engine.trial import SEED, TrialGame, TrialOutcome, serve_trials
from referee.errors import BuildError
from referee.games.catalog import reference_to
from referee.runs.plan import Plan
from referee.runs.record import RunRecord

# What C, Python, Node, Java, Rust, Go and the shell say of a file or module that is not there.
_MISSING = re.compile(
    r"(?i)no such file|FileNotFound|NoSuchFile|ENOENT|No module named|Cannot find (module|package)"
)
_READ_ONLY = re.compile(r"(?i)read-only file system|EROFS")
_IN_A_FOLDER = "put it in a folder with the files that it needs, and enter that folder"


def check_copies(
    plan: Plan[Any, Any],
    record: RunRecord,
    names: Iterable[str],
    stored: RunRecord | None,
    warn: Callable[[str], None],
) -> None:
    """Fail each bot, as if it had not built, whose copy crashes for want of a file."""
    programs, sandbox = plan.programs, record.settings.sandbox
    is_as_before = stored and stored.settings.sandbox == sandbox and not plan.request.cluster
    proven = {(e.name, e.hash) for e in stored.entrants if not e.left_out} if stored else set()

    def needs_trial(name: str, source: Source) -> bool:
        if name in programs.restored:  # the files near its original may have gone since
            return not is_as_before or source.home is not None
        is_apart = (
            sandbox or plan.request.cluster or (source.is_cut_off and programs.has_loose_files)
        )
        return bool(is_apart) and not (is_as_before and (name, source.digest) in proven)

    built = {name: programs.sources[name] for name in names if name in programs.commands}
    tried = [name for name, bot in built.items() if not bot.sample and needs_trial(name, bot)]
    for name, result in play_trials(plan, record, tried).items():
        source = built[name]
        if failure := _failure(source, result):
            programs.failures[name] = failure
            del programs.commands[name]
        elif not programs.is_upload(name) and (file := _file_left_behind(source)):
            warn(
                f"{quoted(name)} names {quoted(file)}, which its copy does not have;"
                f" if it reads that file, {_IN_A_FOLDER}"
            )


def play_trials(
    plan: Plan[Any, Any], record: RunRecord, names: Sequence[str]
) -> dict[str, TrialOutcome]:
    """How each bot's trial game went. A program plays only one in a command."""
    programs, known = plan.programs, plan.programs.trials
    if new := [name for name in names if (name, programs.hash(name)) not in known]:
        for name, result in _play(plan, record, new):
            known[name, programs.hash(name)] = result
    return {name: known[name, programs.hash(name)] for name in names}


def _play(
    plan: Plan[Any, Any], record: RunRecord, names: Sequence[str]
) -> list[tuple[str, TrialOutcome]]:
    game, programs, own = plan.game, plan.programs, record.own
    settings, table = plan.first_games(record)
    deal = game.deal(Dice(SEED), table, settings.options)
    # In a game with secrets, a bot's stderr must not be able to tell its author a deal of the pool.
    if settings.deals and not game.hidden_information:
        deal = settings.deals[0].deal
    cores = settings.limits.cores
    pool: Workers[TrialGame, TrialOutcome] = Workers(
        serve_trials,
        *(reference_to(game), deal, table, settings.options, cores),
        describe=lambda trial: f"a trial game of {trial.name}",
    )
    with TrialWorkspaces() as workspaces:

        def trial_of(name: str) -> TrialGame:
            mine, command = own.get(name, NO_SETTINGS), programs.commands[name]
            limits = replace(mine.limits_over(settings.limits), clock=True)
            if not settings.sandbox:
                source = (
                    programs.as_shipped(name) if plan.request.cluster else programs.sources[name]
                )
                command = build(replace(source, checked=()), limits.memory_mb, workspaces)
            return TrialGame(name, command, limits, mine.params)

        played = pool.run_all(map(trial_of, names), games_at_once(plan.request.jobs, cores))
        return [(trial.name, result) for trial, result in played]


def _failure(source: Source, result: TrialOutcome) -> BuildError | None:
    """The error for a trial that crashed for want of a file. Its public cause names no file."""
    if result.forfeit != "crash":
        return None
    if complaint := _READ_ONLY.search(result.stderr):
        cause = "it writes in its folder, which is read-only in the sandbox; have it write in /tmp"
    elif (complaint := _MISSING.search(result.stderr)) or (
        not result.moved and _file_left_behind(source)
    ):
        cause = f"it needs a file that is not among its own; {_IN_A_FOLDER}"
    else:
        return None
    lines = result.stderr.splitlines()
    said = [line for line in lines if complaint[0] in line][:1] if complaint else lines[-3:]
    return BuildError(f"{source.name}: {cause}", "\n".join([result.detail, *said])[:2000])


def _file_left_behind(source: Source) -> str | None:
    if not source.is_cut_off:
        return None
    return next((path.name for path in named_paths(source) if path.is_file()), None)
