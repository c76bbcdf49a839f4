"""What the results of several kinds of run take from their record."""

from referee.runs.record import RunRecord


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
