"""referee report"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.base.text import counted, printable
from referee.cli import shared


def report(
    out: Annotated[Path, Argument(metavar="OUT", help="The folder of a match or contest.")],
    entrant: Annotated[
        str | None,
        Option(
            "--entrant",
            metavar="NAME",
            help="Instead, make this bot's private bundle, with its build output and stderr.",
        ),
    ] = None,
    until: Annotated[
        str | None,
        Option("--until", metavar="STAGE[/ROUND]", help="Show the contest as it stood after that."),
    ] = None,
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Make a site for a match or contest, finished or not.

    OUT/site works from disk and on any static host. It holds nothing private, and no game whose
    deal is still to be played again.

    Examples:
      referee report spring-cup
      referee report spring-cup --until finals/1
      referee report spring-cup --entrant "Night Owls"
    """
    from referee.catalog import find_game
    from referee.terminal.progress import ProgressBar
    from referee.viewer.bundle import build_bundle
    from referee.viewer.site import build_site

    given = find_game(game) if game else None
    if entrant is not None:
        built = build_bundle(out, entrant, given, until)
    else:
        with ProgressBar() as bar:

            def show(done: int, total: int) -> None:
                if bar.due():
                    bar.show(done, total, "writing replays")

            built = build_site(out, given, show, until)
    for fault in built.faults:
        shared.note(f"error: {fault}; that game has no replay")
    if built.held_back:
        shared.note(f"Held back {counted(built.held_back, 'game')} on deals that are still in use.")
    if json:
        shared.print_json({**built._asdict(), "page": str(built.page)})
    else:
        print(printable(str(built.page)))
    if built.faults:
        raise Exit(1)
