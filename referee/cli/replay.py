"""The command `referee replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.errors import InputError


def replay(
    log: Annotated[Path, Argument(metavar="LOG", help="A game's YAML log.")],
    step: Annotated[
        bool, Option("--step", help="Show one turn at a time. The arrow keys go forward and back.")
    ] = False,
    seat: Annotated[
        int | None,
        Option(
            "--seat", metavar="N", help="Show only what this seat could see. Seats count from 0."
        ),
    ] = None,
    html: Annotated[
        Path | None,
        Option(
            "--html",
            metavar="FILE",
            help="Write a web page that shows the game, and works offline.",
        ),
    ] = None,
    game: shared.GameFile = None,
) -> None:
    """Watch a logged game.

    It prints every turn, unless you give --step or --html. No bot is started.

    Examples:
      referee replay game.yaml --step
      referee replay game.yaml --seat 0
      referee replay game.yaml --html game.html
    """
    from referee.base.files import write_whole
    from referee.base.text import printable
    from referee.base.textfile import decode_own_file
    from referee.base.yaml_reader import read_bytes
    from referee.engine.game_process import find_game
    from referee.engine.logs.read import parse_log, unknown_key_warnings
    from referee.engine.replay import check_seat, game_of

    if log.is_dir():
        raise InputError(
            f"{log} is a folder, and `replay` takes one log. A run keeps its logs in games/, and"
            " `referee report` makes a site with all their replays"
        )
    source = read_bytes(log, str(log))  # once, since it may be a pipe
    played = parse_log(decode_own_file(source), str(log))
    for warning in unknown_key_warnings(played, str(log)).values():
        shared.note(warning)
    rules = game_of(played, str(log), find_game(game) if game else None)
    if seat is not None:
        check_seat(played, seat)
    if html:
        from referee.output.site.replay_page import replay_page
        from referee.output.terminal.progress import ProgressBar
        from referee.runs.folder.own_files import PAGE, prepare_to_write

        with ProgressBar() as bar:
            count = bar.counter("drawing", "turns")
            page = replay_page(played, rules, str(log), source=source, seat=seat, progress=count)
        prepare_to_write(html, PAGE)
        write_whole(html.resolve(), page)
        print(printable(str(html)))
        return
    from referee.output.terminal.game import screens
    from referee.output.terminal.stepper import show

    show(screens(played, rules, str(log), seat), by_key=step)
