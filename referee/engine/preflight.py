"""Checks on a bot before a run: that it suits the game, and that it can play a test game."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from referee.engine.bot_settings import NO_PARAMS, Params
from referee.engine.dialects import find_dialect
from referee.engine.dialects.interface import SetupRefused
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
from referee.errors import BotFault, BuildError, InputError, ParameterRefused
from referee.games import Dice, Game
from referee.games.catalog import GameReference, reference_to
from referee.games.interface import Deal
from referee.games.options import Options
from referee.games.outside import OutsideGame

# A bot that thinks for long is not made to finish the game.
LONGEST_TEST_SECONDS = 2.0
TEST_GAME_SEED = "trial"  # test games are dealt from this exact string


def check_compatible(
    name: str,
    command: Command,
    game: Game,
    options: Options,
    limits: Limits,
    *params: Params,
    is_proven: bool = False,
) -> None:
    """Raise `BuildError` if a bot cannot play the game under these conditions, with its `params`.

    A bot that fails in any other way is left to forfeit its games. One that `is_proven`, such as by
    having joined a run already, is refused only for its dialect or a parameter that it refuses.
    """
    dialect = find_dialect(command.dialect)
    is_outside = isinstance(game, OutsideGame)
    if is_outside and limits.adjudicates:
        raise InputError(
            f"{game.name} cannot be adjudicated, since only its own program can end a game;"
            f" leave out {limits.adjudication_in_words()}"
        )
    may_speak_xboard = game.name == "chess" and not (is_proven or is_outside)
    if dialect.game is None and not may_speak_xboard:
        return
    if dialect.game and not isinstance(game, dialect.game):
        raise BuildError(
            f"{name}: a bot that speaks {command.dialect} plays only the built-in game"
            f" {dialect.game.name}, and not {game.name}"
        )
    if any(params) or not (is_proven or dialect.host):
        limits, param_sets = replace(limits, clock=True), params or [NO_PARAMS]
        if why := call_in_worker(
            _find_refusal, command, reference_to(game), options, limits, param_sets, is_proven
        ):
            raise BuildError(f"{name}: {why}")


def _find_refusal(
    command: Command,
    reference: GameReference,
    options: Options,
    limits: Limits,
    param_sets: Iterable[Params],
    is_proven: bool,
) -> str | None:
    """Start the bot with each set of parameters, and return the reason if it cannot play so."""
    take_cores(limits.cores)  # an engine may choose its threads by the cores that it sees
    dialect = find_dialect(command.dialect)
    game = find_game(reference)
    position = Position(game, game.deal(Dice(""), 2, options), 2, options)
    seat = ProcessSeat(command, limits, Supervisor())
    for params in param_sets:
        try:
            if not is_proven:
                dialect.check_setup(params, limits)
            seat.begin(position.start_for(0, "", (), params, [Clock(limits)] * 2))
            if not is_proven:
                dialect.check_setup(seat.bot.dialect.settings(), limits)
        except ParameterRefused as fault:
            return fault.detail
        except BotFault as fault:
            return None if is_proven else _setup_problem(fault, is_engine=bool(dialect.game))
        finally:
            seat.close(grace=0)
    return None


def _setup_problem(fault: BotFault, is_engine: bool) -> str | None:
    """Say what to mend, if a failure to start comes from the set-up and not from the bot."""
    from referee.engine.wrong_dialect import XBOARD_HINT

    if XBOARD_HINT in fault.detail:
        return XBOARD_HINT
    if is_engine and fault.kind == "memory":
        return f"it {fault.detail} to start; raise --memory"
    return fault.detail if isinstance(fault, SetupRefused) else None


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
