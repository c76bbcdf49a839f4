"""The result of a review: what each bot's moves cost it, and its mistakes."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.checks.review.one_log import Choice
from referee.checks.review.playouts import Cost
from referee.stats.intervals import Z95, t_over_z

FEWEST_GAMES = 5  # for an interval that covers how games differ, and not only the playouts' noise


class Mistake(NamedTuple):
    """A move that playouts showed to be worse than another. `cost95` is a margin of error."""

    log: Path
    turn: int
    seat: int
    bot: str
    move: str
    better: str
    cost: float
    cost95: float


class BotReview(NamedTuple):
    """What one bot's moves cost it. `cost` is in game points a game, with the margin `cost95`."""

    games: int
    moves: int  # at which it had a choice
    mistakes: int
    forfeits: int
    cost: float
    cost95: float


@dataclass(frozen=True)
class Review:
    """What `referee review` found. `moves` has the mistakes, worst first."""

    game: str
    games: int
    playouts: int
    bots: dict[str, BotReview]
    moves: list[Mistake]

    def to_json(self) -> dict[str, Any]:
        """Return what `review --json` prints."""
        return {
            **vars(self),
            "bots": {name: bot._asdict() for name, bot in self.bots.items()},
            "moves": [{**move._asdict(), "log": str(move.log)} for move in self.moves],
        }


class BotTally:
    """Adds up one bot's reviewed games."""

    def __init__(self) -> None:
        self._costs: list[float] = []
        self._distinct: dict[object, Cost] = {}
        self._moves = self._mistakes = self._forfeits = 0

    def add(self, key: object, choices: Sequence[Choice], forfeited: bool) -> None:
        """Add the bot's choices in one game. Games with the same `key` are repeats."""
        costs = [choice.verdict.cost for choice in choices]
        total = Cost(math.fsum(c.points for c in costs), math.fsum(c.variance for c in costs))
        self._costs.append(total.points)
        self._distinct[key] = total
        self._moves += len(choices)
        self._mistakes += sum(choice.verdict.mistake is not None for choice in choices)
        self._forfeits += forfeited

    def summarise(self) -> BotReview:
        """Return the totals. A repeated game counts in the cost, but does not narrow its margin."""
        distinct, count = self._distinct.values(), len(self._distinct)
        margin = Z95 * math.sqrt(math.fsum(cost.variance for cost in distinct)) / count
        if count >= FEWEST_GAMES:
            error = statistics.stdev(cost.points for cost in distinct) / math.sqrt(count)
            margin = max(margin, Z95 * t_over_z(count - 1) * error)
        counts = len(self._costs), self._moves, self._mistakes, self._forfeits
        return BotReview(*counts, math.fsum(self._costs) / len(self._costs), margin)
