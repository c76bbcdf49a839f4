"""Checks on a bot before a run: that it suits the game, and that it can play a test game."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from referee.engine.bot_settings import Params
from referee.engine.dialects import find_dialect
from referee.engine.game_process import find_game
from referee.engine.limits import Clock, Limits
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import call_in_worker
from referee.engine.seats import ProcessSeat, TimedAnswer
from referee.errors import BotFault, BuildError, ParameterRefused
from referee.games import Dice, Game
from referee.games.catalog import GameReference, reference_to
from referee.games.interface import Deal
from referee.games.options import Options

# A bot that thinks for long is not made to finish the game.
LONGEST_TEST_SECONDS = 2.0
TEST_GAME_SEED = "trial"  # test games are dealt from this exact string


def check_compatible(
    name: str, command: Command, game: Game, options: Options, limits: Limits, *params: Params
) -> None:
    """Raise `BuildError` if a bot's dialect cannot play the game, or it refuses its `params`.

    A bot that fails in any other way is left to forfeit its games.
    """
    dialect = find_dialect(command.dialect)
    if dialect.game is None:
        return
    if not isinstance(game, dialect.game):
        raise BuildError(
            f"{name}: a bot that speaks {command.dialect} plays only the built-in game"
            f" {dialect.game.name}, and not {game.name}"
        )
    if any(params):
        limits = replace(limits, clock=True)
        if why := call_in_worker(
            _find_refused_parameter, command, reference_to(game), options, limits, params
        ):
            raise BuildError(f"{name}: {why}")


def _find_refused_parameter(
    command: Command,
    reference: GameReference,
    options: Options,
    limits: Limits,
    param_sets: Iterable[Params],
) -> str | None:
    """Start the bot with each set of parameters, and return its reason if it refuses one."""
    game = find_game(reference)
    position = Position(game, game.deal(Dice(""), 2, options), 2, options)
    seat = ProcessSeat(command, limits, Supervisor())
    for params in param_sets:
        try:
            seat.begin(position.start_for(0, "", (), params, [Clock(limits)] * 2))
        except BotFault as fault:
            return fault.detail if isinstance(fault, ParameterRefused) else None
        finally:
            seat.close(grace=0)
    return None


class TestGame(NamedTuple):
    """A bot's game against itself before a run, to see whether it can play at all."""

    name: str
    command: Command
    limits: Limits
    params: Params


class TestGameOutcome(NamedTuple):
    """How a test game went: whether the bot moved, its first forfeit, and that seat's stderr."""

    moved: bool
    forfeit: str | None = None
    detail: str = ""
    stderr: str = ""


class _Over(Exception):
    """Ends a test game once it has shown all that it can."""


class _Progress:
    """What the seats of one test game share."""

    def __init__(self) -> None:
        self.result = TestGameOutcome(moved=False)
        self.deadline = time.monotonic() + LONGEST_TEST_SECONDS
        self.answers = 0


class _TestSeat(ProcessSeat):
    """A bot's seat in a test game, which ends at the first forfeit or when its time is up."""

    progress: _Progress

    def choose(self) -> TimedAnswer:
        progress = self.progress
        if progress.answers and time.monotonic() > progress.deadline:
            raise _Over
        chosen = super().choose()
        progress.answers += 1
        return chosen

    def leave(self, fault: BotFault, at_start: bool) -> None:
        super().leave(fault, at_start)
        progress, said = self.progress, self.take_stderr().decode(errors="replace")
        moves = progress.answers - (fault.kind == "illegal")
        progress.result = TestGameOutcome(moves > 0, fault.kind, fault.detail, said)
        raise _Over


def serve_test_games(
    channel: Channel, game_reference: str, deal: Deal, table: int, options: Options, cores: int
) -> None:
    """In a worker, play each `TestGame` in the channel and send back its `TestGameOutcome`."""
    take_cores(cores)
    game, supervisor = find_game(game_reference), Supervisor()
    for _, command, limits, params in channel:
        progress, position = _Progress(), Position(game, deal, table, options)
        seats = [_TestSeat(command, limits, supervisor) for _ in position.sides]
        for seat in seats:
            seat.progress, seat.params = progress, params
        try:
            play_game(position, seats, TEST_GAME_SEED)
        except _Over:
            pass
        finally:
            for seat in seats:
                seat.close(grace=0)
        channel.send(progress.result)
