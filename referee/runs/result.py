"""What the results of several kinds of run have in common."""

from typing import NamedTuple

from referee.runs.folder.rows import Row
from referee.runs.record import RunRecord
from referee.runs.series import Series


class PlayedGame(NamedTuple):
    """A logged game. While `deal_in_use`, showing it would give away a game still to be played."""

    number: int
    row: Row
    deal_in_use: bool
    series: Series

    @property
    def deal_name(self) -> str:
        """Empty unless the deal is from a pool."""
        return self.series.deal_name(self.number)


class RunResult:
    record: RunRecord

    @property
    def game(self) -> str:
        return self.record.settings.game

    @property
    def seed(self) -> str:
        return self.record.settings.seed

    @property
    def digest(self) -> str | None:
        """The digest of all the logs, once no game is left to play."""
        return self.record.digest
