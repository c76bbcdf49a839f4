"""referee rerun"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.bot_flags import SetParams, params_by_name
from referee.errors import InputError


def rerun(
    log: Annotated[Path, Argument(metavar="LOG", help="A game's YAML log.")],
    seat: Annotated[int, Option("--seat", metavar="N", help="The seat, counting from 0.")],
    bot: Annotated[
        str | None, Argument(metavar="BOT", help="A bot, as for `referee play`.")
    ] = None,
    print_input: Annotated[
        bool, Option("--print-input", help="Only print what the seat was sent. Needs no BOT.")
    ] = False,
    game: shared.GameFile = None,
    json: shared.Json = False,
    set_params: SetParams = None,
    memory: Annotated[
        str | None,
        Option("--memory", metavar="[NAME=]SIZE", help="The bot's memory. Default: the log's."),
    ] = None,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> None:
    """Show where a bot would now choose differently in a logged game.

    The bot is sent exactly what that seat was sent, with no clock; --set goes over the logged
    parameters. The game goes on as logged, whatever the bot answers.

    Examples:
      referee rerun game.yaml bot.py --seat 0
      referee rerun game.yaml --seat 0 --print-input > input.txt
    """
    from referee.base.bot_settings import read_bot_flags
    from referee.bots.build import build, open_sandbox
    from referee.bots.finder import Finder
    from referee.bots.interpreter import chosen_python
    from referee.bots.spec import load, resolve
    from referee.catalog import find_game
    from referee.check.rerun import rerun_seat, seat_input, with_flags
    from referee.engine.replay import check_seat, game_of, judge
    from referee.logs.read import load_log
    from referee.terminal.check import print_rerun
    from referee.terminal.traffic import print_last_stderr

    played = load_log(log)
    rules = game_of(played, str(log), find_game(game) if game else None)
    check_seat(played, seat)
    judge(played, rules, str(log))
    if played.seed is None:
        shared.note(f"warning: {log} has no seed, so the one in `start` is made up")
    flags = read_bot_flags({"memory": memory}, params_by_name(set_params))
    if print_input:
        sent = seat_input(with_flags(played, seat, flags)[0], rules, seat)
        if json:
            shared.print_json({"input": sent})
        else:
            sys.stdout.buffer.write(sent.encode())
        return
    if bot is None:
        raise InputError("name a BOT to send the input to, or add --print-input to see it")
    source = load(resolve(bot, rules.name), alone=sandbox, finder=Finder(chosen_python(python)))
    played, limits = with_flags(played, seat, flags, source)
    command = build(source, limits.memory_mb, open_sandbox() if sandbox else None)
    result = rerun_seat(played, rules, seat, command, limits, _say_waiting)
    if json:
        shared.print_json(
            {"game": rules.name, "bot": source.name, "seat": seat, **result.to_json()}
        )
        return
    print_rerun(source.name, result)
    if result.fault or any(reply.illegal for reply in result.replies):
        sys.stdout.flush()
        print_last_stderr(source.name, result.stderr)


def _say_waiting(turn: int) -> None:
    awaited = f"a move at turn {turn}" if turn else "`ready`"
    shared.note(f"Still waiting for {awaited}; does the bot flush stdout? Ctrl-C stops.")
