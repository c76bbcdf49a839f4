"""A game's options, and reading their values as people type them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.base.text import FLAGS, pick, quote, unknown
from referee.errors import InputError
from referee.games.scores import in_decimals

Value = bool | int | float | str
Options = Mapping[str, Value]

_WHOLE = r"[-+]?[0-9]{1,18}"
_FRACTION = r"[-+]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?"


@dataclass(frozen=True)
class Option:
    """A setting: a switch if its default is a bool, else one of `numbers` or of `words`.

    If its default is a float, it also takes the fractions between those numbers.
    """

    name: str
    default: Value
    help: str = ""
    numbers: range | None = None
    words: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        kinds = list(self.words)
        if self.numbers:
            kinds.append(f"{self.numbers[0]} to {self.numbers[-1]}")
        elif isinstance(self.default, int):
            kinds.append("a whole number")
        elif isinstance(self.default, float):
            kinds.append("a number, such as 0.5")
        return " or ".join(kinds) or "one word"

    def read(self, given: object) -> Value:
        text = str(given).strip()
        if isinstance(self.default, bool):
            if (flag := {**FLAGS, "1": True, "0": False}.get(text.lower())) is not None:
                return flag
        elif word := pick(text, self.words):
            return word
        elif isinstance(self.default, float):
            numbers = self.numbers
            if re.fullmatch(_FRACTION, text) and (
                not numbers or numbers[0] <= float(text) <= numbers[-1]
            ):
                return float(text)
        elif self.numbers or isinstance(self.default, int):
            if re.fullmatch(_WHOLE, text) and int(text) in (self.numbers or [int(text)]):
                return int(text)
        elif not self.words and text.isprintable() and len(text.split()) == 1:
            return text
        raise InputError(f"the option {self.name} takes {self.allowed}, not {quote(text)}")


def settle_options(known: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value, defaults included. Errors in a value from a file name its line."""
    by_name = {option.name: option for option in known}
    chosen: dict[str, Value] = {}
    for spelling, value in given.items():
        from referee.base.yaml_node import Node  # here, to keep it off the start-up path

        text = value.text() if isinstance(value, Node) else value
        try:
            name = pick(spelling, by_name)
            if name is None:
                raise InputError(unknown("option", spelling, by_name))
            if name in chosen:
                raise InputError(f"the option {name} is given twice")
            chosen[name] = by_name[name].read(text)
        except InputError as error:
            raise (value.error(str(error)) if isinstance(value, Node) else error) from None
    return {option.name: chosen.get(option.name, option.default) for option in known}


def chosen_options(known: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """The values of only those options that were given."""
    return {
        name: value for name, value in settle_options(known, given).items() if pick(name, given)
    }


def spelled(value: Value) -> str:
    """A value as the wire and the command line write it."""
    if isinstance(value, float):
        return in_decimals(value)
    return str(value).lower() if isinstance(value, bool) else str(value)
