"""The command `referee play`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.run_flags import with_game_flags
from referee.runs.options import Observer, RunOptions


class _Warnings(Observer):
    """Prints warnings. One game is over too soon to need any other progress."""

    def warn(self, message: str) -> None:
        shared.note(f"warning: {message}")


@with_game_flags
def play(
    game: shared.GameName,
    bots: Annotated[
        list[str],
        Argument(
            metavar="BOT",
            help="The bots, in the order of their seats. In a team game, give one for each side.",
        ),
    ],
    deal: Annotated[
        Path | None,
        Option("--deal", metavar="FILE", help="Play the deal in this file, which may be a log."),
    ] = None,
    from_log: Annotated[
        Path | None, Option("--from", metavar="LOG", help="Play on from a turn of this log.")
    ] = None,
    turn: Annotated[
        int | None,
        Option("--turn", metavar="N", help="With --from, the first turn that the bots play."),
    ] = None,
    log: Annotated[
        Path | None,
        Option(
            "--log",
            metavar="FILE",
            help="Where to write the log. Default: a new folder in referee-out/.",
        ),
    ] = None,
    debug: Annotated[
        bool, Option("--debug", help="Show every line to and from the bots, and their stderr.")
    ] = False,
    json: shared.Json = False,
    *,
    options: RunOptions,
) -> None:
    """Play one game.

    Every command takes a BOT in any of these forms:
      random                A sample bot, from `referee bots`
      bot.py                A source file or an executable
      my_bot, my_bot.zip    A folder or an archive
      "python bot.py -d 3"  A command line, in quotes
      my_bot@HEAD           A path, as it was at a git revision
      uci:BOT, gtp:BOT      A chess engine, or a Go engine
      aigaming:BOT          A bot that was written for aigaming.com
      NAME=BOT              Any of these, under a name that you choose

    To take a seat yourself, give `human` as a bot. You have no clock. Type a move, or type ? to
    list the legal moves and then a number such as #2. If your move is illegal, you are told why and
    asked again.

    With --from, the game takes its deal, its options and the turns before --turn from a log. Each
    bot starts with a full clock. When it is first asked to move, it is sent all the events so far,
    including the moves of its own seat.

    What a bot writes to stderr is saved beside the log, in a file such as game.seat0.txt. --json
    prints the log.

    Examples:
      referee play {game} random random --seed 7
      referee play {game} "Mine=python bot.py --depth 3" random --debug
      referee play {game} human random
      referee play {game} human expert --from game.yaml --turn 12
    """
    from referee.base.files import new_output_folder, write_whole
    from referee.engine.game_process import find_game
    from referee.games.sides import seat_labels
    from referee.output.terminal.traffic import TrafficPrinter, print_last_stderr
    from referee.runs.one_game import (
        prepare_game,
        prepare_log,
        save_game,
        stderr_beside,
        writes_beside,
    )
    from referee.runs.programs import Run

    with shared.workspaces() as workspaces:
        run = Run(find_game(game), options, _Warnings(), workspaces)
        ready = prepare_game(run, bots, deal, from_log, turn)
        for name, choice in ready.choices.items():
            shared.note(f"{name} runs {choice}")
        path = log or new_output_folder(f"play-{ready.game.name}") / "game.yaml"
        prepare_log(path, from_log)
        is_rewritten = path.exists()
        workspaces.keep_in = writes_beside(path)
        person = None
        if ready.has_person:
            from referee.output.terminal.person import Person

            person = Person(ready, sys.stderr if json else sys.stdout)
        labels = seat_labels(ready.seat_names, ready.sides)
        traffic = TrafficPrinter(labels)
        try:
            played, stderr = ready.play(traffic if debug else None, person, _import_for_later)
        except BaseException:
            if log is None:
                with suppress(OSError):
                    path.parent.rmdir()
            raise
        finally:
            traffic.finish()
        save_game(path, played)
    from referee.output.terminal import game as screen

    if json:
        shared.print_json(played.to_json())
    else:
        screen.print_finished_game(played, ready.game)
    for taken in played.turns:
        if taken.forfeit and not debug:
            print_last_stderr(labels[taken.seat], stderr.get(taken.seat, b""))
    for seat, said in stderr.items():
        kept = stderr_beside(path, seat, is_rewritten)
        write_whole(kept, said)
        shared.note(f"stderr of {labels[seat]}: {kept}")
    if json:
        shared.note(f"log: {path}")
    else:
        screen.print_paths(played, ready.game, path)


def _import_for_later() -> None:
    """Import what is needed after the game, while this process would only wait for the bots."""
    import referee.engine.logs.write
    import referee.output.terminal.game  # noqa: F401
