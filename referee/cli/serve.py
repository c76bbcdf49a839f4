"""The command `referee serve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from referee.base.text import printable, printable_lines
from referee.cli import shared

if TYPE_CHECKING:
    from referee.server.reports import Report


def serve(
    contest: Annotated[Path, Argument(metavar="CONTEST.yaml", help="The contest file.")],
    out: Annotated[
        Path,
        Option(
            "--out", metavar="DIR", help="The season's folder. Give the same one again to carry on."
        ),
    ],
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option("--port", metavar="N", help="The port to listen on, or 0 for any free port.")
    ] = 8000,
    deals: Annotated[
        list[str] | None,
        Option(
            "--deals",
            metavar="PATH",
            help="Deals or maps for the ladder. The contest file's own deals are kept for the"
            " final. Can be repeated.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    upload_size: Annotated[
        str | None,
        Option(
            "--upload-size", metavar="SIZE", help="The size of the largest upload. Default: 32MB."
        ),
    ] = None,
    uploads_per_hour: Annotated[
        int | None,
        Option(
            "--uploads-per-hour",
            metavar="N",
            help="How many uploads an entrant may make in an hour. Default: 20.",
        ),
    ] = None,
    disk_per_entrant: Annotated[
        str | None,
        Option(
            "--disk-per-entrant",
            metavar="SIZE",
            help="The disk space for all of one entrant's uploads, once they are unpacked and"
            " built. Default: 2GB.",
        ),
    ] = None,
    ladder_games: Annotated[
        int | None,
        Option(
            "--ladder-games",
            metavar="N",
            help="Once the ladder has this many games, it plays only to rate newcomers. Default:"
            " 250000.",
        ),
    ] = None,
    new_link: Annotated[
        str | None,
        Option(
            "--new-link", metavar="NAME", help="Give this entrant a new private link, and exit."
        ),
    ] = None,
    refuse: Annotated[
        str | None,
        Option(
            "--refuse",
            metavar="ID",
            help="Refuse an upload that the server cannot check, and exit.",
        ),
    ] = None,
) -> None:
    """Run a season: uploads, a ladder, and then the final.

    Entrants hand in their bots through private links, which are listed in DIR/private/links.csv.
    Each upload is checked in the sandbox, and then plays in a league in DIR/ladder.

    At the contest file's deadline, its stages are played in DIR/final. Nobody sees the final until
    you run `referee report DIR/final`.

    The server runs until you stop it, and the same command carries on. Restart it to apply a change
    to the contest file or the roster. You can use --new-link and --refuse while it is running.

    Install referee with the extra `server` first. To reach the server from other machines, put a
    TLS proxy in front of it.

    Examples:
      referee serve contest.yaml --out season
      referee serve contest.yaml --out season --new-link "Night Owls"
    """
    from referee.server.entrants import LINKS_FILE
    from referee.server.run import Address, give_new_link, refuse_upload, serve_season
    from referee.server.season import Season, read_limits

    limits = read_limits(upload_size, uploads_per_hour, disk_per_entrant, ladder_games)
    season = Season(contest, out, limits, jobs, deals or ())

    def announce(url: str) -> None:
        print(f"Serving at {url}", flush=True)
        shared.note(f"The entrants' private links are in {season.private / LINKS_FILE}.")

    if refuse is not None:
        refuse_upload(season, refuse)
        print("The upload has been refused.")
    if new_link is not None:
        entrant = give_new_link(season, new_link)
        name = printable(entrant.name)
        print(f"The new link of {name} is the server's address, followed by {entrant.link}")
    if new_link is None and refuse is None:
        serve_season(season, Address(host, port), _print_report, announce)


def _print_report(report: "Report") -> None:
    text = f"warning: {report.text}" if report.is_warning else report.text
    for line in printable_lines(text).splitlines():
        shared.note(line)
