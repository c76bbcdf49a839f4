"""Finds out, before any play, whether a bot suits the game and takes its parameters."""

from collections.abc import Iterable
from dataclasses import replace

from referee.base.bot_settings import Params
from referee.base.clock import Clock
from referee.base.limits import Limits
from referee.engine.dialects import find_dialect
from referee.engine.game_process import find_game
from referee.engine.position import Position
from referee.engine.processes.child import Command
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import call_in_worker
from referee.engine.seats import ProcessSeat
from referee.errors import BotFault, BuildError, ParameterRefused
from referee.games import Dice, Game, Options
from referee.games.catalog import reference_to


def vet(
    name: str, command: Command, game: Game, options: Options, limits: Limits, *params: Params
) -> None:
    """Raises `BuildError`. A bot that fails in any other way is left to forfeit its games."""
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
        if why := call_in_worker(_refusal, command, reference_to(game), options, limits, params):
            raise BuildError(f"{name}: {why}")


def _refusal(
    command: Command, reference: str, options: Options, limits: Limits, param_sets: Iterable[Params]
) -> str | None:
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
