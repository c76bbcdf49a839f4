"""Converts between OpenSpiel's parameters and options, whose values must each be one word."""

import re
from collections.abc import Mapping
from typing import Any

import pyspiel

from referee.base.text import quote
from referee.errors import InputError
from referee.games import Option
from referee.games.openspiel.text_option import TextOption, escape, unescape
from referee.games.options import Options

_RENAMED = {"game": "inner_game"}  # the wire's `start` line already has the key `game`
_NOT_OPTIONS = re.compile(r"players|seed|\w*file(name)?")
FILE_REASON = "reads a file, which its logs would need in order to replay"


def options_for(defaults: Mapping[str, Any]) -> list[Option]:
    """Make an option for each of a game's parameters, except its players, seed and files."""
    return [
        Option(name, default)
        if isinstance(default, bool | int | float)
        else TextOption(_RENAMED.get(name, name), escape(default or ""))
        for name, default in defaults.items()
        if not _NOT_OPTIONS.fullmatch(name)
    ]


def parameters_for(defaults: Mapping[str, Any], options: Options) -> dict[str, Any]:
    """Convert options back to parameters, leaving out those that have their default value.

    A game may work a missing parameter out from the others, as Hex does its rows from its size.
    """
    parameters: dict[str, Any] = {}
    for name, default in defaults.items():
        option = _RENAMED.get(name, name)
        value = options.get(option, default)
        if isinstance(value, str) and not _NOT_OPTIONS.fullmatch(name):
            value = unescape(value)
            if isinstance(default, dict):
                if not value:
                    raise InputError(f"this game wraps another; name it in the option {option}")
                if re.search(r"file(name)?\s*=", value):
                    raise InputError(f"the game {quote(value)} {FILE_REASON}")
                value = pyspiel.game_parameters_from_string(value)
        if value != default:
            parameters[name] = value
    return parameters
