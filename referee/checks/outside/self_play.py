"""Plays a bot against itself in an outside game, since no sample bot speaks its protocol."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle
from time import monotonic
from typing import NamedTuple

from referee.base.seeds import Dice, derive
from referee.engine.bot_settings import BotSettings, Params
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Turn
from referee.engine.processes.child import Command
from referee.games.catalog import reference_to
from referee.games.options import Options
from referee.games.outside import OutsideGame
from referee.runs.workers.games import Setup
from referee.runs.workers.single import play_one


class SelfPlayed(NamedTuple):
    """One game of a bot against itself."""

    log: Log
    stderr: dict[int, bytes]

    @property
    def forfeit(self) -> Turn | None:
        """Its first forfeit, if it has one."""
        return next((turn for turn in self.log.turns if turn.forfeit), None)


class SelfPlay(NamedTuple):
    """A bot, and the conditions under which it plays itself."""

    game: OutsideGame
    options: Options
    limits: Limits
    command: Command
    params: Params

    def play(
        self,
        players: int,
        seed: str,
        first_seat: Command | None = None,
    ) -> SelfPlayed:
        """Play one game in a worker. Another bot may take the `first_seat`."""
        names = [f"bot {seat}" for seat in range(players)]
        commands = dict.fromkeys(names, self.command) | {names[0]: first_seat or self.command}
        own = dict.fromkeys(names, BotSettings(self.params))
        setup = Setup(reference_to(self.game), self.options, self.limits, {}, commands, own=own)
        deal = self.game.deal(Dice(seed), players, self.options)
        return SelfPlayed(*play_one(setup, names, seed, deal))


def games_to_try(
    tables: Sequence[int], seed: str, most: int, fewest: int, seconds: float
) -> Iterator[tuple[int, str]]:
    """Yield a table size and a seed for each game. After the `fewest`, it stops when time is up."""
    deadline = monotonic() + seconds
    sizes = cycle(dict.fromkeys((tables[0], *reversed(tables))))
    for number, players in zip(count(), sizes, strict=False):
        if number >= most or (number >= fewest and monotonic() > deadline):
            return
        yield players, derive(seed, f"check {players} {number}")
