"""OpenSpiel's parameters as options, whose values must be one word each."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

import pyspiel

from referee.base.text import quoted
from referee.errors import InputError
from referee.games import Option, Options
from referee.games.openspiel.text import EMPTY, TextOption, as_word

_RENAMED = {"game": "inner_game"}  # `start` has a `game` already
_NOT_OPTIONS = re.compile(r"players|seed|\w*file(name)?")
FILE_REASON = "reads a file, which its logs would need in order to replay"


def options_for(defaults: Mapping[str, Any]) -> list[Option]:
    return [
        Option(name, default)
        if isinstance(default, bool | int | float)
        else TextOption(_RENAMED.get(name, name), as_word(default or ""))
        for name, default in defaults.items()
        if not _NOT_OPTIONS.fullmatch(name)
    ]


def parameters_for(defaults: Mapping[str, Any], options: Options) -> dict[str, Any]:
    """Only those that were changed: a game may work out the others, as Hex does its rows."""
    parameters: dict[str, Any] = {}
    for name, default in defaults.items():
        option = _RENAMED.get(name, name)
        value = options.get(option, default)
        if isinstance(value, str) and not _NOT_OPTIONS.fullmatch(name):
            value = "" if value == EMPTY else unquote(value)
            if isinstance(default, dict):
                if not value:
                    raise InputError(f"this game wraps another, so set the option {option} to one")
                if re.search(r"file(name)?\s*=", value):
                    raise InputError(f"the game {quoted(value)} {FILE_REASON}")
                value = pyspiel.game_parameters_from_string(value)
        if value != default:
            parameters[name] = value
    return parameters
