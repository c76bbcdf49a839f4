"""Tells which dialect a bot really speaks, for a hint when it fails to start in another."""

import re
from typing import NamedTuple


class Signs(NamedTuple):
    hint: str
    in_source: str  # a pattern for its source, or for the name of a well-known program
    greeting: str = ""  # a line that such a bot answers
    in_output: str = "(?!)"


SIGNS = {
    "native": Signs(
        "it seems to speak referee's own wire: name it with no prefix and no `protocol`",
        r"""["'`]ready\b|\becho ready\b""",
        "start protocol=1 game={game} seat=0 players=2 seed=0\n",
        r"ready( reuse)?\s*$",
    ),
    "uci": Signs(
        "it seems to be a UCI engine, which plays chess: name it as uci:BOT",
        r"\buciok\b",
        "uci\n",
        r"uciok\b|id name ",
    ),
    "gtp": Signs(
        "it seems to be a GTP engine, which plays go: name it as gtp:BOT",
        r"""["'`]genmove\b|\bprotocol_version\b|\Agnugo\Z""",
        "protocol_version\n",
        r"= 2\s*$|\? unknown command",
    ),
    "aigaming": Signs(
        "it seems to be written for aigaming.com: name it as aigaming:BOT",
        r"\bdef calculate(Move|_move)\b",
    ),
}


def hint_from_source(text: str, dialect: str) -> str:
    return _hint(
        [name for name, signs in SIGNS.items() if re.search(signs.in_source, text)], dialect
    )


def hint_from_output(output: bytes, dialect: str) -> str:
    text = output.decode(errors="replace")
    heard = [name for name, signs in SIGNS.items() if re.search(f"(?im)^({signs.in_output})", text)]
    return _hint(heard, dialect)


def other_greetings(dialect: str, game: str) -> str:
    return "".join(s.greeting.format(game=game) for name, s in SIGNS.items() if name != dialect)


def _hint(seen: list[str], dialect: str) -> str:
    return SIGNS[seen[0]].hint if seen and dialect not in seen else ""
