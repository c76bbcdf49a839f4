"""From run.yaml and the games so far to the games that come next.

Running, resuming, reporting and verifying all go through a run's one schedule. It writes no file,
and starts no process.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

from referee.engine.limits import Limits
from referee.errors import InputError
from referee.runs.deals.pool import DealPool
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import Entrant, RunRecord
from referee.runs.series import Series

R = TypeVar("R", bound=RunRecord)
CsvRows = Iterable[Sequence[object]]


class Due(NamedTuple):
    """Games to play. If `open_ended`, the run may end before the last of them."""

    series: Series
    numbers: Sequence[int]
    open_ended: bool = False
    entrants: Sequence[Entrant] = ()  # who plays, where a name has stood for several programs


class Schedule(ABC, Generic[R]):
    """`add` games as they come, in any order, then `catch_up` to see what follows from them."""

    # Takes a game that is not the one scheduled in its place. With none, such a game is an error.
    on_stray: Callable[[Row], None] | None = None
    grows = False  # whether it is sealed again and again, so that old logs are not to be reread

    def __init__(self, out: Path, record: R, rows: Iterable[Row] = ()) -> None:
        self.out = out
        self.record = record
        for row in rows:
            self.add(row)
        self.catch_up()

    @staticmethod
    @abstractmethod
    def read_record(out: Path) -> R: ...

    @classmethod
    def read(cls, out: Path) -> Self:
        """The run as it stands. It takes no lock, so another command may be playing."""
        return cls(out, cls.read_record(out), RunFiles(out).rows())

    @abstractmethod
    def add(self, row: Row) -> None: ...

    def catch_up(self) -> None:
        """Called when all that was due has been added."""

    @abstractmethod
    def due(self) -> list[Due]: ...

    def newly_due(self) -> Sequence[Due]:
        """Games that fell due since the last call or `due`, and need not wait for the rest."""
        return ()

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def games(self) -> int:
        """How many games count so far."""

    @abstractmethod
    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        """Those of these games that are not among them."""

    @abstractmethod
    def csv_files(self) -> Mapping[str, CsvRows]:
        """What a finished run derives from its games, by file name."""

    @property
    def early_files(self) -> Sequence[str]:
        """Those that `csv_files` may give before the end. It is then asked at any time."""
        return ()

    @property
    def derived_files(self) -> Sequence[str]:
        """All that `csv_files` may give."""
        return [STANDINGS_FILE, *self.early_files]

    def ready_files(self) -> Mapping[str, CsvRows]:
        return self.csv_files() if self.finished or self.early_files else {}

    @property
    def reopened(self) -> bool:
        """Whether rulings made all that is due, so that later logs are no sign of lost ones."""
        return False

    @property
    def stopped_early(self) -> bool:
        """Whether it ended while games were due. Any that were played ahead are then removed."""
        return False

    @property
    def limits(self) -> Limits:
        """Those of the games that are due."""
        return self.record.settings.limits

    @property
    def pools_to_come(self) -> list[DealPool]:
        """The pools of deals that its remaining games may draw on."""
        return self.record.pools

    def hashes(self) -> dict[str, str]:
        """The programs that play what is due."""
        return {entrant.name: entrant.hash for entrant in self.record.entrants if entrant.hash}

    def depends_on_due(self, game_id: str) -> bool:
        """Whether this game could have been scheduled only after those that are due."""
        return False

    def tolerances(self, csv_row: Mapping[str, str], rows: int) -> Mapping[str, float]:
        """By column, how far another machine's estimates may be from those in this row."""
        return {}

    def record_faults(self) -> Iterator[str]:
        """Where run.yaml contradicts itself."""
        return iter(())

    def notes(self, sound: bool) -> Iterator[str]:
        """What else `verify` should tell its reader."""
        return iter(())

    def advice(self, series: Series) -> str:
        """Another way past a game that cannot be used, to follow a comma."""
        return "or start afresh with another --out"

    def is_in_place(self, row: Row, series: Series) -> bool:
        number = row.number
        if tuple(row.players) == series.seats(number) and row.id == series.game_id(number):
            return True
        if self.on_stray is None:
            raise InputError(
                f"{self.out / row.log} is not the game that the {self.record.settings.kind}"
                f" schedules there; move it away, {self.advice(series)}"
            )
        self.on_stray(row)
        return False
