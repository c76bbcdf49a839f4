"""Guesses which dialect a bot really speaks, to give a hint when it fails to start in another."""

import os
import re
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from referee.engine.dialects import find_dialect
from referee.engine.processes import system
from referee.engine.processes.child import Child, Command

_WAIT_SECONDS = 0.25
_MOST_HEARD = 64 * 1024
XBOARD_HINT = (
    "it seems to be an XBoard engine, and referee does not speak that protocol:"
    " if it has a UCI mode, start it in that and name it as uci:BOT"
)


class Signature(NamedTuple):
    """How to recognise the bots of one dialect, and the hint to give for them."""

    hint: str
    in_source: str  # a pattern for its source, or for the name of a well-known program
    greeting: str = ""  # a line that such a bot answers
    in_output: str = "(?!)"  # a pattern for the start of a line of its answer


SIGNATURES = {
    "native": Signature(
        "it seems to speak referee's own wire: name it with no prefix and no `protocol`",
        r"""["'`]ready\b|\becho ready\b""",
        "start protocol=1 game={game} seat=0 players=2 seed=0\n",
        r"ready( reuse)?\s*$",
    ),
    "uci": Signature(
        "it seems to be a UCI engine, which plays chess: name it as uci:BOT",
        r"\buciok\b",
        "uci\n",
        r"uciok\b|id name ",
    ),
    "gtp": Signature(
        "it seems to be a GTP engine, which plays go: name it as gtp:BOT",
        r"""["'`]genmove\b|\bprotocol_version\b|\Agnugo\Z""",
        "protocol_version\n",
        r"= 2\s*$|\? unknown command",
    ),
    "aigaming": Signature(
        "it seems to be written for aigaming.com: name it as aigaming:BOT",
        r"\bdef calculate(Move|_move)\b",
    ),
    "xboard": Signature(
        XBOARD_HINT,
        r"\bprotover\b",
        "xboard\nprotover 2\n",
        r"feature \w+=|tellics |(Error \(unknown command\)|I(llegal|nvalid) move): (uci|start)\b",
    ),
}


def wrong_dialect_hint(command: Command, output: bytes, idle: Child | None) -> str:
    """Return a hint if a bot that never answered seems to speak another dialect, or else "".

    Its `output` is looked at first, and then its source. Failing those, a process that is `idle` is
    greeted in every other dialect.
    """
    hint = _hint_from_output(output, command.dialect) or command.dialect_hint
    dialect = find_dialect(command.dialect)
    if hint or idle is None or dialect.host:
        return hint
    with suppress(OSError):
        game = dialect.game.name if dialect.game else ""
        os.write(idle.stdin, _other_greetings(command.dialect, game).encode())
    heard, give_up = b"", monotonic() + _WAIT_SECONDS
    while not hint and len(heard) < _MOST_HEARD and idle.is_open(idle.stdout):
        if not system.readable(idle.stdout, max(0, give_up - monotonic())):
            break
        heard += idle.read(idle.stdout)
        hint = _hint_from_output(heard, command.dialect)
    return hint


def hint_from_source(text: str, dialect: str) -> str:
    """Return a hint if a bot's source, or its program's name, suggests another dialect."""
    return _hint(
        [name for name, each in SIGNATURES.items() if re.search(each.in_source, text)], dialect
    )


def _hint_from_output(output: bytes, dialect: str) -> str:
    text = output.decode(errors="replace")
    heard = [
        name for name, each in SIGNATURES.items() if re.search(f"(?im)^({each.in_output})", text)
    ]
    return _hint(heard, dialect)


def _other_greetings(dialect: str, game: str) -> str:
    return "".join(
        s.greeting.format(game=game) for name, s in SIGNATURES.items() if name != dialect
    )


def _hint(seen: list[str], dialect: str) -> str:
    """Return the hint for the first dialect that was seen, unless the bot's own was seen too."""
    return SIGNATURES[seen[0]].hint if seen and dialect not in seen else ""
