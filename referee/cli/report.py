"""The command `referee report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.base.text import plural, printable
from referee.cli import shared

if TYPE_CHECKING:
    from referee.output.site.bundle import Bundles


def report(
    out: Annotated[Path, Argument(metavar="OUT", help="The folder of a run.")],
    entrant: Annotated[
        list[str] | None,
        Option(
            "--entrant",
            metavar="NAME",
            help="Instead, make this bot's private bundle: its build output and stderr. Repeats.",
        ),
    ] = None,
    all_entrants: Annotated[
        bool,
        Option(
            "--all-entrants",
            help="Instead, make everyone's, at the secret addresses in OUT/private/links.csv.",
        ),
    ] = False,
    until: Annotated[
        str | None,
        Option("--until", metavar="STAGE[/ROUND]", help="Show the contest as it stood after that."),
    ] = None,
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Make a site for a run, finished or not.

    The run is a match, league, tuning or contest. OUT/site works from disk and on any static host.
    It holds nothing private, and no game whose secret deal is still to be played again.

    Run it again to replace the site's own files and remove those that the run no longer has. Files
    that you add, such as CNAME, stay. A log that breaks the rules gets no replay: the
    rest is built, and the command names it and exits 1. --json prints page, replays, held_back and
    faults.

    Examples:
      referee report spring-cup
      referee report spring-cup --until finals/1
      referee report spring-cup --entrant "Night Owls"
      referee report spring-cup --all-entrants
    """
    from referee.engine.game_process import find_game
    from referee.output.site.build import BuiltSite, build_site
    from referee.output.terminal.progress import ProgressBar

    given = find_game(game) if game else None
    built: BuiltSite | Bundles
    with ProgressBar() as bar:
        if bar.due():
            bar.show(0, None, "reading the run")
        if entrant or all_entrants:
            from referee.output.site.bundle import build_bundles

            progress = bar.counter("writing bundles", "bundles")
            built = build_bundles(out, entrant or (), all_entrants, given, until, progress)
            data = built.to_json()
            shown = [built.links] if built.links else list(built.pages.values())
        else:
            built = build_site(out, given, bar.counter("writing the site", "pages"), until)
            data, shown = {**built._asdict(), "page": str(built.page)}, [built.page]
    for fault in built.faults:
        shared.note(f"error: {fault}; that game has no replay")
    if built.held_back:
        shared.note(f"Held back {plural(built.held_back, 'game')} on deals that are still in use.")
    if json:
        shared.print_json(data)
    else:
        print(*(printable(str(path)) for path in shown), sep="\n")
    if built.faults:
        raise Exit(1)
