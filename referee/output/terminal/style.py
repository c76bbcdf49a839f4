"""Colours text with ANSI codes. Importing rich for this would take longer than playing a game."""

import os
import re
from typing import TextIO

from referee.base.text import printable_lines
from referee.games.interface import HIGHLIGHT_OFF, HIGHLIGHT_ON

_CODES = {"bold": "1", "dim": "2", "good": "1;32", "bad": "1;31", "mark": "1;33", "cool": "36"}
_TO_ASCII = str.maketrans(
    dict(zip("─━│┃·░…“”→←", '--||.?~""><', strict=True)) | dict.fromkeys("┌┬┐├┼┤└┴┘┏┯┓┗┷┛", "+")
)


def has_colour(stream: TextIO) -> bool:
    """Say whether a stream is a terminal that should get colour."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class Styler:
    """Makes text safe for a stream, and colours it if the stream is a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._colour = has_colour(stream)
        self._unicode = "utf" in (stream.encoding or "utf-8").lower()

    def __call__(self, text: str, style: str = "") -> str:
        """Return `text` in a style that `_CODES` names, with its control characters escaped."""
        text = printable_lines(text if self._unicode else text.translate(_TO_ASCII))
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style and self._colour else text

    def picture(self, picture: str) -> str:
        """Return a game's picture with its highlighted parts in colour."""
        pieces = re.split(f"[{HIGHLIGHT_ON}{HIGHLIGHT_OFF}]", picture)
        return "".join(self(piece, "mark" * (place % 2)) for place, piece in enumerate(pieces))
