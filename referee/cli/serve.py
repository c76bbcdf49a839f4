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
        Option("--out", metavar="DIR", help="The season's folder; name it again to carry on."),
    ],
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="Where to listen.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option("--port", metavar="N", help="The port, or 0 for any that is free.")
    ] = 8000,
    deals: Annotated[
        list[str] | None,
        Option(
            "--deals",
            metavar="PATH",
            help="Practice deals or maps for the ladder, which never plays the file's. Repeats.",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    upload_size: Annotated[
        str | None,
        Option("--upload-size", metavar="SIZE", help="The largest upload. Default: 32MB."),
    ] = None,
    uploads_per_hour: Annotated[
        int | None, Option("--uploads-per-hour", metavar="N", help="For each entrant. Default: 20.")
    ] = None,
    disk_per_entrant: Annotated[
        str | None,
        Option(
            "--disk-per-entrant",
            metavar="SIZE",
            help="For all of an entrant's uploads, unpacked and built. Default: 2GB.",
        ),
    ] = None,
    ladder_games: Annotated[
        int | None,
        Option(
            "--ladder-games",
            metavar="N",
            help="After this many games, only newcomers play. Default: 250000.",
        ),
    ] = None,
    new_link: Annotated[
        str | None,
        Option("--new-link", metavar="NAME", help="Instead, replace this entrant's private link."),
    ] = None,
    refuse: Annotated[
        str | None,
        Option("--refuse", metavar="ID", help="Instead, refuse an upload that cannot be checked."),
    ] = None,
) -> None:
    """Run a season: uploads, a ladder, and then the final.

    Entrants hand in through their private links, which are listed in DIR/private/links.csv. Each
    upload is checked in the sandbox, and then plays in DIR/ladder. At the file's deadline, its
    stages are played in DIR/final. Nobody sees them until you run `referee report DIR/final`.

    The server runs until you stop it, and the same command carries on. Start it again to apply a
    change to the file or the roster. --new-link and --refuse work while it is running.

    It needs the extra `server`. To reach it from other machines, put a TLS proxy in front of it.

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
        print(f"The new link of {printable(entrant.name)} is {entrant.link}")
    if new_link is None and refuse is None:
        serve_season(season, Address(host, port), _print_report, announce)


def _print_report(report: "Report") -> None:
    text = f"warning: {report.text}" if report.is_warning else report.text
    for line in printable_lines(text).splitlines():
        shared.note(line)
