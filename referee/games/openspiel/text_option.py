"""An option whose value is any text.

The referee's own process imports this module, so it must not import OpenSpiel.
"""

import re
from urllib.parse import quote, unquote

from referee.games import Option

_EMPTY = "-"  # stands for empty text, which is not a word


class TextOption(Option):
    """An option that takes any text, and makes it one word by escaping it as in a URL."""

    @property
    def allowed(self) -> str:
        return "text"

    def read(self, given: object) -> str:
        return escape(unquote(str(given).strip()))


def escape(text: str) -> str:
    """Make text one word, by percent-encoding `%` and all but visible ASCII characters."""
    return re.sub(r"[^!-$&-~]", lambda found: quote(found[0], errors="replace"), text) or _EMPTY


def unescape(word: str) -> str:
    """Return the text that `escape` made this word of."""
    return "" if word == _EMPTY else unquote(word)
