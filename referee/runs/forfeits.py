"""Counts a run's forfeits by bot and kind."""

from pathlib import Path
from typing import Any, NamedTuple

from referee.engine.logs.read import load_log
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row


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
