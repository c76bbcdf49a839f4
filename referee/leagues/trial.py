"""An upload that builds may still be broken, so it is tried before it replaces a good version."""

from referee.base.bot_settings import NO_SETTINGS
from referee.base.seeds import Dice, new_seed
from referee.catalog import reference_to, running
from referee.errors import BuildError
from referee.games import Game
from referee.leagues.record import LeagueRecord
from referee.processes.child import Command
from referee.runner.games import Setup
from referee.runner.single import play_one


def trial_failure(
    game: Game, record: LeagueRecord, name: str, command: Command
) -> BuildError | None:
    """Why it manages no move at all in a game against itself, which counts for nothing."""
    settings, seed = record.settings, new_seed()
    with running(game):
        deal = game.deal(Dice(seed), record.table, settings.options)
    # In a game with secrets, its stderr must not be able to tell its author a deal of the pool.
    if settings.deals and not game.hidden_information:
        deal = settings.deals[0].deal
    sides = [f"{name} {side}" for side in range(1, record.table + 1)]
    commands = dict.fromkeys(sides, command)
    own = dict.fromkeys(sides, record.own.get(name, NO_SETTINGS))
    setup = Setup(reference_to(game), settings.options, settings.limits, {}, commands, own=own)
    log, stderr = play_one(setup, sides, seed, deal)
    fault = next((turn for turn in log.turns if turn.forfeit), None)
    if fault is None or any(turn.move and not turn.forfeit for turn in log.turns):
        return None
    said = stderr.get(fault.seat, b"").decode(errors="replace")
    cause = f"{name}: it made no move in a trial game ({fault.forfeit})"
    return BuildError(cause, f"{fault.detail}\n{said}".strip())
