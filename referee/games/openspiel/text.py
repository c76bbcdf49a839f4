"""OpenSpiel's strings as lines that are safe on the wire and on a terminal."""

import re

from referee.base.text import printable

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def plain_lines(text: str) -> list[str]:
    """The text's lines, without colours, tabs or control characters."""
    return [printable(line) for line in _COLOUR_CODE.sub("", text).expandtabs().splitlines()]
