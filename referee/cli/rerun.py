"""The command `referee rerun`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.base.text import plural
from referee.cli import shared
from referee.cli.bot_flags import SetParams, params_by_name
from referee.errors import InputError


def rerun(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A log, a folder of logs, or a run's folder.")
    ],
    bot: Annotated[
        str | None,
        Argument(metavar="BOT", help="The bot. `referee play --help` lists the ways to name one."),
    ] = None,
    seat: Annotated[
        int | None,
        Option(
            "--seat",
            metavar="N",
            help="For one log, the seat that the bot takes. Seats count from 0.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option(
            "--as",
            metavar="NAME",
            help="Take the seats of the bot that has this name in the logs. Default: BOT's own"
            " name.",
        ),
    ] = None,
    turn: Annotated[
        int | None,
        Option(
            "--turn",
            metavar="N",
            min=1,
            help="Rerun up to this turn of the log, as the seat that played it.",
        ),
    ] = None,
    debug: Annotated[
        bool,
        Option(
            "--debug", help="Show the bot's stderr. For one log, also show its input and output."
        ),
    ] = False,
    print_input: Annotated[
        bool,
        Option(
            "--print-input",
            help="Print the lines that the seat was sent, and do nothing else. BOT is needed only"
            " for an engine that speaks another protocol.",
        ),
    ] = False,
    game: shared.GameFile = None,
    json: shared.Json = False,
    set_params: SetParams = None,
    memory: Annotated[
        str | None,
        Option(
            "--memory",
            metavar="[NAME=]SIZE",
            help="The most memory that the bot may use. Default: the limit in the log.",
        ),
    ] = None,
    patience: Annotated[
        str | None,
        Option(
            "--patience",
            metavar="TIME",
            help="For a run, how long past its time limit to wait for a move. Default: 60s.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> None:
    """Show where a bot now differs from logged games.

    The bot is sent exactly what one seat was sent in the logged game, with no clock running. The
    command lists each move that differs or is illegal, and shows any crash with its stderr. If the
    seat ran out of time in the log, it says how long that move takes now. The exit status is 0 in
    all these cases.

    The game always goes on as it was logged. A bot that remembers its own answers may therefore be
    confused after its first different move. A bot that relies on the view and the events is not.

    For a run or a folder of logs, each game is rerun up to its first difference. A forfeit that is
    also in the log does not count as a difference. If the run reused processes, the rerun does too,
    unless you give --debug. A difference is listed only if a new process shows it as well.

    The bot gets the parameters in the log, and --set overrides them. If the log has no seed, the
    bot gets a made-up one. If the log has no times, the bot is told at each turn that its bank is
    full.

    For one log, --json prints:
      game, bot, seat   What was rerun
      turns, answered   How many turns the seat had, and how many it answered
      same              Whether the bot played as in the log
      first_difference  The first turn at which it did not, or null
      differences       Each has turn, move, logged, forfeit, illegal, note, ms
      last              Its last answer, with the same fields
      fault             Null, or the turn, kind and detail of a failure
      timeout           Null, or the turn, ms and allowed_ms of a logged timeout
      stderr            What the bot wrote to stderr

    For a run or a folder, --json prints:
      bot, as    The bot's name, and the name whose seats it took
      different  How many games differ
      games      Each has log, seat, first_difference, difference, fault, timeout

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
