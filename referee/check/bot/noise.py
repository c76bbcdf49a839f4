"""The ways in which the wire may grow, which a bot must be ready to ignore."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Noise(NamedTuple):
    what: str
    fix: str
    # Takes one line and the bot's seat, and gives the text to send in its place.
    apply: Callable[[str, int], str]


def _lines(line: str, seat: int) -> str:
    if line.startswith("legal "):
        return f"x-weather fair and mild\n{line}\nx-gong"
    return f"x-gong\n{line}" if line.startswith(("event ", "end ")) else line


def _keys(line: str, seat: int) -> str:
    return f"{line} x_colour=blue" if line.startswith(("start ", "end ")) else line


def _events(line: str, seat: int) -> str:
    return f"event {seat} x-shrug\n{line}" if line.startswith("event ") else line


def _words(line: str, seat: int) -> str:
    # Not a rival's event, where one more word could pass for the secret that it leaves out.
    return f"{line} extra" if line.startswith(("go ", f"event {seat} ")) else line


NOISES = {
    "lines": Noise(
        "lines with an unknown first word, such as `x-gong`",
        "Look at the first word of each line, and skip the line if you do not know it.",
        _lines,
    ),
    "keys": Noise(
        "the unknown key `x_colour=blue` in `start` and `end`",
        "Read `start` and `end` as KEY=VALUE pairs, and skip the keys that you do not know.",
        _keys,
    ),
    "events": Noise(
        "events of the unknown kind `x-shrug`",
        "Look at an event's kind before its other words, and skip kinds that you do not know.",
        _events,
    ),
    "words": Noise(
        "an extra word at the end of `go` and of events",
        "Take the words that you need from the front of a line, and leave the rest.",
        _words,
    ),
}


def with_noise(text: str, kinds: Sequence[str], seat: int) -> str:
    for kind in kinds:
        text = "".join(NOISES[kind].apply(line, seat) + "\n" for line in text.split("\n")[:-1])
    return text
