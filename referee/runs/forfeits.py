"""Counts a run's forfeits by bot and kind."""

from typing import Any, NamedTuple

from referee.store.rows import Row


class Forfeits(NamedTuple):
    """One bot's forfeits of one kind, with the first game that shows it."""

    name: str
    kind: str
    games: int
    first: Row

    @property
    def game_id(self) -> str:
        return self.first.id

    @property
    def seat(self) -> int:
        return self.first.seats_of(self.name)[0]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "games": self.games, "log": self.first.log}


def count_forfeits(row: Row, counts: dict[tuple[str, str], Forfeits]) -> None:
    for name, kind in zip(row.players, row.forfeits, strict=True):
        if kind:
            so_far = counts.get((name, kind)) or Forfeits(name, kind, 0, row)
            counts[name, kind] = so_far._replace(games=so_far.games + 1)
