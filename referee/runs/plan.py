"""What a user asks for, and how that becomes a record to play by."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from referee.bots.build import open_sandbox
from referee.bots.copies.workspace import Workspaces
from referee.engine.bot_settings import NO_FLAGS, BotFlags, BotSettings, Params
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.sandbox import Sandbox
from referee.errors import RunError
from referee.games import Game
from referee.runs.deals.files import Warn, pool_in_play, read_pool
from referee.runs.deals.pool import DealPool
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import RunFolder
from referee.runs.programs import Programs
from referee.runs.schedule import R, Schedule
from referee.runs.settings import RunSettings

S = TypeVar("S", bound=Schedule[Any])
# Reads the folder's games afresh on each call.
ReadRows = Callable[[], Iterable[Row]]


@dataclass(frozen=True, kw_only=True)
class RunRequest:
    out: Path | None = None
    seed: str | int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    flags: BotFlags = NO_FLAGS
    deals: Sequence[str | Path] = ()  # files, folders and globs
    jobs: int | None = None
    cluster: str | None = None
    python: str | Path | None = None  # an interpreter or a virtual environment


class Plan(ABC, Generic[R, S]):
    """Making one checks the input and finds the bots. It writes nothing to the run folder."""

    schedule_type: type[S]
    sandbox_advice: ClassVar[str] = ""  # what to do if there is no sandbox here
    free_settings: ClassVar[tuple[str, ...]] = ()  # those that a resume may change
    request: RunRequest
    label: str  # for the name of a new folder
    game: Game
    settings: RunSettings  # with a new seed, unless `seed_given`
    seed_given: bool
    programs: Programs
    reuse = False  # whether a bot's process may play several games
    table = 2  # the size that the request's deals must suit

    @abstractmethod
    def begin(self) -> R:
        """The record of a new run."""

    @abstractmethod
    def resume(self, out: Path, stored: R, rows: ReadRows) -> R:
        """The stored record with what may be added to it, or a refusal that names the rest."""

    @abstractmethod
    def schedule(self, out: Path, record: R, rows: ReadRows) -> S:
        """The schedule, now that the bots are built or among `programs.failures`."""

    def keeps_commits(self, stored: R) -> bool:
        """False if a revision that has moved since is to be taken as a new program."""
        return True

    def own_settings(self) -> dict[str, BotSettings]:
        """For each bot that the user names. The driver records them, and refuses a change."""
        names = {**self.programs.sources, **self.programs.failures}
        return self.request.flags.by_bot(names, self.settings.limits)

    def varied_params(self, name: str) -> list[Params]:
        """The extremes of what its series will add to a bot's own, to try before play."""
        return [{}]

    def pool(self, kept: DealPool | None, warn: Warn) -> DealPool | None:
        """The deals that the request names. A resume that names none has those it `kept`."""
        paths, options = self.request.deals, self.settings.options
        if not paths:
            return kept
        return pool_in_play(
            lambda: read_pool(paths, self.game, self.table, options, warn), kept, warn
        )

    def to_build(self, record: R) -> Iterable[str]:
        return self.programs.sources

    def first_games(self, record: R) -> tuple[RunSettings, int]:
        """The settings of the run's first games, and the size of their table."""
        return record.settings, self.table

    def build(
        self,
        out: Path,
        record: R,
        names: Iterable[str],
        workspaces: Workspaces,
        progress: Callable[[int, int], None],
    ) -> None:
        where = self.sandbox(out) if record.settings.sandbox else workspaces
        limits, shared = record.limits_by_bot(), record.settings.limits
        memory = {name: limits.get(name, shared).memory_mb for name in names}
        self.programs.build(memory, where, games_at_once(self.request.jobs, 1), progress)

    def sandbox(self, *hidden: Path) -> Sandbox:
        try:
            return open_sandbox([*hidden, *self.programs.private])
        except RunError as error:
            raise RunError(f"{error}\n{self.sandbox_advice}".rstrip()) from None

    def fall_back(self, record: R) -> R | None:
        """After the builds: a record to use instead, which does without those that failed."""
        return None

    def extend(self, schedule: S) -> bool:
        """Add to the record what is played next, if that is chosen as play goes on."""
        return False

    def is_done(self, schedule: S) -> bool:
        """Whether to stop playing, which the user may want before the run is finished."""
        return schedule.finished

    def tidy(self, folder: RunFolder, record: R) -> R:
        """Finish any moving of files that the record calls for. A kill may make this repeat."""
        return record
