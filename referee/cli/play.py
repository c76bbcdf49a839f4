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
        list[str], Argument(metavar="BOT", help="The bots, in seat order; one for each side.")
    ],
    deal: Annotated[
        Path | None, Option("--deal", metavar="FILE", help="Play this deal, or this log's.")
    ] = None,
    from_log: Annotated[
        Path | None, Option("--from", metavar="LOG", help="Play on from a turn of this log.")
    ] = None,
    turn: Annotated[
        int | None, Option("--turn", metavar="N", help="With --from, the first turn to play anew.")
    ] = None,
    log: Annotated[
        Path | None,
        Option("--log", metavar="FILE", help="Where to write the log. Default: in referee-out/."),
    ] = None,
    debug: Annotated[bool, Option("--debug", help="Show the wire and the bots' stderr.")] = False,
    json: shared.Json = False,
    *,
    options: RunOptions,
) -> None:
    """Play one game.

    A BOT is a name from `referee bots`, a source file, an executable, a folder, an archive or a
    command line in quotes. PATH@REV is a git revision, and uci:BOT, gtp:BOT or aigaming:BOT speaks
    that dialect. NAME=BOT names it.

    `human` takes a seat with no clock. Type a move or its number, such as #2; ? lists them. After a
    mistake you are told why and asked again.

    With --from, the deal, the options and the turns before --turn are the log's. Each bot is told
    of those turns, its own seat's included, when it is first asked to move. Its clock starts full.

    What a bot writes to stderr goes beside the log, as NAME.seat0.txt. --json prints the log.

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
