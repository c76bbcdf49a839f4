"""The command `referee report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.base.text import plural, printable
from referee.cli import shared

if TYPE_CHECKING:
    from referee.output.site.bundle import Bundles


def report(
    out: Annotated[
        Path, Argument(metavar="OUT", help="The folder of a match, league, tuning or contest.")
    ],
    entrant: Annotated[
        list[str] | None,
        Option(
            "--entrant",
            metavar="NAME",
            help="Make this entrant's private pages, with its games and stderr, and not the site."
            " Can be repeated.",
        ),
    ] = None,
    all_entrants: Annotated[
        bool,
        Option(
            "--all-entrants",
            help="Make every entrant's private pages, and not the site. OUT/private/links.csv"
            " lists their secret addresses.",
        ),
    ] = False,
    until: Annotated[
        str | None,
        Option(
            "--until",
            metavar="STAGE[/ROUND]",
            help="Show a contest as it stood after this stage or round.",
        ),
    ] = None,
    game: shared.GameFile = None,
    json: shared.Json = False,
) -> None:
    """Make a site for a run, finished or not.

    The site is written to OUT/site. You can open it from disk, or copy it to any static host. It
    holds nothing private. A replay is held back if it would reveal a deal that is still to be
    played.

    Run the command again to bring the site up to date. Files that you added to the site, such as
    CNAME, are left alone.

    If a log breaks the rules, that game gets no replay. The rest of the site is still made, the log
    is named, and the exit status is 1.

    --json prints:
      page       The path of the site's first page
      replays    How many games have a replay
      held_back  How many games are held back
      faults     What is wrong with each log that breaks the rules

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
