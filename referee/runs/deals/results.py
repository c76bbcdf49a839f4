"""How each bot did on each deal of a pool."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.games.scoring import score_game
from referee.runs.deals.pool import DealPool
from referee.runs.tally import Tally, round_points


class DealResult(NamedTuple):
    name: str
    games: int
    tallies: dict[str, Tally]  # of the bots that played it

    def to_json(self) -> dict[str, Any]:
        results = {
            bot: {
                "points": round_points(t.points),
                "wins": t.wins,
                "draws": t.draws,
                "losses": t.losses,
            }
            for bot, t in self.tallies.items()
        }
        return {"deal": self.name, "games": self.games, "results": results}


class DealTallies:
    def __init__(self, pool: DealPool) -> None:
        self._pool = pool
        self._games: dict[int, int] = defaultdict(int)
        self._tallies: dict[int, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))

    def add(
        self, index: int, players: Sequence[str], ranks: Sequence[int], forfeits: Sequence[object]
    ) -> None:
        """Count a game on the pool's deal at `index`."""
        self._games[index] += 1
        tallies = self._tallies[index]
        for name, earned in zip(players, score_game(ranks, forfeits), strict=True):
            tallies[name].count(earned)

    def results(self) -> list[DealResult]:
        """For the deals that have been played, in the pool's order."""
        return [
            DealResult(self._pool.name(index), games, dict(sorted(self._tallies[index].items())))
            for index, games in sorted(self._games.items())
        ]
