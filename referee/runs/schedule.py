"""What the driver asks of a kind of run: which games come next, given those so far.

Running, resuming, reporting and verifying all go through a run's one schedule. It writes no file,
and starts no process.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, Self

from referee.errors import InputError
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import Entrant, R
from referee.runs.series import Series

_START_AFRESH = "or start afresh with another --out"


class Due(NamedTuple):
    """Some games of one series that are to be played."""

    series: Series
    numbers: Sequence[int]
    open_ended: bool = False  # the run may end before the last of them
    entrants: Mapping[str, Entrant] = {}  # the players that may differ from the record's entrants
    advice: str = _START_AFRESH  # what the user can do if they cannot be played


class CsvFile(NamedTuple):
    """A table that a run derives from its games."""

    rows: Iterable[Sequence[object]]
    # Given a row and the number of rows: by column, how far another machine's estimate may differ.
    tolerances: Callable[[Mapping[str, str], int], Mapping[str, float]] = lambda row, rows: {}


class Schedule(ABC, Generic[R]):
    """A run's progress. Play what is `due`, `add` each game, `catch_up`, and ask again."""

    record_type: type[R]
    csv_names: Sequence[str] = (STANDINGS_FILE,)  # all that `csv_files` may give
    grows = False  # it is sealed again and again, so that old logs are not to be reread
    # Takes a game that is not the one scheduled in its place. With none, such a game is an error.
    on_stray: Callable[[Row], None] | None = None

    def __init__(self, out: Path, record: R, rows: Iterable[Row] = ()) -> None:
        self.out = out
        self.record = record
        for row in rows:
            self.add(row)
        self.catch_up()

    @classmethod
    def read(cls, out: Path) -> Self:
        """Read the run as it stands. This takes no lock, so another command may be playing."""
        return cls(out, cls.record_type.read(out), RunFiles(out).rows())

    @abstractmethod
    def due(self) -> list[Due]:
        """Return the games that can be played now. They all have the same limits."""

    @abstractmethod
    def add(self, row: Row) -> Sequence[Due]:
        """Take a game, in any order. Return any games that need not wait for `catch_up`."""

    def catch_up(self) -> None:
        """Work out what follows, now that all the games that were due have been added."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether no more games are needed."""

    @property
    @abstractmethod
    def games(self) -> int:
        """How many games count so far."""

    @abstractmethod
    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        """Return those of these games that do not count."""

    @abstractmethod
    def csv_files(self) -> Mapping[str, CsvFile]:
        """Return the tables that are ready to be written, by file name."""

    @property
    def stopped_early(self) -> bool:
        """Whether it ended while games were due. Any that were played ahead are then removed."""
        return False

    def depends_on_due(self, game_id: str) -> bool:
        """Return whether this game could have been scheduled only after those that are due.

        If such a game has a log, then earlier logs have been lost, unless the run is `reopened`.
        """
        return False

    @property
    def reopened(self) -> bool:
        """Whether the games that are due were all ordered by rulings, after later ones."""
        return False

    def _is_in_place(self, row: Row, series: Series, advice: str = _START_AFRESH) -> bool:
        """Return whether a game has the id and the players that `series` gives its number."""
        number = row.number
        if tuple(row.players) == series.seats(number) and row.id == series.game_id(number):
            return True
        if self.on_stray is None:
            raise InputError(
                f"{self.out / row.log} is not the game that the {self.record.kind}"
                f" schedules there; move it away, {advice}"
            )
        self.on_stray(row)
        return False
