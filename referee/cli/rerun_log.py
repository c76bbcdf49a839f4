"""What `referee rerun` does with one seat of one log."""

import sys
from functools import partial
from pathlib import Path

from referee.checks.rerun import apply_bot_flags, rerun_seat, seat_input
from referee.checks.rerun_games import RerunBot, unknown_player_error
from referee.checks.rerun_worker import seats_named
from referee.cli import shared
from referee.engine.bot_settings import BotFlags
from referee.engine.dialects import find_dialect
from referee.engine.dialects.interface import OUTSIDE_TERMS, Terms
from referee.engine.logs.model import Log
from referee.engine.processes.child import NATIVE_DIALECT
from referee.errors import InputError
from referee.games import Game
from referee.output.terminal.rerun import print_rerun
from referee.output.terminal.traffic import TrafficPrinter, print_last_stderr


def choose_seats(
    path: Path, log: Log, game: Game, bot: RerunBot | None, name: str | None, turn: int | None
) -> list[int]:
    """Return the seats that --as or --turn points to, or else those with the bot's own name."""
    if turn and name in (None, log.names[mover := log.turns[turn - 1].seat]):
        return [mover]
    if name is None and bot is None:
        raise InputError("say which seat, with --seat N, --as NAME or --turn N")
    name = bot.source(game).name if name is None and bot else str(name)
    if seats := seats_named(log, name):
        return seats
    raise unknown_player_error(name, log.names, path)


def rerun_one(
    log: Log, game: Game, seat: int, turn: int | None, bot: RerunBot, debug: bool, json: bool
) -> None:
    """Rerun one seat, and print where the bot's moves differ from the log's."""
    source, job = bot.source(game), bot.job(log, game, seat, turn)
    terms = OUTSIDE_TERMS if log.program else find_dialect(job.command.dialect).terms
    traffic = TrafficPrinter([source.name])
    result = rerun_seat(
        job, game, partial(_say_waiting, terms), partial(traffic, 0) if debug else None
    )
    traffic.finish()
    if json:
        shared.print_json({"game": game.name, "bot": source.name, **result.to_json()})
        return
    print_rerun(source.name, result, terms, turn)
    went_wrong = result.fault or result.timeout or any(reply.illegal for reply in result.replies)
    if went_wrong and not debug:
        sys.stdout.flush()
        print_last_stderr(source.name, result.stderr)


def print_seat_input(
    log: Log,
    game: Game,
    seat: int,
    turn: int | None,
    bot: RerunBot | None,
    flags: BotFlags,
    json: bool,
) -> None:
    """Print exactly what a seat was sent, up to `turn`."""
    if bot and (dialect := bot.source(game).recipe.dialect) != NATIVE_DIALECT:
        # What another dialect sends may depend on the replies, so the bot has to run.
        traffic: list[tuple[str, bytes]] = []
        waiting = partial(_say_waiting, find_dialect(dialect).terms)
        rerun_seat(
            bot.job(log, game, seat, turn), game, waiting, lambda w, d: traffic.append((w, d))
        )
        sent = b"".join(data for way, data in traffic if way == ">").decode(errors="replace")
    else:
        sent = seat_input(apply_bot_flags(log, seat, flags)[0], game, seat, turn)
    if json:
        shared.print_json({"input": sent})
    else:
        sys.stdout.buffer.write(sent.encode())


def _say_waiting(terms: Terms, turn: int) -> None:
    awaited = f"`{terms.move}` at turn {turn}" if turn else f"`{terms.ready}`"
    shared.note(f"Still waiting for {awaited}; does the bot flush stdout? Ctrl-C stops.")
