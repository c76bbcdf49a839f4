"""Refuses a bot whose copy lacks a file, so that it is not rated on our mistake.

A bot in the sandbox, on a cluster or from a glob gets only its own files. It first plays a test
game against itself. Its original is never run instead, because it may be a stranger's.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.base.seeds import Dice
from referee.base.text import quote
from referee.bots.build import build
from referee.bots.copies.workspace import ThrowawayWorkspaces
from referee.bots.finding.named_files import named_paths
from referee.bots.source import Source
from referee.engine.bot_settings import NO_SETTINGS
from referee.engine.preflight import TEST_GAME_SEED, TestGame, TestGameOutcome, serve_test_games
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.errors import BuildError
from referee.games.catalog import reference_to
from referee.games.outside import OutsideGame
from referee.runs.programs import Programs, Run
from referee.runs.record import RunRecord

# What C, Python, Node, Java, Rust, Go and the shell say of a file or module that is not there.
_MISSING = re.compile(
    r"(?i)no such file|FileNotFound|NoSuchFile|ENOENT|No module named|Cannot find (module|package)"
)
_READ_ONLY = re.compile(r"(?i)read-only file system|EROFS")
_IN_A_FOLDER = "put it in a folder with the files that it needs, and enter that folder"


def refuse_incomplete_bots(
    run: Run,
    programs: Programs,
    names: Sequence[str],
    record: RunRecord,
    stored: RunRecord | None,
    table: int,
) -> None:
    """Fail each of these bots, as if it had not built, whose copy crashes for want of a file."""
    sandbox, cluster = record.settings.sandbox, run.options.cluster
    is_as_before = stored and stored.settings.sandbox == sandbox and not cluster
    proven = {(e.name, e.hash) for e in stored.entrants if not e.left_out} if stored else set()

    def needs_test(name: str, source: Source) -> bool:
        if name in programs.restored:  # the files near its original may have gone since
            return not is_as_before or source.home is not None
        is_apart = sandbox or cluster or (source.is_cut_off and programs.has_loose_files)
        return bool(is_apart) and not (is_as_before and (name, source.digest) in proven)

    built = {name: programs.sources[name] for name in names if name in programs.commands}
    tried = [name for name, bot in built.items() if not bot.sample and needs_test(name, bot)]
    for name, result in play_test_games(run, programs, tried, record, table).items():
        source = built[name]
        if failure := _failure(source, result):
            programs.fail(name, failure)
        elif not programs.is_upload(name) and (file := _file_left_behind(source)):
            run.observer.warn(
                f"{quote(name)} names {quote(file)}, which its copy does not have;"
                f" if it reads that file, {_IN_A_FOLDER}"
            )


def play_test_games(
    run: Run, programs: Programs, names: Sequence[str], record: RunRecord, table: int
) -> dict[str, TestGameOutcome]:
    """Have each bot play a short game against itself. A program plays only one in a command."""
    known = programs.test_games
    if new := [name for name in names if (name, programs.hash(name)) not in known]:
        for name, result in _play(run, programs, new, record, table):
            known[name, programs.hash(name)] = result
    return {name: known[name, programs.hash(name)] for name in names}


def _play(
    run: Run, programs: Programs, names: Sequence[str], record: RunRecord, table: int
) -> list[tuple[str, TestGameOutcome]]:
    game, settings, own = run.game, record.first_settings, record.own
    deal = game.deal(Dice(TEST_GAME_SEED), table, settings.options)
    # In a game with secrets, a bot's stderr must not be able to tell its author a deal of the pool.
    if settings.deals and not game.hidden_information:
        deal = settings.deals[0].deal
    cores = settings.limits.cores
    serve: Callable[..., None] = serve_test_games
    if isinstance(game, OutsideGame):
        from referee.runs.workers import outside

        serve = outside.serve_test_games
    workers: Workers[TestGame, TestGameOutcome] = Workers(
        serve,
        *(reference_to(game), deal, table, settings.options, cores),
        describe=lambda job: f"a test game of {job.name}",
    )
    with ThrowawayWorkspaces() as workspaces:

        def job_for(name: str) -> TestGame:
            mine, command = own.get(name, NO_SETTINGS), programs.commands[name]
            limits = replace(mine.limits_over(settings.limits), clock=True)
            if not settings.sandbox:
                source = (
                    programs.as_shipped(name) if run.options.cluster else programs.sources[name]
                )
                command = build(replace(source, checked=()), limits.memory_mb, workspaces)
            return TestGame(name, command, limits, mine.params)

        played = workers.run_all(map(job_for, names), games_at_once(run.options.jobs, cores))
        outcomes = []
        for job, result in played:
            outcomes.append((job.name, result))
            run.observer.trying(len(outcomes), len(names))
        return outcomes


def _failure(source: Source, result: TestGameOutcome) -> BuildError | None:
    """Return the error for a test game that crashed for want of a file.

    Its cause may be published, and so names no file.
    """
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
