"""A bot's game against itself before a run, to see whether it can play at all."""

import time
from typing import NamedTuple

from referee.base.bot_settings import Params
from referee.base.limits import Limits
from referee.engine.game_process import find_game
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.seats import ProcessSeat, TimedAnswer
from referee.errors import BotFault
from referee.games import Deal, Options

# A bot that thinks for long is not made to finish the game.
_LONGEST_SECONDS = 2.0
SEED = "trial"


class TrialGame(NamedTuple):
    """What to try. The bot takes every seat."""

    name: str
    command: Command
    limits: Limits
    params: Params


class TrialOutcome(NamedTuple):
    """The bot's first forfeit, if it had one, and what that seat wrote to stderr."""

    moved: bool
    forfeit: str | None = None
    detail: str = ""
    stderr: str = ""


class _Over(Exception):
    """The trial has shown what it can."""


class _Trial:
    def __init__(self) -> None:
        self.result = TrialOutcome(moved=False)
        self.deadline = time.monotonic() + _LONGEST_SECONDS
        self.answers = 0


class _TrialSeat(ProcessSeat):
    trial: _Trial

    def choose(self) -> TimedAnswer:
        trial = self.trial
        if trial.answers and time.monotonic() > trial.deadline:
            raise _Over
        chosen = super().choose()
        trial.answers += 1
        return chosen

    def leave(self, fault: BotFault, at_start: bool) -> None:
        super().leave(fault, at_start)
        trial, said = self.trial, self.take_stderr().decode(errors="replace")
        moves = trial.answers - (fault.kind == "illegal")
        trial.result = TrialOutcome(moves > 0, fault.kind, fault.detail, said)
        raise _Over


def serve_trials(
    channel: Channel, game_reference: str, deal: Deal, table: int, options: Options, cores: int
) -> None:
    """In a worker, send a `TrialOutcome` for each `TrialGame`."""
    take_cores(cores)
    game, supervisor = find_game(game_reference), Supervisor()
    for _, command, limits, params in channel:
        trial, position = _Trial(), Position(game, deal, table, options)
        seats = [_TrialSeat(command, limits, supervisor) for _ in position.sides]
        for seat in seats:
            seat.trial, seat.params = trial, params
        try:
            play_game(position, seats, SEED)
        except _Over:
            pass
        finally:
            for seat in seats:
                seat.close(grace=0)
        channel.send(trial.result)
