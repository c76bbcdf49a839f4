"""The command `referee submit`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from referee.base.text import printable, printable_lines
from referee.cli import shared

if TYPE_CHECKING:
    from referee.server.client import Verdict


def submit(
    url: Annotated[str, Argument(metavar="URL", help="The contest's address.")],
    bot: Annotated[Path, Argument(metavar="BOT", help="A source file, an archive or a folder.")],
    json: shared.Json = False,
) -> None:
    """Hand a bot in to a contest's server.

    It takes your token from the variable REFEREE_TOKEN, or asks for it. The token is what follows
    the # in your private link. A folder is sent as a zip, and a file is sent alone.

    It waits until the bot has been checked, and exits 1 if the bot is refused. Your last good
    version then plays on. --json prints id, name, status, reason and output.

    Examples:
      referee submit https://contest.example.org my_bot
    """
    from referee.server.client import submit_bot, token_in

    verdict = submit_bot(url, bot, token_in(url) or _ask_for_token(), shared.note)
    shared.show(verdict, _print_verdict, json)
    if verdict.status == "refused":
        raise Exit(1)


def _ask_for_token() -> str:
    from getpass import getpass

    try:
        return getpass("Your token or private link: ") if sys.stdin.isatty() else input()
    except EOFError:
        return ""


def _print_verdict(verdict: "Verdict") -> None:
    outcome = "is playing" if verdict.status == "playing" else f"was {verdict.status}"
    print(printable(f"The bot {outcome}. {verdict.reason or ''}").rstrip())
    for line in printable_lines(verdict.output).splitlines() if verdict.output else ():
        print(f"  │ {line}")
