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
    url: Annotated[str, Argument(metavar="URL", help="The address of the contest's server.")],
    bot: Annotated[Path, Argument(metavar="BOT", help="A source file, an archive or a folder.")],
    json: shared.Json = False,
) -> None:
    """Hand a bot in to a contest's server.

    Your token is the part of your private link that follows the #. Put it in the variable
    REFEREE_TOKEN, or type it when you are asked.

    A folder is sent as a zip. A file is sent alone, without the files beside it.

    The command waits until the server has checked the bot. If the bot is refused, the exit status
    is 1, and your last good version plays on.

    --json prints the upload's `id`, `name` and `status`, the `reason` for a refusal, and the
    check's `output`.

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
