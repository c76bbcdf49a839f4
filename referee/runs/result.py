"""The parts of a result that several kinds of run share: games, forfeits and a base class."""

from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.text import plural
from referee.engine.logs.read import load_log
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.record import RunRecord
from referee.runs.series import Series


class PlayedGame(NamedTuple):
    """A logged game, with its place in its series."""

    number: int
    row: Row
    deal_in_use: bool  # showing this game would give away the deal of one still to be played
    series: Series

    @property
    def deal_name(self) -> str:
        """The name of the game's deal. It is empty unless the deal is from a pool."""
        return self.series.deal_name(self.number)

    @property
    def forfeit_seat(self) -> int | None:
        """A seat that forfeited the game, or None if none did."""
        row = self.row
        culprits = compress(row.players, row.forfeits)
        return row.seats_of(next(culprits))[0] if any(row.forfeits) else None


class RunResult:
    """The base class of the results of a match, a league and a tuning."""

    record: RunRecord

    @property
    def game(self) -> str:
        """The name of the game."""
        return self.record.settings.game

    @property
    def seed(self) -> str:
        """The run's seed, from which all its chance is derived."""
        return self.record.settings.seed

    @property
    def digest(self) -> str | None:
        """The digest of all the logs, once no game is left to play."""
        return self.record.digest


class Forfeits(NamedTuple):
    """How many games one bot forfeited in one way, with the first of them as an example."""

    name: str
    kind: str
    games: int
    first: Row

    @property
    def seat(self) -> int:
        """The seat that forfeited in the first game."""
        return self.first.seats_of(self.name)[0]

    def summary(self, out: Path) -> str:
        """Say who forfeited, how and how often, and name a log. `out` is the run folder."""
        games = plural(self.games, "game")
        return f"{self.name} forfeited {games} ({self.kind}). See {out / self.first.log}"

    def detail(self, out: Path) -> str:
        """Read what went wrong from the first game's log. `out` is the run folder."""
        turns = load_log(out / self.first.log).turns
        return next((t.detail or "" for t in turns if t.forfeit and t.seat == self.seat), "")

    def stderr(self, out: Path) -> bytes:
        """Read what the bot wrote to stderr in the first game."""
        path = RunFiles(out).stderr_path(self.first.id, self.seat)
        return path.read_bytes() if path.is_file() else b""

    def to_json(self) -> dict[str, Any]:
        """Return the count and the first game's log, as `--json` prints them."""
        return {"name": self.name, "kind": self.kind, "games": self.games, "log": self.first.log}


def count_forfeits(row: Row, counts: dict[tuple[str, str], Forfeits]) -> None:
    """Add a game's forfeits to `counts`, which is keyed by bot and kind."""
    for name, kind in zip(row.players, row.forfeits, strict=True):
        if kind:
            so_far = counts.get((name, kind)) or Forfeits(name, kind, 0, row)
            counts[name, kind] = so_far._replace(games=so_far.games + 1)
