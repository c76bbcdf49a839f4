"""OpenSpiel's strings as lines that are safe on the wire and on a terminal."""

import re
from urllib.parse import quote, unquote

from referee.base.text import printable
from referee.games import Option

EMPTY = "-"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def plain_lines(text: str) -> list[str]:
    """The text's lines, without colours, tabs or control characters."""
    return [printable(line) for line in _COLOUR_CODE.sub("", text).expandtabs().splitlines()]


# The referee's own process imports this class, so its module must not import OpenSpiel.
class TextOption(Option):
    """Takes any text, and keeps it as one word by escaping as in a URL."""

    @property
    def allowed(self) -> str:
        return "text"

    def read(self, given: object) -> str:
        return as_word(unquote(str(given).strip()))


def as_word(text: str) -> str:
    """Escape any text so that it is one word."""
    return re.sub(r"[^!-$&-~]", lambda sign: quote(sign[0], errors="replace"), text) or EMPTY
