"""The programs of a command's bots: finding them, building them and keeping their snapshots."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from referee.base.files import write_whole
from referee.base.seeds import derive
from referee.base.text import slug, well_formed
from referee.bots.build import build, open_sandbox
from referee.bots.copies.snapshot import Snapshot
from referee.bots.copies.workspace import Workspaces
from referee.bots.samples import refuse_sample
from referee.bots.source import Nearby, Source
from referee.engine.bot_settings import BotSettings, Params
from referee.engine.dialects import check_params
from referee.engine.limits import Limits
from referee.engine.preflight import check_compatible
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.sandbox import Sandbox
from referee.errors import BuildError, RunError
from referee.games import Game
from referee.games.options import Options
from referee.games.outside import OutsideGame
from referee.runs.options import Observer, RunOptions

if TYPE_CHECKING:  # one game starts quicker without them
    from referee.engine.preflight import TestGameOutcome
    from referee.runs.record import Entrant, RunRecord

ENTRIES_FOLDER = "entries"
_FEW_BOTS = 8
_built_before: set[str | None] = set()  # the hashes of the bots that this process has built


@dataclass(frozen=True)
class Run:
    """What every step of one command needs."""

    game: Game
    options: RunOptions
    observer: Observer
    workspaces: Workspaces  # where its bots play, outside the sandbox
    out: Path = Path()  # its folder, if it has one


@dataclass(kw_only=True)
class Programs:
    """A command's bots by name. Each has a source or a failure, and once built, a command."""

    sources: dict[str, Source] = field(default_factory=dict)
    commands: dict[str, Command] = field(default_factory=dict)
    failures: dict[str, BuildError] = field(default_factory=dict)
    private: set[Path] = field(default_factory=set)  # folders that no sandboxed bot may see
    sandbox_advice: str = ""  # what to do if this machine has no sandbox
    # What a cluster is sent for a bot whose source works only on this machine.
    movable: dict[str, Source] = field(default_factory=dict)
    restored: set[str] = field(default_factory=set)  # those that come from snapshots alone
    # How each test game went, by the bot's name and hash.
    test_games: dict[tuple[str, str | None], "TestGameOutcome"] = field(default_factory=dict)

    @cached_property
    def has_loose_files(self) -> bool:
        """Whether a file that belongs to no bot, such as weights.txt, may lie beside the bots."""
        return True

    def is_upload(self, name: str) -> bool:
        """Return whether a glob or a download brought this bot."""
        return False

    def hash(self, name: str) -> str | None:
        """Return the hash of a bot's program, or None if it has no source."""
        return self.sources[name].digest if name in self.sources else None

    def fail(self, name: str, error: BuildError) -> None:
        """Treat a bot that has been built as if its build had failed."""
        self.failures[name] = error
        del self.commands[name]

    def raise_failure(self, names: Iterable[str]) -> None:
        """Raise the error of the first of these bots that has failed, if any has."""
        for name in names:
            if name in self.failures:
                raise self.failures[name]

    def commit_of(self, entrant: "Entrant") -> str | None:
        """Return the commit that a stored entrant's program came from, if it is a revision."""
        return entrant.commit

    def describe(self, entrant: "Entrant") -> "Entrant":
        """Return an entrant with what the record should say of where its program came from."""
        source = self.sources[entrant.name]
        return entrant._replace(
            chosen=source.choice and str(source.choice),
            commit=source.commit,
            arguments=[well_formed(word) for word in source.arguments] or None,
        )

    def snapshots(self, out: Path, record: "RunRecord") -> dict[str, Snapshot]:
        """Return where each program is kept, if it is the one that the record names."""
        return {
            name: snapshot_of(out, record, name, digest)
            for name, digest, *_ in record.entrants
            if digest and digest == self.hash(name)
        }

    def keep(self, out: Path, record: "RunRecord") -> None:
        """Keep a snapshot of each program, and the build output of those that failed."""
        for name, failure in self.failures.items():
            if failure.output:
                write_whole(build_output_path(out, name), well_formed(failure.output))
        for name, snapshot in self.snapshots(out, record).items():
            self.sources[name] = snapshot.keep(self.sources[name])
        for name, source in self.movable.items():
            self.movable[name] = snapshot_of(out, record, name, source.digest).keep(source)

    def as_shipped(self, name: str) -> Source:
        """Return a bot as a cluster gets it: its own files, and nothing of where they lay."""
        source = self.movable.get(name) or self.sources[name]
        return replace(source, home=None, nearby=Nearby(), salt="")


def check_own_params(programs: Programs, own: Mapping[str, BotSettings]) -> None:
    """Refuse a parameter that its bot's dialect cannot carry."""
    for name, source in programs.sources.items():
        if name in own:
            check_params(source.recipe.dialect, name, own[name].params)


def build_bots(run: Run, programs: Programs, limits: Mapping[str, Limits], sandbox: bool) -> None:
    """Build each bot in `limits`, several at once, into `programs.commands` or `failures`."""
    if isinstance(run.game, OutsideGame):
        _check_outside_game(run, run.game, [programs.sources[name] for name in limits])
    where = _open_sandbox(run, programs) if sandbox else run.workspaces

    def build_one(name: str) -> None:
        try:
            programs.commands[name] = build(programs.sources[name], limits[name].memory_mb, where)
        except BuildError as error:
            programs.failures[name] = error

    # To find a few builds in the cache takes less time than to start threads.
    hashes = {programs.hash(name) for name in limits}
    are_cached = len(limits) <= _FEW_BOTS and hashes <= _built_before
    jobs = games_at_once(run.options.jobs or (1 if are_cached else None), 1)
    _call_for_each(build_one, list(limits), jobs, run.observer.building)
    _built_before.update(hashes)
    if programs.failures:
        from referee.bots.archives.unpack import check_unpacked

        check_unpacked()


def try_params(
    run: Run,
    programs: Programs,
    name: str,
    game_options: Options,
    limits: Limits,
    *param_sets: Params,
    is_proven: bool = False,
) -> None:
    """Fail a built bot that cannot play under these conditions, with each set of parameters."""
    try:
        if command := programs.commands.get(name):
            is_proven |= bool(programs.sources[name].sample)
            check_compatible(
                name, command, run.game, game_options, limits, *param_sets, is_proven=is_proven
            )
    except BuildError as error:
        programs.fail(name, error)


def snapshot_of(out: Path, record: "RunRecord", name: str, digest: str) -> Snapshot:
    """Return the run's snapshot of one version of a bot, which need not exist yet."""
    folder = f"{record.settings.edition.entry_folder(name)}-{digest[:12]}"
    return Snapshot(out.absolute() / ENTRIES_FOLDER / folder)


def build_output_path(out: Path, name: str) -> Path:
    """Return the file that keeps what a bot's failed build printed."""
    return out / "builds" / f"{slug(name)}-{derive(name, 'file name')[:8]}.txt"


def read_build_output(out: Path, name: str) -> str:
    """Return what a bot's failed build printed, or nothing."""
    path = build_output_path(out, name)
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def _check_outside_game(run: Run, game: OutsideGame, sources: Iterable[Source]) -> None:
    """Refuse a bot that cannot play an outside game, and build the game's own program."""
    from referee.runs.workers.outside import check_program

    for source in sources:
        refuse_sample(game, source)
    flags = run.options.flags
    asked = {*flags.limits, *(key for own in flags.own_limits.values() for key in own)}
    if game.kind == "runner" and asked - {"memory", "cores"}:
        run.observer.warn(
            f"the runner of {game.name} keeps its own clocks, so the time limits that you gave"
            " have no effect"
        )
    check_program(game)


def _open_sandbox(run: Run, programs: Programs) -> Sandbox:
    try:
        return open_sandbox([run.out, *programs.private])
    except RunError as error:
        raise RunError(f"{error}\n{programs.sandbox_advice}".rstrip()) from None


def _call_for_each(
    call: Callable[[str], None],
    names: Sequence[str],
    jobs: int,
    progress: Callable[[int, int], None],
) -> None:
    """Call a function for each name, in up to `jobs` threads, and raise its first error."""
    if min(jobs, len(names)) <= 1:  # with no other thread, workers start quicker
        for count, name in enumerate(names):
            progress(count, len(names))
            call(name)
        return
    waiting = deque(names)
    done: SimpleQueue[Exception | None] = SimpleQueue()

    def work() -> None:
        while True:
            try:
                name = waiting.popleft()
            except IndexError:
                return
            try:
                call(name)
            except Exception as error:
                done.put(error)
            else:
                done.put(None)

    # Not an executor's threads, for which Ctrl-C would wait until a compiler had finished.
    threads = [threading.Thread(target=work, daemon=True) for _ in names[:jobs]]
    try:
        for thread in threads:
            thread.start()
        for count in range(len(names)):
            progress(count, len(names))
            if error := done.get():
                raise error
    finally:
        waiting.clear()
    for thread in threads:
        thread.join()
