"""The command `referee rerun`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import plural
from referee.cli import shared
from referee.cli.bot_flags import SetParams, params_by_name
from referee.errors import InputError


def rerun(
    path: Annotated[Path, Argument(metavar="PATH", help="A log, a run, or a folder of logs.")],
    bot: Annotated[
        str | None, Argument(metavar="BOT", help="A bot, as for `referee play`.")
    ] = None,
    seat: Annotated[
        int | None, Option("--seat", metavar="N", help="A log's seat, counting from 0.")
    ] = None,
    name: Annotated[
        str | None,
        Option("--as", metavar="NAME", help="Take the seats of this bot. Default: BOT's name."),
    ] = None,
    turn: Annotated[
        int | None, Option("--turn", metavar="N", min=1, help="Stop at this turn of the log.")
    ] = None,
    debug: Annotated[
        bool, Option("--debug", help="Show the bot's stderr, and for a log its other lines too.")
    ] = False,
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
    patience: Annotated[
        str | None,
        Option(
            "--patience",
            metavar="TIME",
            help="In a run, give up on a move that is so overdue. Default: 60s.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> None:
    """Show where a bot now differs from logged games.

    The bot is sent exactly what that seat was sent, a forfeited turn included, with no clock. It
    lists each move that differs or is illegal, a crash with its stderr, and for a timeout the time
    now taken, and exits 0 for all of those. The game goes on as logged, so after the first
    difference trust only a bot that learns its own moves from the events or the view.

    --set goes over the logged parameters, --memory defaults to the seat's limit, and --turn implies
    its seat. A log with no seed gets a made-up one, and with no times every go shows a full bank.
    --print-input starts BOT only if it speaks another dialect.

    In a run or folder, each game is rerun as far as its first difference. To forfeit just as in the
    log is no difference. If the run let a process play several games, so does the rerun, except
    with --debug. A difference is only listed if a new process has it too.

    --json prints game, bot, seat, turns, answered, same, first_difference, stderr, a fault (turn,
    kind, detail) and a timeout (turn, ms, allowed_ms) or nulls, the last reply, and differences
    (turn, move, logged, forfeit, illegal, note, ms). For a run it prints bot, as, the number
    different, and games (log, first_difference, difference, seat, fault, timeout).

    Examples:
      referee rerun my-match my_bot --as old
      referee rerun game.yaml bot.py --turn 12 --debug
      referee rerun game.yaml --seat 0 --print-input > input.txt
    """
    from referee.base.units import parse_time
    from referee.checks.rerun_games import PATIENCE, GameRerun, RerunBot, rerun_games
    from referee.cli.rerun_log import choose_seats, print_seat_input, rerun_one
    from referee.engine.bot_settings import read_bot_flags
    from referee.engine.game_process import find_game
    from referee.engine.logs.read import load_log
    from referee.engine.replay import check_seat, game_of, judge
    from referee.output.terminal.progress import ProgressBar
    from referee.output.terminal.rerun import print_games_rerun
    from referee.output.terminal.traffic import print_last_stderr

    given = find_game(game) if game else None
    flags = read_bot_flags({"memory": memory}, params_by_name(set_params))
    is_folder = path.is_dir()
    workspaces = shared.workspaces()
    hidden = path if is_folder else None
    tested = RerunBot(bot, workspaces, flags, sandbox, python, hidden) if bot else None
    if seat is not None and name is not None:
        raise InputError("--seat and --as both say whose place to take; give only one of the two")
    if is_folder and (print_input or seat is not None):
        flag = "--print-input" if print_input else "--seat"
        raise InputError(f"{flag} is for one log, and {path} is a folder; for a run, use --as NAME")
    if not is_folder:
        log = load_log(path)
        rules = game_of(log, str(path), given)
        if seat is not None:
            check_seat(log, seat)
        judge(log, rules, str(path))
        if turn and turn > len(log.turns):
            raise InputError(f"there is no turn {turn}: the log has {len(log.turns)}")
        if log.seed is None:
            shared.note(f"warning: {path} has no seed, so the bot's is made up")
        seats = choose_seats(path, log, rules, tested, name, turn) if seat is None else [seat]
        if print_input and seats[1:]:
            raise InputError(f"that bot has {plural(len(seats), 'seat')}; choose one with --seat")
        if print_input:
            with workspaces:
                return print_seat_input(log, rules, seats[0], turn, tested, flags, json)
        if tested and not seats[1:]:
            with workspaces:
                return rerun_one(log, rules, seats[0], turn, tested, debug, json)
    if tested is None:
        raise InputError("name a BOT to send the input to, or add --print-input to see it")
    with workspaces, ProgressBar() as bar:

        def done(each: GameRerun) -> None:
            if debug and each.rerun.stderr:
                bar.clear()
                print_last_stderr(f"the bot in {each.log}", each.rerun.stderr)

        result = rerun_games(
            path,
            tested,
            name,
            patience_ms=parse_time(patience or PATIENCE),
            given=given,
            last_turn=turn,
            jobs=jobs,
            done=done,
            fresh=debug,  # so that each game shows all that the bot says as it starts
            progress=bar.counter("rerunning"),
        )
    if json:
        return shared.print_json(result.to_json())
    passed_on = [("--game", game), ("--memory", memory), ("--python", python)]
    passed_on += [("--set", each) for each in set_params or ()]
    words = [word for flag, value in passed_on if value for word in (flag, value)]
    return print_games_rerun(result, [str(bot), *words, *["--sandbox"] * sandbox], turn)
