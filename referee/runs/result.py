"""What the results of several kinds of run have in common."""

from pathlib import Path
from typing import Any, NamedTuple

from referee.engine.logs.read import load_log
from referee.runs.folder.files import RunFiles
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


class Forfeits(NamedTuple):
    """One bot's forfeits of one kind, with the first game that shows it."""

    name: str
    kind: str
    games: int
    first: Row

    @property
    def seat(self) -> int:
        return self.first.seats_of(self.name)[0]

    def detail(self, out: Path) -> str:
        """What the first game's log says of it."""
        turns = load_log(out / self.first.log).turns
        return next((t.detail or "" for t in turns if t.forfeit and t.seat == self.seat), "")

    def stderr(self, out: Path) -> bytes:
        """What the bot wrote in that game."""
        path = RunFiles(out).stderr_path(self.first.id, self.seat)
        return path.read_bytes() if path.is_file() else b""

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "games": self.games, "log": self.first.log}


def count_forfeits(row: Row, counts: dict[tuple[str, str], Forfeits]) -> None:
    for name, kind in zip(row.players, row.forfeits, strict=True):
        if kind:
            so_far = counts.get((name, kind)) or Forfeits(name, kind, 0, row)
            counts[name, kind] = so_far._replace(games=so_far.games + 1)
