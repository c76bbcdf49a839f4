"""The rules by which a game may be ended early, as people write them. `adjudicator` applies them.

Their words, meanings and defaults are those of fastchess.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from referee.base.text import FLAGS, pick, quote, unknown
from referee.errors import InputError

# The reasons that a log gives for such an ending.
DRAWN, RESIGNED, TOO_LONG = "draw_adjudication", "resign_adjudication", "max_moves_adjudication"
ENDINGS = {
    DRAWN: "it was adjudicated a draw, by the bots' scores",
    RESIGNED: "it was adjudicated, by the loser's score",
    TOO_LONG: "it was adjudicated a draw, at the limit on moves",
}
# The figures of a move that adjudication reads.
SCORE_FIGURES = ("score", "mate")


class DrawRule(NamedTuple):
    """A draw from `movenumber` on, once every seat's last `movecount` scores are within `score`."""

    movenumber: int = 0
    movecount: int = 1
    score: int = 0


class ResignRule(NamedTuple):
    """A loss for a seat whose last `movecount` scores are `score` or more below 0.

    With `twosided`, every seat's scores must be that far from 0.
    """

    movecount: int = 1
    score: int = 0
    twosided: bool = False


def parse_draw(text: str) -> DrawRule:
    """Read a rule such as `movenumber=34,movecount=8,score=20`."""
    return DrawRule(**_parse_rule(text, DrawRule._fields, "movenumber=34,movecount=8,score=20"))


def parse_resign(text: str) -> ResignRule:
    """Read a rule such as `movecount=3,score=600,twosided=true`."""
    return ResignRule(**_parse_rule(text, ResignRule._fields, "movecount=3,score=600"))


def parse_moves(text: str) -> int:
    """Read a number of moves, where 0 means that there is no such limit."""
    return _whole_number(text, "it", 0)


def rule_text(rule: object) -> str:
    """Write a rule that was given as a mapping as the command line takes it. Text is unchanged."""
    if isinstance(rule, Mapping):
        return ",".join(f"{key}={value}" for key, value in rule.items())
    return str(rule).lower() if isinstance(rule, bool) else str(rule)


def _parse_rule(text: str, keys: tuple[str, ...], example: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for part in re.split(r"[,\s]+", re.sub(r"\s*=\s*", "=", text).strip(", ")):
        written, equals, value = part.partition("=")
        if not equals:
            raise InputError(f"{quote(text)} is not a rule; write it as in {example}")
        if (key := pick(written, keys)) is None:
            raise InputError(unknown("key", written, keys))
        if key in values:
            raise InputError(f"{key} is given twice")
        if key != "twosided":
            values[key] = _whole_number(value, key, 1 if key == "movecount" else 0)
        elif value.lower() in FLAGS:
            values[key] = FLAGS[value.lower()]
        else:
            raise InputError(f"{key} takes true or false, not {quote(value)}")
    return values


def _whole_number(text: str, what: str, least: int) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or int(text) < least:
        raise InputError(f"{what} takes a whole number from {least} up, not {quote(text)}")
    return int(text)
