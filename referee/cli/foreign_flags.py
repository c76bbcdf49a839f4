"""Tells someone who types a flag of fastchess or cutechess-cli what referee calls it."""

import re
from collections.abc import Sequence

from referee.base.text import quote
from referee.errors import InputError

_OURS = {
    "concurrency": "--jobs N",
    "rounds": "--games N, which counts games and not pairs",
    "openings": "--deals FILE",
    "maxmoves": "--max-moves N",
    "srand": "--seed TEXT",
    "each": "--tc CONTROL and --set KEY=VALUE",
    "engine": "NAME=uci:PROGRAM, as a bot",
    "pgnout": "`referee export OUT --to FILE.pgn` afterwards",
}
_RULE_PART = re.compile(r"(movenumber|movecount|score|twosided)=")


def refuse_foreign_flags(words: Sequence[str]) -> None:
    """Raise `InputError` for such a flag, or for a rule of adjudication with spaces in it."""
    for place, word in enumerate(words):
        flag = word.partition("=")[0]
        if flag.startswith("-") and (ours := _OURS.get(flag.lstrip("-"))):
            raise InputError(f"there is no {flag}; use {ours}")
        parts = words[place + 1 : place + 3]
        if word in ("--draw", "--resign") and parts[1:] and _RULE_PART.match(parts[1]):
            raise InputError(f"join the parts of {word} with commas: {quote(','.join(parts))}")
